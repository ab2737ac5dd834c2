"""Pictures within a text: `![[annex.png|300]]` and `![A plan](img/annex.png)`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from campaign.models import Seat


@dataclass(frozen=True)
class Embed:
    target: str  # a file's name or path, with any "#page=2"
    alt: str = ""
    width: int | None = None


# Takes a seat, and the type and key of the record whose text it is.
Drawer = Callable[["Seat", str, str, Embed], SafeString | None]
_drawers: list[Drawer] = []


def register(drawer: Drawer) -> None:
    """`drawer` returns inline HTML, or None both for a secret and for a name that means nothing."""
    _drawers.append(drawer)


def draw(seat: "Seat", record_type: str, key: str, embed: Embed) -> SafeString | None:
    return next(filter(None, (each(seat, record_type, key, embed) for each in _drawers)), None)
