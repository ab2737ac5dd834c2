"""Sorting anything stamped into the game sessions that hold it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Generic, Protocol, TypeVar

from campaign.models import Campaign, GameSession


class Stamped(Protocol):
    @property
    def stamp(self) -> int: ...


S = TypeVar("S", bound=Stamped)


@dataclass(frozen=True)
class Group(Generic[S]):
    session: GameSession | None  # None: between two
    things: list[S]


def sessions_of(campaign: Campaign) -> list[GameSession]:
    """Newest first."""
    return list(GameSession.objects.filter(campaign=campaign, archived=False).order_by("-began"))


def by_session(things: Iterable[S], sessions: list[GameSession]) -> list[Group[S]]:
    def holder(thing: S) -> GameSession | None:
        return next((each for each in sessions if each.holds(thing.stamp)), None)

    return [Group(session, list(held)) for session, held in groupby(things, holder)]
