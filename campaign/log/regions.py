from campaign.log.recent import recent_cards
from campaign.models import Entry, Seat
from campaign.reading.regions import Context, region
from campaign.texts.links import LINK_TARGETS


@region("log/list.html", reads=(Entry, LINK_TARGETS))
def recent_entries(seat: Seat, few: bool) -> Context:
    return {"cards": recent_cards(seat, few=few)}
