"""How a value came to be what it is, as one seat may know it."""

from dataclasses import dataclass
from datetime import datetime

from campaign.audiences import admits
from campaign.models import Change, Entry, Seat
from campaign.values.kinds import Kind, Words


@dataclass(frozen=True)
class Past:
    """One step in a value's history. The cause is left out if its entry is a secret."""

    at: datetime
    stamp: int
    text: str
    earlier_text: str
    cause: str
    by: str
    reason: str
    entry_key: str
    undone: bool


def past_of(change: Change, kind: Kind, seat: Seat) -> Past:
    entry = change.entry
    known = admits(entry.audience, seat)
    created = change.verb == Change.Verb.CREATE
    # A roll's seat is whoever gave its last answer, which says nothing of its cause.
    author = entry.seat.name if known and entry.seat and entry.sort != Entry.Sort.ROLL else ""
    cause = str(entry) if entry.headline != change.text else ""
    return Past(
        at=entry.at,
        stamp=entry.stamp,
        text="At the start" if created else kind.tell(change.before, change.after),
        earlier_text=change.before if isinstance(kind, Words) and not created else "",
        cause=cause if known else "Behind the screen",
        by="" if cause and author == entry.subject else author,
        reason=entry.reason if known else "",
        entry_key=entry.key if known else "",
        undone=known and entry.undone,
    )
