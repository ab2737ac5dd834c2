"""Undo is a new entry that reverses an old one and leaves all later ones standing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.dispatch import Signal

from campaign.log.write import Write
from campaign.models import Change, Entry, Record
from campaign.models.records import RECORD_TYPES
from campaign.values.kinds import Counter
from rules.refusal import Refusal

# Sent with `write` and `entry`, so that higher apps can drop what waits on the entry.
entry_undone = Signal()


@dataclass(frozen=True)
class Conflict:
    """A value that the entry set and something later wrote, so the GM must choose."""

    name: str  # of the form field that settles it
    label: str
    later: list[Entry]
    choices: list[tuple[Any, str]]  # the first keeps the value as it is


class Contested(Refusal):
    def __init__(self, conflicts: list[Conflict]) -> None:
        super().__init__("That has been changed again since. Ask the GM to undo it.")
        self.conflicts = conflicts


def undo(
    write: Write, entry: Entry, chosen: Mapping[str, Any] | None = None, reason: str = ""
) -> None:
    """`chosen` has a value for each of the entry's conflicts, by the conflict's name."""
    entry.refresh_from_db(fields=["undone"])
    if entry.undone:
        raise Refusal("That has already been undone.")
    if write.seat and not entry.undoable_by(write.seat):
        raise Refusal("That cannot be undone." if write.by_gm else "Only the GM can undo that.")
    chosen = chosen if chosen and write.by_gm else {}
    conflicts = conflicts_of(entry)
    if any(conflict.name not in chosen for conflict in conflicts):
        raise Contested(conflicts)

    redo = entry.sort == Entry.Sort.UNDO
    draft = write.entry(
        write.author,
        entry.headline.replace("undid", "restored", 1) if redo else f"undid “{entry}”",
        sort=Entry.Sort.REDO if redo else Entry.Sort.UNDO,
        audience=entry.audience,
        reason=reason,
    )
    contested = {conflict.name for conflict in conflicts}
    for place, change in reversed(list(enumerate(entry.changes.all()))):
        record = _record_of(change)
        if change.verb == Change.Verb.ADD:
            if record.kind_of(change.path):
                draft.add(record, change.path, (change.before or 0) - change.after)
        elif change.verb == Change.Verb.SET:
            name = _name(place)
            draft.set(record, change.path, chosen[name] if name in contested else change.before)
        elif change.before or record.restorable():
            draft.archive(record, change.before)
    draft.set(entry, "undone", True)
    entry_undone.send(Entry, write=write, entry=entry)


def conflicts_of(entry: Entry) -> list[Conflict]:
    conflicts = []
    for place, change in enumerate(entry.changes.all()):
        if change.verb != Change.Verb.SET or change.path == "undone":
            continue
        record = _record_of(change)
        later = list(
            Entry.objects.filter(
                campaign_id=entry.campaign_id,
                stamp__gt=entry.stamp,
                undone=False,
                changes__record_type=change.record_type,
                changes__record_key=change.record_key,
                changes__path=change.path,
            ).distinct()
        )
        # An edit that has itself been undone, back to this value, contests nothing.
        edited = any(each.sort not in (Entry.Sort.UNDO, Entry.Sort.REDO) for each in later)
        if edited or (later and record.read(change.path) != change.after):
            conflicts.append(_conflict(_name(place), record, change, later))
    return conflicts


def _conflict(name: str, record: Record, change: Change, later: list[Entry]) -> Conflict:
    kind, value = record.kind_of(change.path), record.read(change.path)
    if kind is None:
        choices = [(value, "Keep it as it is now"), (change.before, "Put it back")]
        return Conflict(name, change.path.replace("_", " ").capitalize(), later, choices)
    choices = [
        (value, f"Keep: {kind.show(value)}"),
        (change.before, f"Put back: {kind.show(change.before)}"),
    ]
    if isinstance(kind, Counter):
        choices += [each for each in kind.choices if each[0] not in (value, change.before)]
    return Conflict(name, f"{record.subject} {kind.label}".strip(), later, choices)


def _name(place: int) -> str:
    return f"change_{place}"


def _record_of(change: Change) -> Record:
    records = RECORD_TYPES[change.record_type].objects
    return records.get(campaign_id=change.entry.campaign_id, key=change.record_key)
