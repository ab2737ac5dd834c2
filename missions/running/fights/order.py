"""The turn order. It is worked out from the fighters, so each seat can have its own."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign.reading.audiences import GM, widest
from characters.models import Character
from characters.models.characters import Turn
from rules.words import plural


@dataclass(frozen=True)
class Slot:
    """One character, or a group of nameless ones that acts together."""

    members: list[Character]

    @property
    def leader(self) -> Character:
        """Who stands for the group: if possible, someone in play whom the table can see."""
        return min(self.members, key=lambda each: (not each.in_play, each.audience == GM))

    @property
    def name(self) -> str:
        return plural(self.leader.group) if self.leader.group else self.leader.name

    @property
    def audience(self) -> str:
        return widest(*(each.audience_of() for each in self.members))

    @property
    def due(self) -> bool:
        return self.leader.in_play and self.leader.turn != Turn.DONE

    def holds(self, key: str) -> bool:
        return any(each.key == key for each in self.members)


def grouped(characters: Iterable[Character]) -> list[Slot]:
    slots: dict[str, Slot] = {}
    for each in characters:
        slots.setdefault(each.group or each.key, Slot([])).members.append(each)
    return list(slots.values())


def order_of(characters: Iterable[Character]) -> list[Slot]:
    slots = grouped(each for each in characters if each.turn)
    return sorted(slots, key=lambda slot: slot.leader.place)


def whose_turn(order: Iterable[Slot]) -> Slot | None:
    return next((slot for slot in order if slot.due), None)
