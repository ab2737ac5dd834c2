"""What a procedure asks to have done. `who` is always a figure's key.

An effect says what was meant, not what it comes to: "heal 3", even on someone with one wound.
Undo applies it again to whatever the number would have been.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Discriminator

from rules.figures import BODY, Condition, Figure, Gear, Status


@dataclass(frozen=True, slots=True)
class Spend:
    """Take points from a pool. Unlike other effects, it is refused if it cannot be met."""

    who: str
    pool: str
    amount: int
    kind: Literal["spend"] = "spend"


@dataclass(frozen=True, slots=True)
class Gain:
    """Add points to a pool, as far as it holds."""

    who: str
    pool: str
    amount: int
    kind: Literal["gain"] = "gain"


@dataclass(frozen=True, slots=True)
class Tokens:
    """Give the GM tokens or, if negative, take them. Like a spend, that can be refused."""

    amount: int
    kind: Literal["tokens"] = "tokens"


@dataclass(frozen=True, slots=True)
class Rate:
    """Write one value in the ratings, or with None remove it. A dial's or phrase's is told."""

    who: str
    path: tuple[str, ...]
    value: int | str | None
    kind: Literal["rate"] = "rate"


@dataclass(frozen=True, slots=True)
class Adjust:
    """Turn a dial of the ratings. Unlike a `Rate`, it adds to whatever came meanwhile."""

    who: str
    path: tuple[str, ...]
    amount: int
    kind: Literal["adjust"] = "adjust"


@dataclass(frozen=True, slots=True)
class Harm:
    """Add wound levels, or heal them if negative, as far as the track goes."""

    who: str
    levels: int
    location: str = BODY
    at_least: int = 0  # the lowest level that it can leave
    kind: Literal["harm"] = "harm"


@dataclass(frozen=True, slots=True)
class Mend:
    """Bring a location down to a level, if it is above that and no worse than `worst`."""

    who: str
    location: str
    level: int
    worst: int | None = None
    kind: Literal["mend"] = "mend"


@dataclass(frozen=True, slots=True)
class Mark:
    """Harm a track that shares its boxes with another.

    Light harm that finds no empty box goes to the other track. Heavy harm pushes light harm out.
    """

    who: str
    location: str
    points: int
    light: bool
    kind: Literal["mark"] = "mark"


@dataclass(frozen=True, slots=True)
class Injure:
    """Put a location at a level, whatever it was."""

    who: str
    location: str
    level: int
    kind: Literal["injure"] = "injure"


@dataclass(frozen=True, slots=True)
class Rank:
    """Give a fighter, and any group that it is in, its initiative. The highest goes first."""

    who: str
    initiative: int
    kind: Literal["rank"] = "rank"


@dataclass(frozen=True, slots=True)
class Load:
    """Add rounds to a weapon, or use them if negative, as far as it holds."""

    item: str
    rounds: int
    kind: Literal["load"] = "load"


@dataclass(frozen=True, slots=True)
class Give:
    who: str
    gear: Gear
    kind: Literal["give"] = "give"


@dataclass(frozen=True, slots=True)
class Refit:
    """Set some fields of a carried item, by the names that `Gear` gives them."""

    item: str
    changes: Mapping[str, Any]
    kind: Literal["refit"] = "refit"


@dataclass(frozen=True, slots=True)
class Pass:
    """Move an item to another figure or, with nobody named, out of the game."""

    item: str
    to: str = ""
    kind: Literal["pass"] = "pass"


@dataclass(frozen=True, slots=True)
class Impose:
    """Put a condition on someone, in place of any of the same name."""

    who: str
    condition: Condition
    obvious: bool = False  # from the action itself, so the log need not tell of it
    running_down: bool = False  # they have it already, and only its value changes
    kind: Literal["impose"] = "impose"


@dataclass(frozen=True, slots=True)
class Lift:
    who: str
    condition: str
    kind: Literal["lift"] = "lift"


@dataclass(frozen=True, slots=True)
class Befall:
    who: str
    status: Status
    kind: Literal["befall"] = "befall"


@dataclass(frozen=True, slots=True)
class Embroil:
    """Bring someone into the fight under way, if there is one, at this initiative."""

    who: str
    initiative: int
    kind: Literal["embroil"] = "embroil"


@dataclass(frozen=True, slots=True)
class Summon:
    """Put stock opponents on show. They join any fight under way."""

    opponent: str  # the name of one of the game's
    number: int
    conditions: tuple[Condition, ...] = ()
    kind: Literal["summon"] = "summon"


@dataclass(frozen=True, slots=True)
class Start:
    """Begin another action, with the GM's authority, once the other effects have landed."""

    who: str
    action: str
    inputs: Mapping[str, Any] = field(default_factory=dict)
    ask: bool = False  # the player is asked before its first dice are thrown
    blind: bool = False  # only the GM sees its result
    kind: Literal["start"] = "start"


Bodily = Harm | Mend | Mark | Injure
Personal = Spend | Gain | Rate | Adjust | Rank | Embroil | Give | Impose | Lift | Befall
Effect = Annotated[
    Personal | Bodily | Load | Refit | Pass | Tokens | Summon | Start, Discriminator("kind")
]


def lift(figure: Figure, *names: str) -> tuple[Effect, ...]:
    """Ends those of the conditions that it has."""
    return tuple([Lift(figure.key, name) for name in names if figure.condition(name)])


def run_down(figure: Figure, condition: Condition, by: int = 1) -> tuple[Effect, ...]:
    left = figure.value_of(condition.name) - by
    if left <= 0:
        return lift(figure, condition.name)
    return (Impose(figure.key, condition.but(value=left), running_down=True),)
