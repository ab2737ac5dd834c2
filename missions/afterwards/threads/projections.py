from typing import Any

from campaign.models import Seat
from missions.models import Thread
from rules.words import fold


def threads_for(seat: Seat, *, closed: bool) -> list[Any]:
    """A GM has the open ones oldest first, and the closed ones newest first."""
    found = Thread.objects.visible_to(seat).filter(closed=closed)
    threads = list(found.reverse() if closed else found)
    if not seat.is_gm:  # or its place would tell how long one had been kept from the table
        threads.sort(key=lambda each: (fold(each.question), each.key))
    return [each.view(seat) for each in threads]
