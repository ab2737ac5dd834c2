"""Things that look the same share a row, with a quantity. Each is still a record of its own.

A stack is worked out for each seat from what it sees, so a GM's note or a hidden item neither
joins nor splits a player's row.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from campaign.models import Seat
from characters.figures import load, parts_of
from characters.models import Item

_OWN = ("key", "stamp", "at", "handling")  # what differs even between identical things


def _look(shown: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in shown.items() if name not in _OWN}


def stacked(items: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """The first of each stack, with its `quantity`."""
    looks: list[dict[str, Any]] = []
    stacks: list[dict[str, Any]] = []
    for item in items:
        if (look := _look(item)) in looks:
            stacks[looks.index(look)]["quantity"] += 1
        else:
            looks.append(look)
            stacks.append({**item, "quantity": 1})
    return stacks


def stack_of(item: Item, seat: Seat) -> list[Item]:
    """All that the seat sees in one row with this item, oldest first. Empty if it has gone."""
    (carrier,) = load(seat.campaign, items=item)
    views = ((each, each.view(seat)) for each in parts_of(carrier).items)
    looks = {each: _look(asdict(view)) for each, view in views if view}
    return [each for each, look in looks.items() if look == looks.get(item)]
