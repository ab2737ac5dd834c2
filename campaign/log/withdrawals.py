"""Whoever quietly loses a record loses the entries about it too, since they give its name.

That is a quiet entry which follows from the withdrawal, so undoing the one undoes the other.
Revealing the record again writes a new entry, and leaves these hidden.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from django.db.models import Q

from campaign.log.events import ENTRIES_WITHDRAWN, PLAIN
from campaign.log.write import Draft, Write
from campaign.models import Change, Entry, Record
from campaign.models.records import RECORD_TYPES
from campaign.models.seats import players_of
from campaign.reading.audiences import GM, narrowest, only


def follow_withdrawals(sender: object, write: Write, **signal: Any) -> None:
    """An undo calls `withdraw_entries` itself."""
    for draft in [each for each in write.drafts if not each.entry.reverses]:
        withdraw_entries(draft, filter(_may_hide, draft.changes))


def _may_hide(change: Change) -> bool:
    hidden_by = RECORD_TYPES[change.record_type].hidden_by
    return change.verb != Change.Verb.CREATE and change.path in hidden_by


def withdraw_entries(draft: Draft, changes: Iterable[Change], unmade: Collection[str] = ()) -> None:
    """Narrows the entries about whatever these changes bear on to the seats that may still read.

    `unmade` has the keys of records whose making is undone, which only their keepers may recall.
    """
    write, own = draft.write, draft.entry
    if not (records := _at_stake(write, changes)):
        return
    about, players = _entries_about(write, records), players_of(write.campaign)
    readers = {
        each: only(*filter(each.kept_by, players))
        for each in records.values()
        if each.key in unmade
    }
    narrowed: dict[str, str] = {}
    for (key, audience), named in about.items():
        quoted = own.reverses and key == own.subject_key
        if audience == GM and not quoted:
            continue
        for each in named - readers.keys():
            readers[each] = each.recalled_by()
        allowed = narrowest(*(readers[each] for each in named))
        if quoted:
            own.audience = narrowest(own.audience, allowed)
        if narrowest(audience, allowed) != audience:
            narrowed[key] = narrowest(audience, allowed)
    if not narrowed:
        return
    # A redo is taken back by undoing what it restored.
    cause = own.subject_key if own.sort == Entry.Sort.REDO else own.key
    follower = write.entry(ENTRIES_WITHDRAWN, "", "Entries are withdrawn", cause=cause, quiet=True)
    for entry in Entry.objects.filter(campaign=write.campaign, key__in=narrowed).order_by():
        follower.unreloaded().set(entry, "audience", narrowed[entry.key])


def _at_stake(write: Write, changes: Iterable[Change]) -> dict[str, Record]:
    """By key: the records that were changed or delivered, and all that are known through those."""
    wanted: dict[type[Record], Q] = defaultdict(Q)
    for model, keys in _keys_by_type(changes).items():
        if model.delivers:
            delivered: Any = model._meta.get_field(model.delivers).related_model
            deliveries = model.objects.filter(campaign=write.campaign, key__in=keys)
            wanted[delivered] |= Q(pk__in=deliveries.values(model.delivers))
        elif model.hidden_by:
            wanted[model] |= Q(key__in=keys)
    records: dict[str, Record] = {}
    while wanted:
        model, chosen = wanted.popitem()
        found = list(model.objects.filter(chosen, campaign=write.campaign).order_by())
        for each in found:
            each.campaign, records[each.key] = write.campaign, each
        for other in RECORD_TYPES.values():
            for field in _fields_to(model, other, other.known_through) if found else ():
                wanted[other] |= Q(**{f"{field}__in": found})
    return records


def _keys_by_type(changes: Iterable[Change]) -> dict[type[Record], set[str]]:
    keys = defaultdict(set)
    for change in changes:
        keys[RECORD_TYPES[change.record_type]].add(change.record_key)
    return keys


def _fields_to(model: type[Record], other: type[Record], fields: Iterable[str]) -> list[str]:
    return [each for each in fields if other._meta.get_field(each).related_model is model]


def _entries_about(write: Write, records: dict[str, Record]) -> dict[tuple[str, str], set[Record]]:
    """For each entry's key and audience, which of these records it is about.

    They are found by their changes, which are indexed. One that changed a record only in
    passing, as a debrief opens a thread, is about something else. One too old to name its event
    is taken to be about whatever it changed.
    """
    told = records | dict(_deliveries(records))
    about: dict[tuple[str, str], set[Record]] = defaultdict(set)
    for changed, key, audience, event, subjects in _entries_changing(write, told):
        named = {told[each] for each in subjects.split() if each in told}
        if event == PLAIN or event.startswith(f"{told[changed].type_name}."):
            named.add(told[changed])
        if named:
            about[key, audience] |= named
    # An undo or a redo quotes its entry.
    quotable = {key: named for (key, _), named in about.items()}
    for _, key, audience, _, subjects in _entries_changing(write, quotable, path="undone"):
        if subjects in quotable:
            about[key, audience] |= quotable[subjects]
    return about


def _deliveries(records: dict[str, Record]) -> Iterator[tuple[str, Record]]:
    """The key of each copy or showing, with what it delivers."""
    for model in (each for each in RECORD_TYPES.values() if each.delivers):
        delivered = model._meta.get_field(model.delivers).related_model
        by_id = {each.pk: each for each in records.values() if type(each) is delivered}
        rows = model.objects.filter(**{f"{model.delivers}__in": list(by_id)}).order_by()
        yield from ((key, by_id[pk]) for key, pk in rows.values_list("key", model.delivers))


def _entries_changing(write: Write, keys: Collection[str], **only_if: str) -> set[tuple[str, ...]]:
    changes = Change.objects.filter(campaign=write.campaign, record_key__in=list(keys), **only_if)
    columns = (f"entry__{name}" for name in ("key", "audience", "event", "subjects"))
    return set(changes.order_by().values_list("record_key", *columns))
