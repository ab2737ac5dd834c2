"""The Celery work of writing a briefing."""

from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter

from campaign.jobs.queue import enqueue
from campaign.log.write import Write
from campaign.models import Job
from campaign.models.records import join_path
from campaign.reading.audiences import GM
from missions.models import Mission
from missions.models.missions import operation_named
from missions.preparing.briefings import rerolls
from missions.preparing.briefings.circumstances import circumstances_of
from missions.preparing.briefings.stored import WRITTEN, Stored, rewritten
from missions.preparing.entries import preparing
from missions.writer import write_briefing
from rules.refusal import Refusal
from rules.working import Line

BRIEFING = "briefing"


def ask(
    write: Write, mission: Mission, *, keep: bool = False, but: str = "", restyle: bool = False
) -> None:
    """Have every unlocked fact rerolled; or `keep` all that still fit, `but` for one.

    A kept draft keeps its tone too, whatever the campaign's is now, unless it is to `restyle`.
    """
    enqueue(write, BRIEFING, mission.key, keep=keep, but=but, restyle=restyle)


def write_for(job: Job) -> Callable[[Write], None]:
    missions = Mission.objects.filter(campaign=job.campaign)
    before = missions.get(key=job.subject)
    composed = _compose(job, before)

    def apply(write: Write) -> None:
        mission = missions.get(key=job.subject)
        if mission.archived or not mission.is_draft:
            return
        # A quick thumb may have locked or rerolled another fact meanwhile, or run the mission.
        read = attrgetter("facts", "locked", "team", "leader")
        overtaken = read(mission) != read(before)
        _store(write, job, mission, _compose(job, mission) if overtaken else composed)

    return apply


def _compose(job: Job, mission: Mission) -> Stored:
    campaign, stored = job.campaign, Stored.of(mission)
    circumstances = circumstances_of(campaign, mission)
    if stored.tone and job.inputs["keep"] and not job.inputs.get("restyle"):
        circumstances = replace(circumstances, tone=stored.tone)
    seed = int(campaign.key, 36) + campaign.jobs.filter(name=BRIEFING, pk__lte=job.pk).count()
    values = stored.values if stored.tone == circumstances.tone else {}
    locked = {name: value for name, value in values.items() if name in mission.locked}
    unwanted = stored.fact(job.inputs["but"])
    try:
        if not (job.inputs["keep"] and values):
            briefing = write_briefing(seed, circumstances, locked)
        elif unwanted and unwanted.name not in locked:
            briefing = rerolls.rerolling(unwanted, seed, circumstances, locked, values)
        else:
            briefing = rerolls.keeping(seed, circumstances, locked, values)
    except Refusal as refusal:
        return replace(stored, refusal=refusal.message)
    written = {name: getattr(briefing, name) for name in WRITTEN}
    return Stored(seed=seed, tone=circumstances.tone, chosen=tuple(briefing.facts), written=written)


def _store(write: Write, job: Job, mission: Mission, new: Stored) -> None:
    if new.refusal:
        draft = preparing(write, mission, "briefing.refused", mission, "could not be written")
        draft.say(Line(new.refusal), GM)
        draft.set(mission, "facts", new.as_json())
        return
    old, theirs = Stored.of(mission), rewritten(mission)
    title = mission.title if "title" in theirs else new.written["title"]
    fact = new.fact(job.inputs["but"])
    headline = f"redrafted: {fact.label}" if fact else f"drafted: {operation_named(str(title))}"
    draft = preparing(write, mission, "briefing.drafted", mission, headline).untold()
    for name, value in new.written.items():
        if name not in theirs:
            draft.set(mission, name, value)
    for name in list(mission.locked):
        if new.tone != old.tone or name not in new.values:
            draft.set(mission, join_path("locked", name), None)
    draft.set(mission, "facts", replace(new, rewritten=theirs).as_json())
