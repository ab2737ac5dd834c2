"""Undoing a Show, a reveal, a delivery or a note takes it out of the log of those who were told."""

from campaign.audiences import narrowest, only
from campaign.log.undo.flips import in_order
from campaign.log.undo.reversals import Reversal
from campaign.models import Entry


def new_audiences(reversal: Reversal) -> dict[str, str]:
    """By the entry's key. What the same tap wrote or set off may name the secret too."""
    undone = reversal.flips.undone
    taps = {
        change.entry.tap
        for change in reversal.changes
        if change.entry.key in undone and reversal.records[change.record_key].disclosed_by(change)
    }
    changing = {change.entry.key for change in reversal.changes}
    taps |= {each.tap for key, each in undone.items() if key not in changing and _is_note(each)}
    withdrawn: dict[str, str] = {}
    for entry in in_order(undone.values()):
        if entry.cause in withdrawn:
            withdrawn[entry.key] = narrowest(entry.audience, withdrawn[entry.cause])
        elif entry.tap in taps:
            withdrawn[entry.key] = narrowest(entry.audience, only(entry.seat))
    return reversal.flips.audiences | withdrawn


def _is_note(entry: Entry) -> bool:
    """Asked of an entry that changed nothing: it has words, and is no roll or other action."""
    return entry.sort == Entry.Sort.EDIT and not entry.actor and bool(entry.working["lines"])
