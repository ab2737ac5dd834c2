"""The turn order. It is worked out from the fighters, so each seat can have its own."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from campaign import limits
from campaign.reading.audiences import GM, TABLE, widest
from characters.figures import in_action, parts_of
from characters.models import Character
from characters.models.characters import Turn
from rules.figures import Condition, Event
from rules.refusal import Refusal
from rules.words import plural

# Marks a hidden fighter who acts before anyone else, apart from its place in the order. The table
# never waits for someone whom it does not know of, so a round may end before their turn has come.
OUT_OF_TURN = Condition("out_of_turn", "", until=Event.FIGHT_END)


@dataclass(frozen=True)
class Slot:
    """One character, or a group of nameless ones that acts together."""

    members: list[Character]

    @cached_property
    def leader(self) -> Character:
        """Who stands for the group: if possible, someone in action whom the table can see."""
        return min(self.members, key=lambda each: (not in_action(each), each.audience == GM))

    @property
    def name(self) -> str:
        return plural(self.leader.group) if self.leader.group else self.leader.name

    @property
    def audience(self) -> str:
        return widest(*(each.audience_of() for each in self.members))

    @cached_property
    def standing(self) -> bool:
        return in_action(self.leader)

    @property
    def on_show(self) -> bool:
        """Whether the table knows of its turn. A group's visible members may all have fallen."""
        return self.leader.audience_of() == TABLE

    @property
    def out_of_turn(self) -> bool:
        return any(each.name == OUT_OF_TURN.name for each in parts_of(self.leader).conditions)

    @property
    def due(self) -> bool:
        return self.standing and (self.leader.turn != Turn.DONE or self.out_of_turn)

    def verb(self, one: str, many: str) -> str:
        return many if self.leader.group else one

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
    due = (slot for slot in order if slot.due)
    return min(due, key=lambda slot: not slot.out_of_turn, default=None)


def turn_on_show(order: Iterable[Slot]) -> Slot | None:
    """Whose turn the table takes it to be."""
    return whose_turn(slot for slot in order if slot.on_show)


def check_size(fighters: int) -> None:
    if fighters > limits.FIGHTERS:
        raise Refusal(f"A fight has at most {limits.FIGHTERS} fighters.")
