"""An action is a procedure together with the form that starts it and the odds that it has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from rules.figures import Figure, Phase
from rules.house import House
from rules.procedure import Procedure
from rules.refusal import Refusal
from rules.working import Term

H_co = TypeVar("H_co", bound=House, covariant=True)


@dataclass(frozen=True, slots=True)
class Situation(Generic[H_co]):
    """All that an action may read. A waiting one keeps only the others that its inputs name."""

    actor: Figure
    house: H_co
    others: tuple[Figure, ...] = ()
    phase: Phase = Phase.NO_MISSION
    by_gm: bool = False
    tokens: int = 0  # the GM's
    final: bool = False  # nobody can replace the result, as in a forecast, so offers may be skipped

    def figure(self, key: str, field: str = "target") -> Figure:
        for figure in (self.actor, *self.others):
            if figure.key == key:
                return figure
        raise Refusal("That character is no longer here.", field)


def keys_in(inputs: Mapping[str, Any]) -> set[str]:
    lists = (each if isinstance(each, list | tuple) else [each] for each in inputs.values())
    return {value for each in lists for value in each if isinstance(value, str)}


def among(keys: set[str], figure: Figure) -> bool:
    """Whether they name the figure, or something that it carries."""
    return figure.key in keys or not keys.isdisjoint([gear.key for gear in figure.gear])


class Inputs(BaseModel):
    """An action's typed inputs. A form field left empty takes its default here."""

    model_config = ConfigDict(frozen=True)

    subject: str = ""  # what was tapped on the sheet: a skill, a weapon's key, a pool
    way: str = ""  # the key of the Way chosen; empty for the best one
    called: bool = False  # the GM called for it, so it is not the actor's action


@dataclass(frozen=True, slots=True)
class _Labelled:
    name: str
    label: str
    rare: bool = field(default=False, kw_only=True)  # behind "More"


@dataclass(frozen=True, slots=True)
class Pick(_Labelled):
    """One of a few values, as buttons. With no initial value, one must be picked."""

    choices: tuple[tuple[str, str], ...]  # value, label
    initial: str | None = None


@dataclass(frozen=True, slots=True)
class Several(_Labelled):
    """Any number of a few values. Its input is a tuple."""

    choices: tuple[tuple[str, str], ...]
    initial: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Number(_Labelled):
    low: int
    high: int
    initial: int | None = None

    def check(self, value: int | None) -> int:
        if value is None or not self.low <= value <= self.high:
            raise Refusal(f"{self.label}: give a number from {self.low} to {self.high}.", self.name)
        return value


@dataclass(frozen=True, slots=True)
class Flag(_Labelled):
    initial: bool = False


@dataclass(frozen=True, slots=True)
class Text(_Labelled):
    """One line, as long as a name at most."""

    suggestions: tuple[str, ...] = ()
    details: tuple[str, ...] = ()  # one for each suggestion, which makes them a list to browse


Field = Pick | Several | Number | Flag | Text


class Secrecy(StrEnum):
    OPEN = "open"
    SECRET = "secret"  # the roller and the GM
    BLIND = "blind"  # the roller knows of the roll, and only the GM of its result


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    fields: tuple[Field, ...] = ()
    help: str = ""
    secrecy: Secrecy = Secrecy.OPEN
    rating: tuple[str, ...] = ()  # the path of the rating rolled, which leads to its history


@dataclass(frozen=True, slots=True)
class Way:
    """One button that starts the action, with its odds: the skill, or defaulting."""

    label: str
    key: str = ""
    terms: tuple[Term, ...] = ()
    chance: Fraction | None = None
    unknown: bool = False  # it has odds, but they rest on a secret


@dataclass(frozen=True, slots=True)
class Preview:
    ways: tuple[Way, ...]  # the best first
    spread_title: str = ""
    spread: tuple[tuple[str, Fraction], ...] = ()  # the chance of each result of the first way


def one_way(label: str, *notes: str) -> Preview:
    """A single button with no odds, and any words to show on it."""
    return Preview((Way(label, terms=tuple(map(Term, notes))),))


H = TypeVar("H", bound=House)
In = TypeVar("In", bound=Inputs)


class Action(ABC, Generic[H, In]):
    """`form` and `preview` get what the viewer may know; `run` gets the truth.

    Any of them may raise a Refusal, but `run` only before its first question.
    """

    key: ClassVar[str]
    inputs: type[In]
    rolls: ClassVar[bool] = True  # it takes dice, so they may be typed
    gm_only: ClassVar[bool] = False
    repeatable: ClassVar[bool] = False  # its card offers "Again"
    single: ClassVar[bool] = False  # a figure has at most one of these waiting
    uses_ammo: ClassVar[bool] = False  # each run fires one round of its subject, if that holds any
    button: ClassVar[str]  # the label that starts it, unless it has a `preview` of its own
    fixed_form: ClassVar[Form]  # the same for everyone, unless it has a `form` of its own

    def form(self, situation: Situation[H], subject: str) -> Form:
        return self.fixed_form

    def preview(self, situation: Situation[H], inputs: In) -> Preview:
        """Must cope with a Pick that has not been picked yet."""
        return one_way(self.button)

    @abstractmethod
    def run(self, situation: Situation[H], inputs: In) -> Procedure: ...

    def split(self, inputs: In) -> Sequence[In]:
        """One run for each target, so that none waits on another's Cool or dice."""
        return (inputs,)

    def lapsed(self, then: Figure, now: Figure) -> str:
        """Why a waiting run no longer applies to its actor, to follow their name: "is dead"."""
        return dropped_out(then, now)


class TurnOrder(Action[H, In]):
    """A roll for a place in a fight."""

    gm_only = True
    single = True

    def lapsed(self, then: Figure, now: Figure) -> str:
        left = then.fighting and not now.fighting
        return "is no longer in a fight" if left else dropped_out(then, now)


def dropped_out(then: Figure, now: Figure) -> str:
    """Only a change counts: whoever began with someone out of action meant to."""
    state = now.out_of_action
    return f"is {state}" if state and state != then.out_of_action else ""
