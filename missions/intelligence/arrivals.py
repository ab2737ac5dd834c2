"""The slips that tell a seat, on whatever page it has open, of a report or an envelope."""

from collections.abc import Iterator

from campaign.audiences import admits, only
from campaign.live.regions import Region, Touch
from campaign.log.cards import Card, card, log_of
from campaign.memory import remember
from campaign.models import Campaign, Entry, Seat
from missions.models import Copy, Order, Report


def arrivals(seat: Seat) -> list[Card]:
    """The latest of each kind. Only the browser knows which have been opened."""
    _, *stamps = seat.campaign.edition(Report, Copy, Order)
    if not any(stamps):
        return []
    # A GM gets slips only from players, so they depend on every seat's role.
    key = ("arrivals", seat.viewer, *seat.campaign.edition(Report, Copy, Order, Seat))
    return remember(key, lambda: _latest(seat))


def _latest(seat: Seat) -> list[Card]:
    sent = log_of(seat).filter(undone=False).exclude(seat=seat)
    if seat.is_gm:
        sent = sent.filter(seat__is_gm=False)
    routes = ("orders",) if seat.is_gm else ("orders", "reports")
    latest = (sent.filter(working__opens=route).first() for route in routes)
    cards = (card(entry, seat) for entry in latest if entry)
    return sorted(cards, key=lambda each: -each.stamp)


def arrival_regions(campaign: Campaign, touches: list[Touch]) -> Iterator[Region]:
    things = (touch.thing for touch in touches)
    sent = [each for each in things if isinstance(each, Entry) and "opens" in each.working]
    if sent:
        readers = [
            seat
            for seat in campaign.seats.all()
            if any(admits(each.audience, seat) and each.seat_id != seat.pk for each in sent)
        ]
        yield Region(
            "intelligence/arrivals.html",
            only(*readers),
            lambda seat: {"arrivals": arrivals(seat)},
            tuple(map(only, readers)),
        )
