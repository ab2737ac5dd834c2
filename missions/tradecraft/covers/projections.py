"""Covers as one seat sees them."""

from dataclasses import dataclass
from typing import Any

from campaign.models import Seat
from campaign.reading.audiences import admits
from missions.tradecraft.covers.exposure import as_seat, known_covers


@dataclass(frozen=True)
class CoverView:
    key: str
    name: str
    legend: str
    agent: str
    kept: bool
    private: bool
    exposure: int
    limit: int
    blown: bool
    props: list[Any]
    connections: list[Any]

    @property
    def boxes(self) -> list[bool]:
        return [place < self.exposure for place in range(self.limit)]


def covers_of(seat: Seat) -> list[CoverView]:
    return [
        CoverView(
            key=cover.key,
            name=cover.name,
            legend=cover.legend,
            agent=cover.agent,
            kept=admits(cover.keepers, seat),
            private=cover.private,
            exposure=cover.exposure,
            limit=cover.limit,
            blown=cover.blown,
            props=[each.view(seat) for each in cover.props],
            connections=[each.view(seat) for each in cover.connections],
        )
        for cover in known_covers(seat.campaign, as_seat(seat))
    ]
