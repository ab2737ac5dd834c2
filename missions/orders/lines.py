from collections.abc import Iterator
from dataclasses import dataclass

from campaign.audiences import admitting, widest
from campaign.live.regions import Region, Touch, refetch
from campaign.models import Campaign, Seat
from missions.models import Order
from missions.orders.operations import DECOY


@dataclass(frozen=True)
class PrivateLine:
    player: Seat
    orders: list[Order]  # newest first

    @property
    def loyalty(self) -> str:
        return next((each.text for each in self.orders if each.sort == Order.Sort.LOYALTY), "")

    @property
    def latest(self) -> str:
        return next((each.text for each in self.orders if each.text != DECOY), "")


def lines_of(seat: Seat) -> list[PrivateLine]:
    """A player's own, or every player's for a GM."""
    players = seat.campaign.seats.filter(is_gm=False, removed=False) if seat.is_gm else [seat]
    orders = Order.objects.filter(admitting(seat), campaign_id=seat.campaign_id, archived=False)
    newest = orders.order_by("-stamp")
    return [PrivateLine(each, [o for o in newest if o.seat_id == each.pk]) for each in players]


def order_regions(campaign: Campaign, touches: list[Touch]) -> Iterator[Region]:
    yield refetch("orders", widest(*(touch.audience for touch in touches)))
