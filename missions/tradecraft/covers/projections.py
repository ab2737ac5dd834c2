"""Covers as one seat sees them."""

from dataclasses import replace

from campaign.models import Seat
from missions.tradecraft.covers.exposure import KnownCover, as_seat, known_covers


def covers_of(seat: Seat) -> list[KnownCover]:
    """With projections in place of their props and connections, so a template may have them."""
    return [
        replace(
            cover,
            props=[each.view(seat) for each in cover.props],
            connections=[each.view(seat) for each in cover.connections],
        )
        for cover in known_covers(seat.campaign, as_seat(seat))
    ]
