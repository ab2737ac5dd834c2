from typing import Any

from campaign.models import Seat
from campaign.reading.regions import region
from missions.models import Clock


@region("running/clocks/list.html", reads=(Clock,))
def clocks(seat: Seat, mission: str = "") -> dict[str, Any]:
    return {}
