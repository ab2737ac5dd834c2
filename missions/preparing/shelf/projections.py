"""The shelf as the GM sees it."""

from typing import Any

from campaign.models import Seat
from missions.models import Mission


def frame(seat: Seat, mission: Mission) -> dict[str, Any]:
    """The context of `preparing/frame.html`. A page that uses it reads `Mission`."""
    return {"mission": mission.view(seat)}
