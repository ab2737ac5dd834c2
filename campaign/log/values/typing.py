"""Saving a text as it is typed: merged with what others wrote, and with no words ever lost."""

from campaign.keys import SECOND, now
from campaign.log.values.edits import editing, history
from campaign.log.values.kinds import Words
from campaign.log.values.merging import Merged, merge, only_adds
from campaign.log.write import Draft, Write
from campaign.models import Change, Entry, Record

ONE_SITTING = 5 * 60 * SECOND
OWN_SAVES = 20  # how far back to look for the version that a seat's other device began from


def edit_text(write: Write, record: Record, path: str, text: str, base: str) -> Merged | None:
    """`base` is the version that the typing began from.

    If the edit overlaps someone else's, it is only kept in the history, and the choices between
    the two are returned.
    """
    kind, theirs = record.kind_of(path), record.read(path) or ""
    assert isinstance(kind, Words)
    merged = merge(base, text, theirs) if kind.long else _merge_names(base, text, theirs)
    clashes = not merged.clean and not _only_own_saves_since(write, record, path, base)
    with editing(write, record, path) as draft:
        if clashes:
            _set_aside(draft, record, path, text)
        else:
            draft.set(record, path, merged.mine)
    if len(draft.changes) == 1:
        _join_the_sitting(draft, history(record, path).first())
    return merged if clashes else None


def _merge_names(base: str, mine: str, theirs: str) -> Merged:
    """Two names do not make a third, so any two edits of one overlap."""
    if mine == base:
        return Merged("", theirs, theirs)
    return Merged("", mine, mine if theirs.split() == base.split() else theirs)


def _only_own_saves_since(write: Write, record: Record, path: str, base: str) -> bool:
    for change in history(record, path).filter(verb=Change.Verb.SET)[:OWN_SAVES]:
        if change.entry.seat != write.seat or change.entry.sort != Entry.Sort.EDIT:
            break
        before, after = change.before or "", change.after or ""
        if before == base or (only_adds(before, base) and only_adds(base, after)):
            return True
    return False


def _set_aside(draft: Draft, record: Record, path: str, text: str) -> None:
    entry = draft.entry
    entry.sort, entry.quiet = Entry.Sort.NOTICE, True
    draft.changes.append(
        Change(
            campaign=entry.campaign,
            stamp=draft.write.stamp(),
            verb=Change.Verb.ASIDE,
            record_type=record.type_name,
            record_key=record.key,
            path=path,
            before=record.read(path),
            after=text,
            text="Set aside, as it clashed with another edit",
            audience=entry.audience,
        )
    )


def _join_the_sitting(draft: Draft, last: Change | None) -> None:
    """A box saves at every pause in the typing. One entry stands for the whole sitting."""
    (new,) = draft.changes
    if last is None or (last.verb, last.audience) != (new.verb, new.audience):
        return
    entry, write = last.entry, draft.write
    same = (entry.seat, entry.sort) == (write.seat, draft.entry.sort) and not entry.undone
    typed = entry.edits(last) and not entry.changes.exclude(path=new.path).exists()
    if not (same and typed and entry.stamp > now() - ONE_SITTING):
        return
    draft.discard()
    # The version in between is dropped only if the one before or after it has all its words.
    between = last.after or ""
    if only_adds(between, new.after) or only_adds(between, last.before or ""):
        last.after, last.text = new.after, new.text
    else:
        last.text, new.entry = "", entry
        new.save()
    last.save()
    entry.headline = new.text
    entry.save(update_fields=["headline"])
    write.touch(entry, "headline")
