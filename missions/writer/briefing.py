"""What the writer hands back."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Fact:
    name: str
    label: str
    text: str
    value: Any  # plain JSON, to be stored and passed back unread
    secret: bool


@dataclass(frozen=True)
class Briefing:
    facts: tuple[Fact, ...]
    title: str
    place: str
    deadline: str
    drop: str  # where the leader collects the Tape
    tape: str  # paragraphs separated by blank lines, to be read aloud
    objective: str
    # For the GM alone
    setback: str
    truth: str
    obstacles: str
    kind: str  # if the mission type has checks of its own on the clock
    risk: int
    terrain: str
