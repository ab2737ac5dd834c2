from typing import Any

from campaign.models import Seat
from campaign.reading.audiences import GM, admits
from missions.models import Countermove, Dossier
from missions.tradecraft.covers.projections import covers_of
from missions.tradecraft.heat.gauges import gauges


def standing_of(dossier: Dossier, seat: Seat) -> dict[str, Any]:
    """What covers and heat have to say of a dossier, as far as the seat knows."""
    has_heat = seat.is_gm and dossier.sort == Dossier.Sort.ORGANISATION
    moves = Countermove.objects.visible_to(seat).filter(target=dossier)
    return {
        "gauges": gauges(seat.campaign, [dossier]) if has_heat else [],
        "covers": [
            (cover, connection)
            for cover in covers_of(seat)
            for connection in cover.connections
            if connection.dossier_key == dossier.key
        ],
        "deeds": [
            (move.deed(signed=admits(move.organisation.audience_of(), seat)), move.audience == GM)
            for move in moves.select_related("organisation")
        ],
    }
