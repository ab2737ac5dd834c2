from dataclasses import dataclass

from campaign.models import Seat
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
    players = seat.campaign.seats.players() if seat.is_gm else [seat]
    orders = Order.objects.visible_to(seat)
    newest = orders.order_by("-stamp")
    return [PrivateLine(each, [o for o in newest if o.seat_id == each.pk]) for each in players]
