"""What the writer is told about a campaign, and what it hands back."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Member:
    name: str
    strengths: tuple[str, ...] = ()  # in the game's words or the player's, the best first


@dataclass(frozen=True)
class Past:
    title: str
    facts: Mapping[str, Any]  # values by name; empty if the GM wrote the briefing
    objective: str = ""
    unfinished: bool = False
    villain_escaped: bool = False


@dataclass(frozen=True)
class Circumstances:
    tone: str = "caper"
    leader: str = ""
    team: tuple[Member, ...] = ()
    struck: frozenset[str] = frozenset()
    past: tuple[Past, ...] = ()  # the newest first
    shelved: tuple[str, ...] = ()  # the titles of missions not yet run, which are taken too
    news: str = ""  # a paragraph for the Tape, read as it stands before the sign-off
    secret_news: str = ""  # the same, for the end of the GM's truth
    hunters: tuple[str, ...] = ()  # the names of organisations that are after the team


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
