"""Having a draft follow at once when the GM types something that the rest must obey."""

from typing import Any

from campaign.log.write import Write
from campaign.models import Entry
from missions.models import Mission, Scene
from missions.preparing.briefings import jobs
from missions.preparing.briefings.stored import Stored

_FOLLOWED: dict[type, tuple[str, ...]] = {Mission: ("place", "deadline", "risk"), Scene: ("place",)}


def refit(write: Write, mission: Mission, **request: Any) -> None:
    """Have it written again from the same facts, where they fit."""
    mission.refresh_from_db()
    if mission.is_draft and Stored.of(mission).chosen:
        jobs.ask(write, mission, keep=True, **request)


def follow_typing(write: Write, **signal: Any) -> None:
    """Undoing the edit takes the new draft back too. The writer's own changes have no seat."""
    typed = [
        touch.thing for touch in write.touches if touch.path in _FOLLOWED.get(type(touch.thing), ())
    ]
    if not (typed and write.seat) or any(draft.entry.reverses for draft in write.drafts):
        return
    # Typing that goes on joins the entry with which it began, and has none of its own.
    entries = [draft.entry for draft in write.drafts]
    entries += [touch.thing for touch in write.touches if isinstance(touch.thing, Entry)]
    for mission in dict.fromkeys(filter(None, map(_drafted_in, typed))):
        refit(write, mission, cause=entries[0].key if entries else "")


def _drafted_in(record: object) -> Mission | None:
    if isinstance(record, Scene):
        written = (each.key for each in Stored.of(record.mission).parts.values())
        return record.mission if record.key in written else None
    return record if isinstance(record, Mission) and record.facts else None
