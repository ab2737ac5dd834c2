"""A character as the rules see one: a value frozen at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

BODY = "body"  # the only wound location of a game that has no hit locations


class Status(StrEnum):
    ACTIVE = "active"
    DYING = "dying"
    CAPTURED = "captured"
    TAKEN_OUT = "taken_out"
    DEAD = "dead"


class Event(StrEnum):
    """What can end a condition."""

    NEXT_TURN = "next_turn"
    NEW_WOUND = "new_wound"
    MISSION_END = "mission_end"


class Phase(StrEnum):
    NO_MISSION = "no_mission"
    TAPE = "tape"
    PREP_TIME = "prep_time"
    MISSION_TIME = "mission_time"
    WRAPPING_UP = "wrapping_up"


@dataclass(frozen=True, slots=True)
class Pool:
    value: int
    maximum: int | None = None


@dataclass(frozen=True, slots=True)
class Gear:
    name: str
    description: str = ""
    key: str = ""  # empty until someone carries it
    # The game's own numbers for a weapon, copied so that they outlive the catalogue's row.
    weapon: Mapping[str, Any] | None = None
    ammo: int | None = None
    capacity: int | None = None
    armour: int = 0
    quality: int | None = None
    worn: bool | None = None  # None: not something to wear
    gadget: bool = False  # goes back when the mission ends


@dataclass(frozen=True, slots=True)
class Condition:
    name: str  # a figure has at most one of each name
    label: str  # public, so it holds no number
    value: int | None = None
    target: str = ""
    until: Event | None = None


@dataclass(frozen=True, slots=True)
class Figure:
    key: str
    name: str
    agent: bool = True
    status: Status = Status.ACTIVE
    ratings: Mapping[str, Any] = field(default_factory=dict)
    pools: Mapping[str, Pool] = field(default_factory=dict)
    wounds: Mapping[str, int] = field(default_factory=dict)
    gear: tuple[Gear, ...] = ()
    conditions: tuple[Condition, ...] = ()
    # Seen by someone who may not know the numbers: no ratings, pools, wounds or gear, and
    # conditions without values. Forms and odds get such figures; procedures never do.
    veiled: bool = False

    def condition(self, name: str) -> Condition | None:
        return next((each for each in self.conditions if each.name == name), None)

    def item(self, key: str) -> Gear | None:
        return next((each for each in self.gear if each.key == key), None)

    def points(self, pool: str) -> int:
        return self.pools[pool].value if pool in self.pools else 0
