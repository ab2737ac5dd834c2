"""A character's ratings, parsed from their stored form."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from rules.settled import once
from rules.subterfuge.house import STARTING_HEALTH
from rules.subterfuge.odds import APPROACHES, LADDER, Approach, Difficulty, success_chance
from rules.words import fold

VERSION = 1
MIDDLING_STAT = 5
MOST_SLOTS = 12

JUDO_CHOP, GRAPPLE_MASTER = "Judo Chop", "Grapple Master"
IRON_STOMACH, SABOTAGE = "Iron Stomach", "Sabotage"
# Each printed special ability: the skill that gives it, and what it does.
ABILITIES = {
    JUDO_CHOP: ("Martial Arts", "A melee hit knocks out someone unaware, and does no damage"),
    GRAPPLE_MASTER: ("Martial Arts", "A melee hit restrains, and does no damage"),
    IRON_STOMACH: ("Poison Training", "Roll to shrug off an ordinary poison that you swallowed"),
    SABOTAGE: ("Gun Training", "Spoil a gun that you can handle; Subterfuge hides the work"),
}
IN_MELEE = (JUDO_CHOP, GRAPPLE_MASTER)


@dataclass(frozen=True, slots=True)
class Slot:
    key: str  # its number, from 1
    skill: str = ""
    own_ability: str = ""
    twice: bool = False
    used: int = 0  # in this game session

    @property
    def uses(self) -> int:
        return 1 + self.twice

    @property
    def left(self) -> int:
        return max(0, self.uses - self.used)

    @property
    def abilities(self) -> tuple[str, ...]:
        """The printed ones that its words name, and the player's own."""
        skill, own = fold(self.skill), fold(self.own_ability)
        printed = tuple(
            name
            for name, (source, _) in ABILITIES.items()
            if fold(source) in skill or fold(name) == own
        )
        return (*printed, self.own_ability) if own and own not in map(fold, printed) else printed


@dataclass(frozen=True, slots=True)
class Sheet:
    stat: int
    health: int  # the maximum
    slots: tuple[Slot, ...]
    xp_spent: int
    armour: int  # an opponent's own, apart from any gear
    defences: Mapping[Approach, Difficulty]  # none, for an agent

    @classmethod
    def read(cls, ratings: Mapping[str, Any]) -> Self:
        return once(ratings, "sheet", cls._parse, ratings)

    @classmethod
    def _parse(cls, ratings: Mapping[str, Any]) -> Self:
        defence = ratings.get("defence")
        return cls(
            ratings.get("stat") or MIDDLING_STAT,
            ratings.get("health") or STARTING_HEALTH,
            tuple(_slot(ratings, str(n + 1)) for n in range(ratings.get("slots") or 0)),
            ratings.get("xp_spent") or 0,
            ratings.get("armour") or 0,
            {} if defence is None else {a: LADDER[defence.get(a) or 0] for a in APPROACHES},
        )

    @property
    def skills(self) -> tuple[Slot, ...]:
        return tuple(slot for slot in self.slots if slot.skill)

    @property
    def blank_slot(self) -> Slot | None:
        return next((slot for slot in self.slots if not slot.skill), None)

    @property
    def approaches(self) -> list[Approach]:
        """The better one first."""
        return list(_better_first(self.stat))

    def slot(self, key: str) -> Slot | None:
        return next((slot for slot in self.slots if slot.key == key), None)

    def defence(self, approach: Approach) -> Difficulty:
        return self.defences.get(approach, "normal")


@cache
def _better_first(stat: int) -> tuple[Approach, ...]:
    return tuple(sorted(APPROACHES, key=lambda each: -success_chance(stat, each)))


def _slot(ratings: Mapping[str, Any], key: str) -> Slot:
    skill, ability, twice, used = (
        ratings.get(part, {}).get(key) for part in ("skills", "abilities", "twice", "used")
    )
    return Slot(key, (skill or "").strip(), (ability or "").strip(), bool(twice), used or 0)
