"""What a game says about a character, as data for pages to lay out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from rules.figures import Gear, Pool
from rules.working import Term

Legend = Mapping[str, Mapping[str, str]]  # for each kind of thing on a sheet, names by key
HOUSE_MARK = " (house rule)"  # follows a cell of a `Reference`


@dataclass(frozen=True, slots=True)
class Row:
    """Something to tap on a sheet. It opens the form of `action` for `subject`."""

    label: str
    action: str
    subject: str = ""
    rating: int | None = None
    detail: str = ""
    chance: Fraction | None = None
    terms: tuple[Term, ...] = ()  # shown where there are no plain odds: "Quality", "-1"
    spread: tuple[tuple[str, Fraction], ...] = ()  # the chance of each outcome, if it has several
    at_once: bool = False  # the action has nothing to ask, so one tap does it
    adds: bool = False  # it writes a new line on the sheet, and is none itself


@dataclass(frozen=True, slots=True)
class Section:
    rows: tuple[Row, ...]
    terms: tuple[Term, ...] = ()  # what the odds assume: "Odds at difficulty 1", "+ 1 wound"
    folded: bool = False  # seldom wanted, so shown under its name only when opened
    minor: bool = False  # not what anyone is known for, so its rows are the last of their strengths


@dataclass(frozen=True, slots=True)
class Level:
    """One step of a track."""

    name: str
    effect: str = ""  # "+1", "a fracture"
    house: bool = False

    @property
    def short(self) -> str:
        return self.name.split()[0]


@dataclass(frozen=True, slots=True)
class Track:
    """One kind of harm at one place. A character has a wound record for each of its game's."""

    location: str  # stored, so it never changes
    label: str  # "Wounds", "Left arm"
    levels: tuple[Level, ...]  # from 0, which is unhurt
    part: str = ""  # of the body outline: "head", "chest", "left_chest", "right_hand" and so on
    reserve: bool = False  # shown as what is left, like Health, and not as harm taken
    beside: str = ""  # the location of a track with which it shares its boxes
    noun: str = ""  # if each level's name is an adjective for it: "a light wound"


@dataclass(frozen=True, slots=True)
class Fact:
    label: str
    text: str
    harm: bool = False


@dataclass(frozen=True, slots=True)
class Vitals:
    harm: str  # "Unhurt", "Light, +1 difficulty"
    armour: str  # "None", "Kevlar Vest 2"
    summary: str  # the ratings in one line: "AGL 2 · STR 3 · Guns 2"
    facts: tuple[Fact, ...] = ()  # always in view on the sheet


@dataclass(frozen=True, slots=True)
class PoolRule:
    name: str
    label: str
    action: str = ""  # the action that spends it, with the pool's name as its subject
    awarded: bool = False  # the GM hands it out, with a reason
    secret: bool = False  # known to the GM alone


@dataclass(frozen=True, slots=True)
class Dial:
    """A rating that can be turned up or down. One that the sheet lacks turns from `value`."""

    path: tuple[str, ...]  # within the ratings
    label: str
    group: str
    value: int
    low: int
    high: int  # what the sheet can hold; creation limits are the audit's business
    hint: str = ""
    unit: str = ""  # "points", where the dial is not the rating itself
    names: tuple[str, ...] = ()  # for each value from 0. With just two, it is a tick.

    @property
    def shown(self) -> str:
        return self.names[self.value] if self.names else str(self.value)


@dataclass(frozen=True, slots=True)
class Phrase:
    """A rating in the player's own words."""

    path: tuple[str, ...]
    label: str
    value: str


@dataclass(frozen=True, slots=True)
class Budget:
    label: str
    spent: int
    total: int


def overspent(*budgets: Budget) -> list[str]:
    over = (each for each in budgets if each.spent > each.total)
    return [f"{each.label} come to {each.spent}, above the {each.total} allowed" for each in over]


@dataclass(frozen=True, slots=True)
class Audit:
    """A new character against the creation limits. Points left over are no problem."""

    budgets: tuple[Budget, ...]
    problems: tuple[str, ...]  # "Guns 4 is above AGL 3"

    @property
    def unspent(self) -> int:
        return sum(max(0, budget.total - budget.spent) for budget in self.budgets)


@dataclass(frozen=True, slots=True)
class Speciality:
    """A skill that is bought with a few words of the player's own."""

    skill: str
    prompt: str  # "Language"
    suggestions: tuple[str, ...]  # the first is the default


@dataclass(frozen=True, slots=True)
class Template:
    """A ready-made agent or a stock opponent."""

    name: str
    blurb: str = ""
    ratings: Mapping[str, Any] = field(default_factory=dict)
    pools: Mapping[str, Pool] = field(default_factory=dict)
    gear: tuple[Gear, ...] = ()
    blanks: tuple[Speciality, ...] = ()  # to be filled by whoever takes it
    house: bool = False


@dataclass(frozen=True, slots=True)
class Arrival:
    """What an agent from a file holds under keys: ratings, and records of pools and wounds."""

    ratings: Mapping[str, Any]
    pools: Mapping[str, Any]
    wounds: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Reference:
    """One table of the rules reference."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""
    house: bool = False  # wholly a house rule; otherwise a cell says so itself


@dataclass(frozen=True, slots=True)
class Troop:
    """A kind of enemy that the planner can send."""

    name: str
    lowest: int  # the rolls, of 0 to 99, that choose it
    highest: int
    espionage: int
    spotting: int  # its Trap and Spotting value
    ranks: tuple[tuple[str, int], ...]  # the name of a stock opponent, and its Combat Value
