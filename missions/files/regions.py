from campaign.models import Seat, Slip
from campaign.reading.regions import Context, region
from campaign.texts.slips.projections import arrivals
from missions.models import Copy, Dossier, Message, Mission, Report, Tie


# It reads every type of record that a slip may tell of, and those that decide who sees one.
@region("texts/slips/slips.html", reads=(Slip, Message, Dossier, Tie, Report, Copy, Mission))
def slips(seat: Seat) -> Context:
    return {"arrivals": arrivals(seat)}
