"""Rewriting and revealing the briefing of the mission under way."""

from campaign.audiences import GM, TABLE
from campaign.jobs.queue import enqueue
from campaign.log.write import Write
from missions.briefings import jobs
from missions.current import news, under_way
from rules.refusal import Refusal
from rules.working import Line


def rewrite_briefing(write: Write) -> None:
    mission = under_way(write)
    if mission.audience != GM:
        raise Refusal("The team has heard this briefing. Edit it instead.")
    enqueue(write, jobs.REWRITE, mission)


def reveal_briefing(write: Write) -> None:
    mission = under_way(write)
    if mission.audience == TABLE:
        return
    if not (mission.tape.strip() or mission.objective.strip()):
        raise Refusal("The briefing is still empty.")
    title = f"Operation {mission.title}" if mission.title else "The briefing"
    draft = news(write, title, "is revealed to the team")
    draft.set(mission, "audience", TABLE)
    draft.say(Line(mission.objective))


def spring_setback(write: Write) -> None:
    mission = under_way(write)
    if mission.setback_sprung:
        return
    if not mission.setback.strip():
        raise Refusal("Write the Setback first.")
    draft = news(write, "The Setback", "is sprung")
    draft.set(mission, "setback_sprung", True)
    draft.say(Line(mission.setback))
