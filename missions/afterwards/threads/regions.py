from typing import Any

from campaign.models import Seat
from campaign.reading.regions import region


@region("afterwards/threads/list.html", reads=())
def threads(seat: Seat) -> dict[str, Any]:
    return {}
