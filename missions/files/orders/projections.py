from dataclasses import dataclass
from typing import Any

from campaign.models import Seat
from missions.models import Order


@dataclass(frozen=True)
class PrivateLine:
    """The messages between the GM and one player."""

    player_key: str
    player_name: str
    orders: tuple[Any, ...]  # newest first

    @property
    def loyalty(self) -> str:
        return next((each.text for each in self.orders if each.sort == Order.Sort.LOYALTY), "")

    @property
    def latest(self) -> str:
        return next((each.text for each in self.orders if each.sort != Order.Sort.DECOY), "")


def lines_of(seat: Seat) -> list[PrivateLine]:
    """A player's own, or every player's for a GM."""
    orders = Order.objects.visible_to(seat).order_by("-stamp")

    def line_to(player: Seat) -> PrivateLine:
        views = tuple(each.view(seat) for each in orders if each.seat_id == player.pk)
        return PrivateLine(player.key, player.name, views)

    return [line_to(each) for each in (seat.campaign.seats.players() if seat.is_gm else [seat])]
