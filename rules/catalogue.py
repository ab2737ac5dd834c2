"""A carried item reads its numbers from its row of the catalogue, and stores only what differs.

So it follows every change to the house rules, and the undoing of one, with no write of its own.
"""

from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from rules.actions import Text
from rules.figures import Gear
from rules.words import fold

FOLLOWED = ("description", "weapon", "traits", "capacity", "armour")  # fields of `Gear`
UNLISTED = Gear("")  # the row of an item that has none


class Catalogue:
    """Finds an item's row, even one that the GM has since renamed or removed."""

    def __init__(
        self, on_offer: Iterable[Gear], every: Iterable[Gear], renamed: Mapping[str, str]
    ) -> None:
        """`every` includes removed rows. `renamed` maps a row's old names to its present one."""
        self._on_offer, self._every = _by_name(on_offer), _by_name(every)
        for rows in (self._every, self._on_offer):
            for old, new in renamed.items():
                if fold(new) in rows and fold(old) not in self._on_offer:
                    rows[fold(old)] = rows[fold(new)]
        self._every |= self._on_offer

    def row(self, listed_as: str, name: str) -> Gear:
        """The row that it was taken from or, failing that, one that now has its name."""
        for listed in listed_as.split("\n"):
            if row := self._every.get(fold(listed)):
                return row
        return self._on_offer.get(fold(name), UNLISTED)

    def listing_for(self, name: str) -> str:
        """What a new item of this name is listed as. A removed row is kept from new items.

        The row's other names follow, a line each, in case its renaming is undone.
        """
        row = self._on_offer.get(fold(name))
        if row is None:
            return "" if fold(name) in self._every else name
        others = (key for key, each in self._on_offer.items() if each is row and key != fold(name))
        return "\n".join((name, *others))


def _by_name(rows: Iterable[Gear]) -> dict[str, Gear]:
    return {fold(row.name): row for row in reversed(list(rows))}  # the first of a name wins


def own_value(field: str, value: Any, row: Gear) -> Any:
    """What an item stores so that a field comes to `value`: nothing, if its row gives that."""
    if field not in FOLLOWED:
        return value
    listed = getattr(row, field)
    if value == listed:
        return "" if field == "description" else None
    if isinstance(value, Mapping) and listed:
        return {key: each for key, each in value.items() if each != listed.get(key)} or None
    return value


def worked_out(stored: Mapping[str, Any], row: Gear) -> Gear:
    """`stored` has every field of `Gear`, and is empty wherever the item follows its row."""
    own_weapon = stored["weapon"] or {}
    # Numbers without a version only amend a row's, and mean nothing without them.
    armed = row.weapon or "version" in own_weapon
    capacity = row.capacity if stored["capacity"] is None else stored["capacity"]
    armour = row.armour if stored["armour"] is None else stored["armour"]
    ammo = capacity if stored["ammo"] is None or capacity is None else min(stored["ammo"], capacity)
    return Gear(**stored).but(
        description=stored["description"] or row.description,
        weapon={**(row.weapon or {}), **own_weapon} if armed else None,
        traits={**(row.traits or {}), **(stored["traits"] or {})} or None,
        ammo=ammo,
        capacity=capacity,
        armour=armour,
        worn=True if armour and stored["worn"] is None else stored["worn"],
    )


def near_matches(catalogue: Iterable[Gear], typed: str) -> list[Gear]:
    """What may have been meant by a name that is not in the catalogue, the likeliest first."""
    rows, wanted = _by_name(catalogue), fold(typed)
    if not wanted or wanted in rows:
        return []
    likeness = {name: SequenceMatcher(None, wanted, name).ratio() for name in rows}
    near = [name for name in rows if likeness[name] >= 0.8 or _abbreviates(wanted, name)]
    return [rows[name] for name in sorted(near, key=lambda name: (-likeness[name], name))[:3]]


def did_you_mean(near: Iterable[Gear]) -> str:
    return f"That is not in the catalogue. Did you mean {' or '.join(each.name for each in near)}?"


def _abbreviates(typed: str, name: str) -> bool:
    """Whether each typed word begins one of the name's: "sniper rif", "bullet proof"."""
    words, starts = (
        "".join(c if c.isalnum() else " " for c in each).split() for each in (name, typed)
    )
    return len("".join(starts)) >= 3 and all(
        any(word.startswith(start) for word in words) for start in starts
    )


def some(number: int, name: str) -> str:
    """A name may be plural already, or no noun at all, so the number goes after it."""
    return name if number == 1 else f"{name} ×{number}"


def what_it_does(gear: Gear) -> str:
    """A row in a line, for someone who is choosing."""
    count = f"{'Ammo' if gear.weapon else 'Uses'} {gear.capacity}." if gear.capacity else ""
    armour = f"Armour {gear.armour}." if gear.armour else ""
    return " ".join(filter(None, (gear.description, armour, count)))


def catalogue_field(name: str, label: str, catalogue: Sequence[Gear]) -> Text:
    """Takes any name, and shows the catalogue to choose from."""
    names, details = (gear.name for gear in catalogue), map(what_it_does, catalogue)
    return Text(name, label, tuple(names), details=tuple(details))
