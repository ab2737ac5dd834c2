from campaign.log.recent import recent_cards
from campaign.models import Entry, Seat, Slip
from campaign.reading.regions import Context, region
from campaign.texts.slips.projections import last_slip_stamp
from characters.figures import CHARACTERS, played_by
from characters.models import Character
from characters.sheets.profiles import roster
from rules.figures import HONOURED

region("sheets/roster.html#agents", reads=CHARACTERS)(roster)
region("sheets/roster.html#opponents", reads=CHARACTERS)(roster)


@region("sheets/last_roll.html", reads=(Entry, Slip))
def last_roll(seat: Seat, character: str) -> Context:
    cards = (each for each in recent_cards(seat, few=True) if character in each.involves)
    latest = next(cards, None)
    card = latest if latest and not latest.undone else None
    # It shares its place with the slips, and whichever came last has it.
    newest = card and last_slip_stamp(seat) < card.stamp
    return {"character": character, "card": card, "newest": newest}


@region("sheets/switch.html", reads=(Character,))
def switch(seat: Seat, character: str) -> Context:
    """The next of a player's own characters, going round."""
    own = [each for each in played_by(seat) if each.status not in HONOURED or each.key == character]
    keys = [each.key for each in own]
    after = keys.index(character) + 1 if character in keys else 0
    others = [each for each in (*own[after:], *own[:after]) if each.key != character]
    return {"character": character, "other": others[0].view(seat) if others else None}
