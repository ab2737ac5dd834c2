from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaign.models import Seat
from campaign.reading.cache import cached
from missions.models import Message

PAGE = 30


@dataclass(frozen=True)
class PrivateLine:
    """The messages between the GM and one seat, or a page of them."""

    player_key: str
    player_name: str
    playing: bool  # a seat that has left, or is now a GM's, keeps its line but is sent no more
    loyalty: str
    messages: tuple[Any, ...]  # newest first
    earlier: int | None  # the stamp before which there are more
    unread: int


def unread_by(seat: Seat) -> Counter[str]:
    """How many messages the seat has yet to read, by the key of their line's player."""

    def count() -> Counter[str]:
        unread = Message.objects.visible_to(seat).filter(Message.addressed_to(seat), opened=False)
        return Counter(unread.order_by().values_list("seat__key", flat=True))

    return cached(("unread", seat.viewer, seat.campaign.version_of(Message)), count)


def line_with(player: Seat, seat: Seat, before: int | None = None) -> PrivateLine:
    messages = _on_line(player, seat)
    newest = list((messages.filter(stamp__lt=before) if before else messages)[: PAGE + 1])
    return _line(player, seat, newest[:PAGE], newest[PAGE - 1].stamp if newest[PAGE:] else None)


def every_line(gm: Seat) -> list[PrivateLine]:
    """Each player's, and any other that was ever used, with only its latest true message."""
    lines = (
        _line(each, gm, list(_on_line(each, gm).exclude(sort=Message.Sort.DECOY)[:1]))
        for each in gm.campaign.seats.all()
    )
    return [line for line in lines if line.playing or line.messages]


def _on_line(player: Seat, seat: Seat) -> QuerySet[Message]:
    return Message.objects.visible_to(seat).filter(seat=player).order_by("-stamp")


def _line(
    player: Seat, seat: Seat, messages: list[Message], earlier: int | None = None
) -> PrivateLine:
    loyalty = _on_line(player, seat).filter(sort=Message.Sort.LOYALTY).first()
    return PrivateLine(
        player_key=player.key,
        player_name=player.name,
        playing=not (player.removed or player.is_gm),
        loyalty=loyalty.view(seat).text if loyalty else "",
        messages=tuple(each.view(seat) for each in messages),
        earlier=earlier,
        unread=unread_by(seat)[player.key],
    )
