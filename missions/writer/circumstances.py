"""What the writer is told about a campaign."""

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
    news: str = ""  # a paragraph for the Tape, read as it stands before the sign-off
    secret_news: str = ""  # the same, for the end of the GM's truth
    hunters: tuple[str, ...] = ()  # the names of organisations that are after the team
