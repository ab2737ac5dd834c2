"""What the writer is told about a campaign."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Member:
    name: str
    strengths: tuple[str, ...] = ()  # in the game's words or the player's, the best first


@dataclass(frozen=True)
class Past:
    title: str
    facts: Mapping[str, Any]  # values by name; empty if the GM wrote the mission
    objective: str = ""
    unfinished: bool = False
    villain_escaped: bool = False
    contact_known: bool = False  # the team has met its contact, who is still about


@dataclass(frozen=True)
class BlownCover:
    agent: str
    cover: str
    known: bool  # the whole table knows that it is blown


@dataclass(frozen=True)
class Typed:
    """The GM's own words, which the rest obeys. What is blank is left to the writer."""

    place: str = ""
    deadline: str = ""
    objective: str = ""
    tape: str = ""
    kind: str = ""
    risk: int = 0
    terrain: str = ""
    places: Mapping[str, str] = field(default_factory=dict)  # by the name of a scene's fact


@dataclass(frozen=True)
class Circumstances:
    tone: str = "caper"
    struck: frozenset[str] = frozenset()
    typed: Typed = Typed()
    # The game and the team
    leader: str = ""
    team: tuple[Member, ...] = ()
    rolls: tuple[str, ...] = ()  # what a way past can name, the most general first
    rosters: Mapping[int, str] = field(default_factory=dict)  # by Risk: "3 Guards and an Officer"
    prep_time: bool = False  # the game is about deceptions planned in Prep Time
    # What must not come again soon, the newest first
    offered: tuple[Mapping[str, Any], ...] = ()  # the facts of rerolls, and of missions not run
    past: tuple[Past, ...] = ()
    shelved: tuple[str, ...] = ()  # the titles of missions not yet run
    # What may come back. Only a blown cover may be a secret from the table.
    threads: tuple[str, ...] = ()
    covers: tuple[BlownCover, ...] = ()
    hunters: tuple[str, ...] = ()  # the names of organisations that are after the team
