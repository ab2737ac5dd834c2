"""Changing one value of any record by hand."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import Q
from django.dispatch import Signal

from campaign.log.events import VALUE_EDITED
from campaign.log.write import Draft, Write
from campaign.models import Change, Record
from campaign.models.log import Changes
from campaign.models.records import split_path
from campaign.reading.audiences import widest

# Sent in place of the edit, when a player raises what only a GM awards.
raise_wanted = Signal()


def step(write: Write, record: Record, path: str, by: int) -> None:
    if by > 0 and _must_ask(write, record, path):
        raise_wanted.send(type(record), write=write, record=record, amount=by, reason="", more=True)
        return
    with editing(write, record, path) as draft:
        draft.add(record, path, by, whole=True)


def set_value(write: Write, record: Record, path: str, value: Any, reason: str = "") -> None:
    if _must_ask(write, record, path) and (amount := value - record.read(path)) > 0:
        raise_wanted.send(
            type(record), write=write, record=record, amount=amount, reason=reason, more=False
        )
        return
    with editing(write, record, path, reason) as draft:
        draft.set(record, path, value)


def _must_ask(write: Write, record: Record, path: str) -> bool:
    if write.by_gm or not record.awarded_at(path):
        return False
    record.refresh_from_db(fields=[path])
    return True


def remove(write: Write, record: Record) -> None:
    with editing(write, record, "archived") as draft:
        draft.entry.event = "record.removed"
        draft.archive(record)


def history(record: Record, path: str) -> Changes:
    """Every change to a value, and the record's creation, newest first and unfiltered."""
    changes = Change.objects.to(record.campaign_id, [record.key], path, "archived")
    changes = changes.filter(Q(path=path) | Q(verb=Change.Verb.CREATE), idle=False)
    return changes.select_related("entry__seat").reverse()


@contextmanager
def editing(write: Write, record: Record, path: str, reason: str = "") -> Iterator[Draft]:
    """An entry headed by its first change, or no entry if nothing changes."""
    field = split_path(path)[0]
    audience = record.audience_of_changes(field, write.campaign)
    draft = write.entry(VALUE_EDITED, record, "", about=[record.key], audience=audience)
    draft.entry.reason, draft.entry.quiet = reason, record.quiet_edits
    draft.entry.working["edited"] = path
    yield draft
    if not draft.changes:
        draft.discard()
        return
    entry = draft.entry
    entry.headline = draft.changes[0].text.removeprefix(f"{record.subject}: ")
    draft.changes[0].text = entry.headline
    entry.audience = widest(entry.audience, record.audience_of_changes(field, write.campaign))
