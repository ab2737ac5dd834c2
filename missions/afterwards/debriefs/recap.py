"""A mission's story, drawn only from what the whole table saw."""

from collections.abc import Iterator
from itertools import groupby

from django.db.models import Min, QuerySet

from campaign.log.events import NOTE_WRITTEN
from campaign.models import Change, Entry, GameSession
from campaign.reading.audiences import TABLE
from campaign.texts.hidden import cut
from characters.models import Wound
from characters.models.characters import STATUSES
from missions.current import deployed
from missions.models import Chase, Clue, Mission
from missions.models.clues import TEAM
from missions.running.stretches import while_running
from rules.figures import Status

MOST_LINES = 25
_TOLD = ("round", "setback_sprung", "status", "level", "value")


def draft_recap(mission: Mission) -> str:
    seen = Entry.objects.filter(
        while_running(mission),
        campaign_id=mission.campaign_id,
        audience=TABLE,
        undone=False,
        sort__in=[Entry.Sort.EDIT, Entry.Sort.ROLL],
    )
    events = sorted(
        [*_changes(seen, mission), *_gms_notes(seen), *_contests(seen), *_stops(mission)]
    )
    story = [line for _, line in events if line] + _decided_chase(mission)
    return "\n".join(
        [*_opening(mission), *(f"- {line}" for line in story[-MOST_LINES:]), *_findings(mission)]
    )


def _opening(mission: Mission) -> list[str]:
    if mission.audience != TABLE:
        return []
    team = [each.name for each in deployed(mission.campaign, mission) if each.audience == TABLE]
    facts = {
        "The job": _shared(mission, "objective"),
        "Where": mission.place,
        "The team": ", ".join(team),
    }
    return [f"{label}: {text}" for label, text in facts.items() if text]


def _shared(record: Mission | GameSession, field: str) -> str:
    everyone = [key for key, audience in record.clearances().items() if audience == TABLE]
    return cut(getattr(record, field), everyone)


def _stops(mission: Mission) -> Iterator[tuple[int, str]]:
    """Where each of its game sessions stopped."""
    sessions = GameSession.objects.filter(campaign_id=mission.campaign_id, archived=False)
    for each in sessions.filter(while_running(mission, "ended")):
        if note := _shared(each, "note"):
            yield each.ended or 0, f"{each.subject} ended: {note}"


def _changes(seen: QuerySet[Entry], mission: Mission) -> Iterator[tuple[int, str]]:
    """At most one line for each entry."""
    changes = Change.objects.filter(entry__in=seen, audience=TABLE, path__in=_TOLD)
    changes = changes.select_related("entry").order_by("entry__stamp", "pk")
    for stamp, together in groupby(changes, lambda change: change.entry.stamp):
        if line := next(filter(None, (_tell(each, mission) for each in together)), ""):
            yield stamp, line


def _gms_notes(seen: QuerySet[Entry]) -> Iterator[tuple[int, str]]:
    for note in seen.filter(event=NOTE_WRITTEN, seat__is_gm=True):
        yield note.stamp, cut(note.working["lines"][0]["line"]["text"])


def _contests(seen: QuerySet[Entry]) -> Iterator[tuple[int, str]]:
    for each in seen.filter(event__in=("chase.ended", "clock.filled")):
        yield each.stamp, f"{each}." if each.event == "chase.ended" else f"{each.subject} ran out."


def _decided_chase(mission: Mission) -> list[str]:
    """One that is still on the table, for the debrief to end."""
    outcomes = ((each.name, each.gap().outcome) for each in Chase.under_way(mission.campaign))
    return [f"{name} is over: {outcome.lower()}." for name, outcome in outcomes if outcome]


def _findings(mission: Mission) -> list[str]:
    """The clues that the whole team still has, in the order found."""
    clues = Clue.standing(mission).filter(found_by__has_key=TEAM).select_related("report")
    held = clues.alias(got=Min("report__copies__stamp")).order_by("got")
    names = [
        each.report.name + (" (exposed as false)" if each.report.stamped_false else "")
        for each in held
    ]
    return ["", "Found out:", *(f"- {name}" for name in names[-MOST_LINES:])] if names else []


def _tell(change: Change, mission: Mission) -> str:
    entry = change.entry
    own = change.record_key == entry.subject_key
    match change.record_type, change.path:
        case "state_of_play", "round" if change.before is None:
            return f"{entry}."
        case "mission", "setback_sprung":
            return f"The Setback: {_shared(mission, 'setback')}" if mission.setback_sprung else ""
        case "character", "status" if change.after != Status.ACTIVE and own:
            return f"{entry.subject}: {STATUSES[Status(change.after)].lower()}."
        case "wound", "level" if change.after > change.before and entry.actor:
            return f"{entry} ({_harm(change)})."
        case "resource", "value" if entry.reason and change.after > change.before:
            return f"{change.text}, for “{entry.reason}”."
    return ""


def _harm(change: Change) -> str:
    """The victim is named only if the entry's own words do not name them."""
    wounds = Wound.objects.select_related("character", "campaign")
    wound = wounds.get(campaign_id=change.campaign_id, key=change.record_key)
    kind = wound.kind_of(change.path)
    named = wound.subject_key in change.entry.subjects
    return kind.tell(change.before, change.after) if kind and named else change.text
