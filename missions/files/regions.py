from campaign.models import GameSession, Seat, Slip
from campaign.reading.regions import Context, region
from campaign.texts.slips.projections import arrivals
from characters.models import Character
from missions.files.handouts.projections import HANDOUTS
from missions.models import Cover, Message, Mission, Tie

# Every type of record that a slip may tell of, and those that decide who sees one.
TOLD_OF = (*HANDOUTS, Message, Tie, Mission, GameSession, Cover, Character)


@region("texts/slips/slips.html", reads=(Slip, *TOLD_OF))
def slips(seat: Seat) -> Context:
    return {"arrivals": arrivals(seat)}
