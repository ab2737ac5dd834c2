"""The marks on other pages that count a seat's unread messages."""

from campaign.models import Seat
from campaign.reading.regions import Context, region
from missions.files.messages.projections import unread_by
from missions.models import Message


@region("files/messages/unread.html", reads=(Message,))
def unread(seat: Seat, place: str, player: str = "") -> Context:
    """On one player's line, or on all. `place` tells it from the other marks on its page."""
    counts = unread_by(seat)
    return {"place": place, "count": counts[player] if player else counts.total()}
