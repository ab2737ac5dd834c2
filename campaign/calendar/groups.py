"""Sorting anything stamped into the game sessions that hold it."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Generic, Protocol, TypeVar

from campaign.models import GameSession, Seat


class Stamped(Protocol):
    @property
    def stamp(self) -> int: ...


S = TypeVar("S", bound=Stamped)


@dataclass(frozen=True)
class Group(Generic[S]):
    session: Any  # its view; or None between two
    things: list[S]


def sessions_of(seat: Seat) -> list[Any]:
    """Their views, newest first."""
    return [each.view(seat) for each in GameSession.objects.visible_to(seat).order_by("-began")]


def by_session(things: Iterable[S], sessions: list[Any]) -> list[Group[S]]:
    def holder(thing: S) -> Any:
        holding = (s for s in sessions if s.began <= thing.stamp <= (s.ended or thing.stamp))
        return next(holding, None)

    return [Group(session, list(held)) for session, held in groupby(things, holder)]


def with_quiet_sessions(things: list[S], sessions: list[Any], quiet: list[Any]) -> list[Group[S]]:
    """Oldest first, with an empty group for each of the `quiet` sessions, which hold no thing."""
    groups: list[Group[S]] = []
    waiting = sorted(things, key=lambda each: each.stamp)
    for session in sorted(quiet, key=lambda each: each.began):
        place = bisect_left(waiting, session.began, key=lambda each: each.stamp)
        groups += [*by_session(waiting[:place], sessions), Group(session, [])]
        waiting = waiting[place:]
    return groups + by_session(waiting, sessions)
