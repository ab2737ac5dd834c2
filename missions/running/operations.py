"""A mission from its start to its end."""

from campaign.log.write import Write
from campaign.models.state import PHASES
from campaign.reading.audiences import GM, TABLE
from characters.models import Character
from characters.standing.operations import refill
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
    session = write.campaign.state.open_session
    agents = Character.on_stage(write.campaign.pk).filter(agent=True, half_made=False)
    return [
        each.key
        for each in agents
        if each.in_play and not (session and each.keeper and each.keeper.key not in session.present)
    ]
