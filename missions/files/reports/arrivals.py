"""The slips that tell a seat, on whatever page it has open, of a report or an envelope."""

from campaign.log.cards import card, log_of
from campaign.models import Seat
from campaign.reading.regions import Context, region
from missions.files.notices import SLIPS
from missions.models import Copy, Order, Report


@region("files/reports/arrivals.html", reads=(Report, Copy, Order))
def arrivals(seat: Seat) -> Context:
    """The latest of each kind. Only the browser knows which have been opened."""
    sent = log_of(seat).filter(undone=False).exclude(seat=seat)
    if seat.is_gm:
        sent = sent.filter(seat__is_gm=False)
    # One query for each event, so that the index gives its latest without a sort.
    events = ["envelope.sent"] if seat.is_gm else SLIPS
    found = filter(None, (sent.filter(event=event).first() for event in events))
    latest = {SLIPS[each.event]: each for each in sorted(found, key=lambda each: each.stamp)}
    cards = (card(entry, seat) for entry in latest.values())
    return {"arrivals": sorted(cards, key=lambda each: -each.stamp)}
