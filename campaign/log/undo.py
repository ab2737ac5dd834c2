"""Undo is a new entry that reverses an old one and leaves all later ones standing."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.dispatch import Signal

from campaign.audiences import narrowest
from campaign.log.write import Draft, Write
from campaign.models import Change, Entry, Record
from campaign.models.records import RECORD_TYPES, split_path
from campaign.values.kinds import Counter
from rules.refusal import Refusal
from rules.working import Line

# Sent with `write` and `entry`, so that higher apps can drop what waits on the entry.
entry_undone = Signal()


@dataclass(frozen=True)
class Conflict:
    """A value that the entry set and something later wrote, so the GM must choose."""

    name: str  # of the form field that settles it
    record_key: str
    path: str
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
    chain = _chain(entry)
    if write.seat and not all(each.undoable_by(write.seat) for each in chain):
        raise Refusal("That cannot be undone." if write.by_gm else "Only the GM can undo that.")
    chosen = chosen if chosen and write.by_gm else {}
    conflicts = _conflicts(chain)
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
    settled = {(each.record_key, each.path): chosen[each.name] for each in conflicts}
    for change in reversed(_changes(chain)):
        record, place = _record_of(change), (change.record_key, change.path)
        if change.verb == Change.Verb.ADD:
            _take_back(draft, record, change)
        elif change.verb == Change.Verb.SET:
            draft.set(record, change.path, settled.get(place, change.before))
        elif change.before or record.restorable():
            draft.archive(record, change.before)
    for each in chain:
        draft.set(each, "undone", True)
        entry_undone.send(Entry, write=write, entry=each)


def _take_back(draft: Draft, record: Record, change: Change) -> None:
    kind, amount = record.kind_of(change.path), (change.before or 0) - change.after
    if not isinstance(kind, Counter):
        return
    due = (record.read(change.path) or 0) + amount
    draft.add(record, change.path, amount)
    if (now := record.read(change.path) or 0) != due:
        column = split_path(change.path)[0]
        short = f"{record.subject}: {kind.label} stops at {kind.show(now)}, {abs(due - now)} short"
        draft.say(Line(short), narrowest(change.audience, record.audience_of(column)))


def conflicts_of(entry: Entry) -> list[Conflict]:
    return _conflicts(_chain(entry))


def _chain(entry: Entry) -> list[Entry]:
    """An entry and what it set off, which goes with it: a hit, and the death that followed."""
    following = Entry.objects.filter(campaign_id=entry.campaign_id, cause=entry.key, undone=False)
    following = following.exclude(sort=Entry.Sort.NOTICE)
    return [entry, *(each for follower in following for each in _chain(follower))]


def _changes(chain: list[Entry]) -> list[Change]:
    return list(Change.objects.filter(entry__in=chain).select_related("entry"))


def _conflicts(chain: list[Entry]) -> list[Conflict]:
    sets: dict[tuple[str, str], list[Change]] = defaultdict(list)
    for change in _changes(chain):
        if change.verb == Change.Verb.SET and change.path != "undone":
            sets[change.record_key, change.path].append(change)
    conflicts = []
    for place, changes in enumerate(sets.values()):
        first, record = changes[0], _record_of(changes[0])
        later = list(
            Entry.objects.filter(
                campaign_id=record.campaign_id,
                stamp__gt=first.entry.stamp,
                undone=False,
                changes__record_type=first.record_type,
                changes__record_key=first.record_key,
                changes__path=first.path,
            )
            .exclude(pk__in=[each.pk for each in chain])
            .distinct()
        )
        # An edit that has itself been undone, back to this value, contests nothing.
        edited = any(not each.reverses for each in later)
        if edited or (later and record.read(first.path) != changes[-1].after):
            conflicts.append(_conflict(f"change_{place}", record, first, later))
    return conflicts


def _conflict(name: str, record: Record, change: Change, later: list[Entry]) -> Conflict:
    kind, value = record.kind_of(change.path), record.read(change.path)
    if kind is None:
        choices = [(value, "Keep it as it is now"), (change.before, "Put it back")]
        label = change.path.replace("_", " ").capitalize()
        return Conflict(name, record.key, change.path, label, later, choices)
    choices = [
        (value, f"Keep: {kind.show(value)}"),
        (change.before, f"Put back: {kind.show(change.before)}"),
    ]
    if isinstance(kind, Counter):
        choices += [each for each in kind.choices if each[0] not in (value, change.before)]
    label = f"{record.subject} {kind.label}".strip()
    return Conflict(name, record.key, change.path, label, later, choices)


def _record_of(change: Change) -> Record:
    records = RECORD_TYPES[change.record_type].objects
    return records.get(campaign_id=change.entry.campaign_id, key=change.record_key)
