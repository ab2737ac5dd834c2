"""[[Links]]: how they are written, and where they lead for one seat."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from campaign.models import Seat

# [[name]] or [[name|alias]]. A black bar also ends the name, since it may have swallowed the "|".
LINK = re.compile(r"\[\[(?!\]\])(?P<name>[^\[\]|█\n]*)(?:(?:\||(?=█))(?P<alias>[^\[\]\n]+))?\]\]")

# The `version_name` of every record that a link can lead to. Whatever shows links `reads` it.
LINK_TARGETS = "link targets"

# Takes a seat, a name, and the name of the player who wrote the link, if one did.
Finder = Callable[["Seat", str, str], str]
_finders: list[Finder] = []


def register(finder: Finder) -> None:
    """`finder` returns an address, or "" both for a secret and for a name that means nothing."""
    _finders.append(finder)


class Links:
    """Resolves names for one seat. Templates may hold it: it gives them no way to the seat."""

    def __init__(self, seat: "Seat") -> None:
        self._seat = seat

    def address_of(self, name: str, author: str = "") -> str:
        return next(filter(None, (find(self._seat, name, author) for find in _finders)), "")
