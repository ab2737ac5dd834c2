"""A mission's story, drawn only from what the whole table saw."""

from itertools import groupby

from campaign.audiences import TABLE
from campaign.models import Change, Entry
from characters.models.characters import STATUSES
from missions.models import Mission
from rules.figures import Status

MOST_LINES = 25
_TOLD = ("round", "setback_sprung", "note", "status", "level", "value")


def draft_recap(mission: Mission) -> str:
    seen = Change.objects.filter(
        audience=TABLE,
        path__in=_TOLD,
        entry__campaign_id=mission.campaign_id,
        entry__stamp__gt=mission.stamp,
        entry__audience=TABLE,
        entry__undone=False,
        entry__sort__in=[Entry.Sort.EDIT, Entry.Sort.ROLL],
    )
    seen = seen.select_related("entry").order_by("entry__stamp", "pk")
    lines = [
        f"- {line}"
        for _, changes in groupby(seen, lambda change: change.entry_id)
        if (line := next(filter(None, (_tell(each, mission) for each in changes)), ""))
    ]
    briefed = mission.objective and mission.audience == TABLE
    opening = [f"The job: {mission.objective}"] if briefed else []
    return "\n".join([*opening, *lines[-MOST_LINES:]])


def _tell(change: Change, mission: Mission) -> str:
    entry = change.entry
    match change.record_type, change.path:
        case "scene", "round" if change.before is None:
            return f"{entry}."
        case "mission", "setback_sprung":
            return f"The Setback: {mission.setback}" if mission.setback_sprung else ""
        case "game_session", "note":
            return f"{entry.subject} ended: {change.after}"
        case "character", "status" if change.after != Status.ACTIVE and _own(change):
            return f"{entry.subject}: {STATUSES[Status(change.after)].lower()}."
        case "wound", "level" if change.after > change.before and entry.sort == Entry.Sort.ROLL:
            return f"{entry} ({change.text})."
        case "resource", "value" if entry.reason and change.after > change.before:
            return f"{change.text}, for “{entry.reason}”."
    return ""


def _own(change: Change) -> bool:
    """The log names a change's subject only if that is not the entry's."""
    return change.text.startswith("Status")
