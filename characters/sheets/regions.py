from campaign.log.recent import recent_cards
from campaign.models import Entry, Seat
from campaign.reading.regions import Context, region
from characters.figures import CHARACTERS
from characters.sheets.profiles import roster

region("sheets/roster.html#agents", reads=CHARACTERS)(roster)
region("sheets/roster.html#opponents", reads=CHARACTERS)(roster)


@region("sheets/last_roll.html", reads=(Entry,))
def last_roll(seat: Seat, character: str) -> Context:
    cards = (each for each in recent_cards(seat, few=True) if character in each.involves)
    latest = next(cards, None)
    return {"character": character, "card": latest if latest and not latest.undone else None}
