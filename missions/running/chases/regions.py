from typing import Any

from campaign.models import Seat
from campaign.reading.regions import region


@region("running/chases/panel.html", reads=())
def panel(seat: Seat) -> dict[str, Any]:
    return {}
