"""A mission from its start to its end."""

from campaign.log.write import Write
from campaign.models.state import PHASES
from campaign.reading.audiences import GM, TABLE
from characters.figures import load
from characters.standing.operations import refill
from characters.team import on_the_team
from missions.current import current_mission, under_way
from missions.models import Mission
from missions.preparing.briefings import jobs
from missions.preparing.planner.plans import open_plan
from rules.figures import Phase
from rules.refusal import Refusal


def start_mission(write: Write, *, generate: bool = True) -> Mission:
    campaign = write.campaign
    if current_mission(campaign):
        raise Refusal("A mission is under way. End it first.")
    mission = Mission(audience=GM, team=" ".join(_at_the_table(write)))
    draft = write.entry(
        "mission.started", "A new mission", "begins", about=[mission.key], audience=TABLE
    )
    draft.untold().create(mission)
    draft.untold().set(campaign.state, "mission", mission.key)
    draft.untold().set(campaign.state, "phase", Phase.TAPE.value)
    refill(draft)
    open_plan(draft, mission)
    if generate:
        jobs.ask(write, mission)
    return mission


def move_to(write: Write, phase: Phase) -> None:
    if phase not in under_way(write.campaign).phases:
        raise Refusal(f"This type of mission has no {PHASES[phase]}.")
    if write.campaign.state.phase != phase:
        draft = write.entry("phase.started", PHASES[phase], "begins", audience=TABLE)
        draft.untold().set(write.campaign.state, "phase", phase.value)


def _at_the_table(write: Write) -> list[str]:
    """The agents in play, but for those whose players are missing this game session."""
    return [c.key for c in load(write.campaign, archived=False) if on_the_team(c) and not c.away]
