from campaign.log.cards import recent_cards
from campaign.models import Entry, Seat
from campaign.reading.regions import Context, region


@region("log/list.html", reads=(Entry,))
def recent_entries(seat: Seat, few: bool) -> Context:
    return {"cards": recent_cards(seat, few=few)}
