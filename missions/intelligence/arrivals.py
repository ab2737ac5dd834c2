"""The slips that tell a seat, on whatever page it has open, of a report or an envelope."""

from campaign.log.cards import Card, card, log_of
from campaign.models import Seat
from campaign.reading.regions import Context, region
from missions.models import Copy, Order, Report


@region("intelligence/arrivals.html", reads=(Report, Copy, Order))
def arrivals(seat: Seat) -> Context:
    """The latest of each kind. Only the browser knows which have been opened."""
    # The search may read the whole log, so a campaign that never sent any is spared it.
    any_sent = seat.campaign.versions.keys() & {"copy", "order"}
    return {"arrivals": _latest(seat) if any_sent else []}


def _latest(seat: Seat) -> list[Card]:
    sent = log_of(seat).filter(undone=False).exclude(seat=seat)
    if seat.is_gm:
        sent = sent.filter(seat__is_gm=False)
    routes = ("orders",) if seat.is_gm else ("orders", "reports")
    latest = (sent.filter(working__opens=route).first() for route in routes)
    cards = (card(entry, seat) for entry in latest if entry)
    return sorted(cards, key=lambda each: -each.stamp)
