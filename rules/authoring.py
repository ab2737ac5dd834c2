"""The part of a game whose GM writes it: some of its house tables are the game itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from rules.house import House, Named

Tables = dict[str, Any]  # those that a change alters, each whole and as it is stored


class Flaw(NamedTuple):
    """A mistake that play goes on around."""

    table: str
    row: str  # its name; empty for the table as a whole
    words: str  # with its place


class Difference(NamedTuple):
    table: str
    words: str


class Sample(NamedTuple):
    """A row's odds for a typical character."""

    at: str
    outcomes: Sequence[tuple[str, Fraction]]


class Authoring(ABC):
    """One table may name the rows of another, so a change to one row can alter several tables."""

    groups: Mapping[str, Sequence[str]]  # the tables under their headings, in the order to fill in
    in_vitals: Sequence[str]  # the tables whose rows show in the strip at the top of a sheet
    most_bytes: int  # of its file

    def defines(self, table: str) -> bool:
        return any(table in each for each in self.groups.values())

    @abstractmethod
    def row(self, table: str, name: str) -> Named | None:
        """The row that has this name, or had it before a rename."""

    @abstractmethod
    def new_row(self, table: str) -> Mapping[str, Any]:
        """What the form of a new row starts with, where that is not the default."""

    @abstractmethod
    def set_table(self, table: str, value: Any) -> Tables: ...

    @abstractmethod
    def save_row(self, table: str, was: str, row: Mapping[str, Any]) -> Tables: ...

    @abstractmethod
    def remove_row(self, table: str, name: str) -> Tables: ...

    @abstractmethod
    def flaws(self) -> Sequence[Flaw]: ...

    @abstractmethod
    def guide(self, table: str) -> Sequence[tuple[str, str]]:
        """Examples of what can be typed in a table, each with its meaning."""

    @abstractmethod
    def sample(self, row: Named) -> Sample | None: ...

    @abstractmethod
    def write_file(self) -> str: ...

    @abstractmethod
    def read_file(self, content: bytes) -> House:
        """Refuses with a line for each mistake. It can take most of a second."""

    @abstractmethod
    def adopt(self, incoming: House) -> tuple[Tables, Sequence[Difference]]:
        """What it takes to play the game that `read_file` gave."""
