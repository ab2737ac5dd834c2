"""Changing one value of any record by hand."""

from hashlib import sha256
from typing import Any

from django.db.models import Q, QuerySet

from campaign.audiences import widest
from campaign.keys import SECOND, now
from campaign.log.write import Draft, Write
from campaign.models import Change, Entry, Record
from campaign.models.records import split_path
from rules.refusal import Refusal

ONE_SITTING = 5 * 60 * SECOND


class Stale(Refusal):
    def __init__(self, theirs: str) -> None:
        super().__init__("Someone else changed this while you were typing.")
        self.theirs = theirs


def digest(text: str) -> str:
    """Sent back with an edit, to say which version the typing began from."""
    return sha256(text.encode()).hexdigest()[:16]


def step(write: Write, record: Record, path: str, by: int) -> None:
    draft = _begin(write, record, path)
    draft.add(record, path, by, whole=True)
    _finish(draft, record, path)


def set_value(write: Write, record: Record, path: str, value: Any, reason: str = "") -> None:
    draft = _begin(write, record, path, reason)
    draft.set(record, path, value)
    _finish(draft, record, path)


def remove(write: Write, record: Record) -> None:
    draft = _begin(write, record, "archived")
    draft.archive(record)
    _finish(draft, record, "archived")


def edit_text(write: Write, record: Record, path: str, text: str, was: str) -> None:
    record.refresh_from_db(fields=[split_path(path)[0]])
    current = record.read(path) or ""
    if current != text and digest(current) != was:
        raise Stale(current)
    earlier = _being_typed(write, record, path)
    draft = _begin(write, record, path)
    draft.set(record, path, text)
    _finish(draft, record, path)
    if earlier and len(draft.changes) == 1 and earlier.audience == draft.changes[0].audience:
        # A field saves at every pause in the typing. One entry stands for the whole sitting.
        draft.discard()
        earlier.after, earlier.text = text, draft.changes[0].text
        earlier.save()
        Entry.objects.filter(pk=earlier.entry_id).update(headline=earlier.text)
        earlier.entry.headline = earlier.text
        write.touch(earlier.entry, earlier.entry.audience, "headline")


def _being_typed(write: Write, record: Record, path: str) -> Change | None:
    last = history(record, path).first()
    if last is None or last.verb != Change.Verb.SET:
        return None
    entry = last.entry
    same = entry.seat == write.seat and entry.sort == Entry.Sort.EDIT and not entry.undone
    alone = entry.headline == last.text and entry.changes.count() == 1
    return last if same and alone and entry.stamp > now() - ONE_SITTING else None


def history(record: Record, path: str) -> QuerySet[Change]:
    """Every change to a value, and the record's creation, newest first and unfiltered."""
    changes = Change.objects.to(record.campaign_id, [record.key], path, "archived")
    changes = changes.filter(Q(path=path) | Q(verb=Change.Verb.CREATE), idle=False)
    return changes.select_related("entry__seat").reverse()


def _begin(write: Write, record: Record, path: str, reason: str = "") -> Draft:
    audience = record.audience_of(split_path(path)[0])
    return write.entry(
        record.subject, "", audience=audience, reason=reason, quiet=record.quiet_edits
    )


def _finish(draft: Draft, record: Record, path: str) -> None:
    if not draft.changes:
        draft.discard()
        return
    entry = draft.entry
    entry.headline = draft.changes[0].text.removeprefix(f"{record.subject}: ")
    draft.changes[0].text = entry.headline
    entry.audience = widest(entry.audience, record.audience_of(split_path(path)[0]))
