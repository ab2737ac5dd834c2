"""The one shape that every game has. Nothing outside `rules` knows more of a game than this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic

from rules.actions import Action, Field, H
from rules.effects import Start
from rules.figures import Figure, Gear
from rules.sheets import (
    Audit,
    Dial,
    Level,
    PoolRule,
    Reference,
    Row,
    Section,
    Speciality,
    Template,
    Vitals,
)


class Game(ABC, Generic[H]):
    """A game as one campaign plays it: the printed rules with that campaign's house rules."""

    key: ClassVar[str]  # stored with campaigns, and the name of the sheet's template
    title: ClassVar[str]
    credit: ClassVar[str]
    actions: ClassVar[Mapping[str, Action[Any, Any]]]
    gm_moves: ClassVar[Sequence[Row]] = ()  # what only the GM does to a character
    # The action behind "everyone roll this". Its subjects are `team_subjects`, and it takes
    # the inputs of `team_fields`.
    team_action: ClassVar[str]
    default_house: H

    def __init__(self, house: H | None = None) -> None:
        self.house = house or self.default_house

    # Making characters

    @abstractmethod
    def blank(self) -> Template:
        """Where the point-buy starts."""

    @abstractmethod
    def templates(self) -> Sequence[Template]: ...

    @abstractmethod
    def opponents(self) -> Sequence[Template]: ...

    @abstractmethod
    def fill(self, template: Template, answers: Sequence[str]) -> Mapping[str, Any]:
        """The template's ratings with its blanks filled. Refuses blank `n` as field `blank_n`."""

    @abstractmethod
    def dials(self, ratings: Mapping[str, Any]) -> Sequence[Dial]: ...

    @abstractmethod
    def specialities(self) -> Sequence[Speciality]: ...

    @abstractmethod
    def speciality_path(self, ratings: Mapping[str, Any], skill: str, text: str) -> tuple[str, ...]:
        """Where a new speciality goes in the ratings. Refuses one that is already there."""

    @abstractmethod
    def audit(self, figure: Figure) -> Audit: ...

    # Play

    @abstractmethod
    def pools(self) -> Sequence[PoolRule]: ...

    @abstractmethod
    def wound_track(self) -> Sequence[Level]:
        """The levels from 1 up; 0 is unhurt."""

    @abstractmethod
    def vitals(self, figure: Figure) -> Vitals: ...

    @abstractmethod
    def sheet(self, figure: Figure) -> Mapping[str, Section]:
        """The sections that this game's sheet template lays out."""

    @abstractmethod
    def attacks(self, figure: Figure) -> Section:
        """A row for each way to attack, the likeliest first. A weapon's subject is its key."""

    @abstractmethod
    def catalogue(self) -> Sequence[Gear]: ...

    @abstractmethod
    def team_subjects(self) -> Sequence[str]: ...

    @abstractmethod
    def team_fields(self) -> Sequence[Field]: ...

    @abstractmethod
    def upkeep(self, figure: Figure) -> Sequence[Start]:
        """What befalls a figure when a turn ends."""

    @abstractmethod
    def reference(self) -> Sequence[Reference]: ...
