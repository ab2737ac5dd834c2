"""Putting a mission on the shelf, and taking it off. The table hears of neither."""

from campaign import limits
from campaign.log.write import Write
from campaign.reading.audiences import GM
from missions.models import Mission
from missions.preparing.briefings import jobs
from missions.preparing.entries import preparing
from missions.preparing.planner.plans import open_plan
from rules.refusal import Refusal


def prepare_mission(
    write: Write, title: str = "", generate: bool = False, *, scenes: bool = True
) -> Mission:
    """With `generate`, a job then writes it: whole or, without `scenes`, only its briefing."""
    campaign = write.campaign
    waiting = Mission.objects.filter(campaign=campaign, archived=False, started=None)
    if waiting.count() >= limits.PREPARED_MISSIONS:
        most = limits.PREPARED_MISSIONS
        raise Refusal(f"The shelf holds {most} prepared missions. Run or remove one first.")
    mission = Mission(campaign=campaign, audience=GM, title=" ".join(title.split()))
    name = mission.name if mission.title else "A new mission"
    draft = preparing(write, mission, "mission.prepared", name, "is put on the shelf")
    draft.untold().create(mission)
    open_plan(draft, mission)
    if generate:
        jobs.ask(write, mission, scenes=scenes, cause=draft.entry.key)
    return mission


def remove_mission(write: Write, mission: Mission) -> None:
    mission.refresh_from_db()
    if mission.started is not None:
        raise Refusal(f"{mission.name} has been run, so it stays in the campaign’s history.")
    draft = preparing(write, mission, "record.removed", mission.name, "is removed")
    draft.untold().archive(mission)
