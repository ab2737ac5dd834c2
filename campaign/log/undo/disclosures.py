"""Undoing a Show, a reveal, a delivery or a note takes it out of the log of those who were told."""

from campaign.log.events import NOTE_WRITTEN
from campaign.log.undo.flips import in_order
from campaign.log.undo.reversals import Reversal
from campaign.reading.audiences import narrowest, only


def new_audiences(reversal: Reversal) -> dict[str, str]:
    """Maps entry keys to audiences. Entries from the same tap may name the secret too."""
    undone = reversal.flips.undone
    taps = {
        change.entry.tap
        for change in reversal.changes
        if change.entry.key in undone and reversal.records[change.record_key].disclosed_by(change)
    }
    taps |= {each.tap for each in undone.values() if each.event == NOTE_WRITTEN}
    withdrawn: dict[str, str] = {}
    for entry in in_order(undone.values()):
        if entry.cause in withdrawn:
            withdrawn[entry.key] = narrowest(entry.audience, withdrawn[entry.cause])
        elif entry.tap in taps:
            withdrawn[entry.key] = narrowest(entry.audience, only(entry.seat))
    return reversal.flips.audiences | withdrawn
