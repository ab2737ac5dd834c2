"""The Celery work of writing a mission."""

from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass, replace
from typing import Any

from campaign.jobs.queue import enqueue
from campaign.log.write import Draft, Write
from campaign.models import Campaign, Entry, Job
from campaign.models.records import join_path
from campaign.reading.audiences import GM
from missions.models import Mission, Scene
from missions.preparing.briefings.circumstances import DRAFTED, circumstances_of
from missions.preparing.briefings.stored import VERSION, Stored
from missions.preparing.drafts import cast_text
from missions.preparing.drafts.cast_text import CAST
from missions.preparing.drafts.claims import Claims
from missions.preparing.drafts.composing import Request, compose, fixed_facts
from missions.preparing.drafts.filling import Filling
from missions.preparing.drafts.keeping import file_cast
from missions.preparing.drafts.parts import parts_of
from missions.preparing.drafts.typed import typed_in
from missions.preparing.entries import preparing
from missions.writer import drafts
from missions.writer.facts import LABELS
from missions.writer.tone import TONES
from rules.refusal import Refusal
from rules.working import Line

BRIEFING = "briefing"


@dataclass(frozen=True)
class _Answer:
    claims: Claims
    tone: str
    fixed: Collection[str]  # the facts that it was made to keep
    written: drafts.Draft | Refusal


def ask(write: Write, mission: Mission, **request: Any) -> None:
    """The keywords are the fields of a `Request`."""
    enqueue(write, BRIEFING, mission.key, **asdict(Request(**request)))


def write_for(job: Job) -> Callable[[Write], None]:
    request = Request(**job.inputs)
    early = _answer(job, job.campaign, request)

    def apply(write: Write) -> None:
        # A quick thumb may have locked, typed or played something meanwhile.
        overtaken = write.campaign.stamp != job.campaign.stamp
        if answer := _answer(job, write.campaign, request) if overtaken else early:
            _store(write, request, answer)

    return apply


def _answer(job: Job, campaign: Campaign, request: Request) -> _Answer | None:
    mission = Mission.objects.get(campaign=campaign, key=job.subject)
    mission.campaign, stored = campaign, Stored.of(mission)
    if not _is_wanted(mission, stored, request):
        return None
    claims = Claims(mission)
    circumstances = replace(circumstances_of(campaign, mission), typed=typed_in(claims))
    if stored.tone in TONES and (stored.kept or (request.keep and not request.restyle)):
        circumstances = replace(circumstances, tone=stored.tone)
    seed = int(campaign.key, 36) + campaign.jobs.filter(name=BRIEFING, pk__lte=job.pk).count()
    fixed = fixed_facts(seed, circumstances, claims)
    written: drafts.Draft | Refusal
    try:
        written = compose(seed, circumstances, claims, fixed, request)
    except Refusal as refusal:
        written = refusal
    return _Answer(claims, circumstances.tone, fixed, written)


def _is_wanted(mission: Mission, stored: Stored, request: Request) -> bool:
    """The GM may have kept, revealed, closed, removed or undone it since they asked."""
    if mission.archived or mission.ended is not None:
        return False
    if not request.keep:
        return mission.is_draft and not stored.kept
    return bool(stored.chosen) and (
        mission.is_draft or (request.scenes and stored.lacks_scenes(mission))
    )


def _store(write: Write, request: Request, answer: _Answer) -> None:
    mission, old = answer.claims.mission, answer.claims.stored
    if isinstance(answer.written, Refusal):
        draft = _entry(write, mission, request, "briefing.refused", "could not be written")
        draft.say(Line(answer.written.message), GM)
        draft.set(mission, "facts", replace(old, refusal=answer.written.message).as_json())
        return
    refitted = request.keep and not (request.but or request.restyle)
    draft = _entry(write, mission, request, "briefing.refitted" if refitted else DRAFTED, "")
    new = _fill(draft, answer.claims, answer.written, whole=old.whole or request.scenes)
    for name in list(mission.locked):
        if name not in answer.fixed or name not in new.values:
            draft.set(mission, join_path("locked", name), None)
    draft.set(mission, "facts", replace(new, tone=answer.tone).as_json())
    draft.entry.headline = f"drafted: {mission.name}"
    if request.but in LABELS:
        draft.entry.headline = f"redrafted: {LABELS[request.but]}"
    elif refitted:
        draft.entry.headline = "now has its scenes" if request.scenes else "is made to fit"
    if not draft.changes:
        write.drafts.pop()


def _entry(write: Write, mission: Mission, request: Request, event: str, headline: str) -> Draft:
    draft = preparing(write, mission, event, mission, headline)
    standing = Entry.objects.filter(campaign=write.campaign, key=request.cause, undone=False)
    draft.entry.cause = request.cause if request.cause and standing.exists() else ""
    return draft.untold()


def _fill(draft: Draft, claims: Claims, written: drafts.Draft, *, whole: bool) -> Stored:
    mission, old = claims.mission, claims.stored
    own_scenes = (each.position for each in claims.added if isinstance(each, Scene))
    after = old.after if old.whole else max(own_scenes, default=0)
    parts = dict(parts_of(draft.write.campaign, written, whole=whole, after=after))
    filling = Filling(draft, claims)
    filling.leave_stranded(written.values)
    filling.drop_all_but(set(parts))
    for name, part in parts.items():
        filling.put(name, part)
    if whole:
        text, filling.written[CAST] = cast_text.rewritten(mission.cast, old, written.outline.cast)
        draft.set(mission, "cast", text)
    new = Stored(VERSION, chosen=written.facts, whole=whole, kept=old.kept, after=after)
    if new.kept:
        file_cast(filling, new)
    return replace(new, parts=filling.written)
