from collections.abc import Mapping

from django.dispatch import Signal

from campaign.log.events import NOTE_WRITTEN
from campaign.log.undo.dependants import take_dependants
from campaign.log.undo.flips import Flips, in_order
from campaign.log.undo.reversals import Reversal
from campaign.log.undo.values import put_back
from campaign.log.unseen import naming_lines
from campaign.log.withdrawals import withdraw_entries
from campaign.log.write import Draft, Write
from campaign.models import Change, Entry, Seat
from campaign.reading.audiences import GM, narrowest, only
from rules.refusal import Refusal
from rules.words import counted
from rules.working import Line

# Sent with `reversal` before anything is put back, so that higher apps can warn, ask or follow up.
undoing = Signal()


def undo(
    write: Write,
    entry: Entry,
    answers: Mapping[str, str] | None = None,
    reason: str = "",
    *,
    cause: Entry | None = None,
) -> None:
    """Raises `Contested` if the GM must see something first, and `answers` lacks their consent.

    With a `cause`, such as an overruling, it follows from that entry and takes back only the one.
    """
    entry = _tapped(write, entry)
    flips = Flips(write.campaign.pk)
    (flips.take if cause else flips.take_tap)(entry)
    flips.drop_orphans()
    reversal = Reversal(write, flips, answers or {})
    if write.seat and not write.by_gm:
        _check_player(reversal, write.seat)
    later = take_dependants(reversal)
    undoing.send(Entry, reversal=reversal)

    audiences = _new_audiences(reversal)
    draft = _begin(write, entry, audiences.get(entry.key, entry.audience))
    draft.entry.reason, draft.entry.cause = reason, cause.key if cause else ""
    draft.entry.quiet = cause is not None  # the card of its cause tells of it
    put_back(reversal, draft)
    if later:
        draft.say(Line(f"With {counted(len(later), 'later entry', 'later entries')}."), GM)
    for key, each in (flips.undone | flips.restored).items():
        if key in audiences:
            draft.set(each, "audience", audiences[key])
        draft.set(each, "undone", key in flips.undone)
    for follow_up in reversal.afterwards:
        follow_up(draft)
    unmade = {each.record_key for each in _disclosures(reversal) if each.verb == Change.Verb.CREATE}
    withdraw_entries(draft, reversal.changes, unmade)
    reversal.insist_on_consent(draft)


def _tapped(write: Write, entry: Entry) -> Entry:
    """Reloads the entry to undo. For an undo made by an overruling, that is the overruling."""
    entries = Entry.objects.filter(campaign=write.campaign)
    entry = entries.get(key=entry.cause if entry.reverses and entry.cause else entry.key)
    if entry.undone:
        raise Refusal("That has already been undone.")
    if write.seat and not entry.undoable_by(write.seat):
        raise Refusal("That cannot be undone." if write.by_gm else "Only the GM can undo that.")
    return entry


def _check_player(reversal: Reversal, seat: Seat) -> None:
    """A player may undo only what they could do by hand now."""

    def upkeep(entry: Entry) -> bool:
        return entry.quiet and bool(entry.cause) and entry.sort == Entry.Sort.EDIT

    if not all(upkeep(each) or each.undoable_by(seat) for each in reversal.flips.taken):
        raise Refusal("Only the GM can undo that.")
    reversal.load()
    for change in reversal.changes:
        record = reversal.records[change.record_key]
        if not (upkeep(change.entry) or record.undoable_at(change.path, seat)):
            raise Refusal("That is not yours to change now. Ask the GM to undo it.")


def _begin(write: Write, entry: Entry, audience: str) -> Draft:
    event, verb, sort = "entry.undone", "undid", Entry.Sort.UNDO
    if entry.sort == Entry.Sort.UNDO:
        event, verb, sort = "entry.restored", "restored", Entry.Sort.REDO
        undone = Entry.objects.filter(campaign=write.campaign, key=entry.subject_key)
        entry = undone.first() or entry
    headline = f"{verb} “{entry}”"
    draft = write.entry(
        event, write.author, headline, about=[entry.key], sort=sort, audience=audience
    )
    draft.entry.working["lines"] += naming_lines(entry.working["lines"])
    return draft


def _disclosures(reversal: Reversal) -> list[Change]:
    """The changes to be undone that let players in on something."""
    undone = (each for each in reversal.changes if each.entry.key in reversal.flips.undone)
    return [each for each in undone if reversal.records[each.record_key].disclosed_by(each)]


def _new_audiences(reversal: Reversal) -> dict[str, str]:
    """Undoing a Show, a reveal, a delivery or a note takes it out of the log of those told.

    Maps entry keys to audiences. Entries from the same tap may name the secret too.
    """
    undone = reversal.flips.undone
    taps = {each.entry.tap for each in _disclosures(reversal)}
    taps |= {each.tap for each in undone.values() if each.event == NOTE_WRITTEN}
    withdrawn: dict[str, str] = {}
    for entry in in_order(undone.values()):
        if entry.cause in withdrawn:
            withdrawn[entry.key] = narrowest(entry.audience, withdrawn[entry.cause])
        elif entry.tap in taps:
            withdrawn[entry.key] = narrowest(entry.audience, only(entry.seat))
    return reversal.flips.audiences | withdrawn
