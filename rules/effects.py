"""What a procedure asks to have done. `who` is always a figure's key."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Discriminator

from rules.figures import BODY, Condition, Gear, Status


@dataclass(frozen=True, slots=True)
class Spend:
    """Take points from a pool. Unlike other effects, it is refused if it cannot be met."""

    who: str
    pool: str
    amount: int
    kind: Literal["spend"] = "spend"


@dataclass(frozen=True, slots=True)
class Harm:
    """Add wound levels, or heal them if negative, as far as the track goes."""

    who: str
    levels: int
    location: str = BODY
    kind: Literal["harm"] = "harm"


@dataclass(frozen=True, slots=True)
class Injure:
    """Put a location at a level, where harm does not add up. Undoing it may need the GM."""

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
class Impose:
    """Put a condition on someone, in place of any of the same name."""

    who: str
    condition: Condition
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
class Start:
    """Begin another action, with the GM's authority, once the other effects have landed."""

    who: str
    action: str
    inputs: Mapping[str, Any] = field(default_factory=dict)
    kind: Literal["start"] = "start"


Effect = Annotated[
    Spend | Harm | Injure | Rank | Load | Give | Impose | Lift | Befall | Start,
    Discriminator("kind"),
]
