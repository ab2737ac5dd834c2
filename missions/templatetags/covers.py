from typing import Any

from django import template

from campaign.audiences import admits
from campaign.models import Seat
from missions.covers.exposure import as_seat, known_covers
from missions.heat.countermoves import countermoves
from missions.heat.gauges import gauges
from missions.models import Dossier

register = template.Library()


@register.simple_tag
def standing_of(key: str, seat: Seat) -> dict[str, Any]:
    """What covers and heat have to say of a dossier, as far as the seat knows."""
    campaign = seat.campaign
    dossier = Dossier.objects.get(campaign=campaign, key=key)
    has_heat = seat.is_gm and dossier.sort == Dossier.Sort.ORGANISATION
    return {
        "gauges": gauges(campaign, [dossier]) if has_heat else [],
        "covers": [
            (cover, connection)
            for cover in known_covers(campaign, as_seat(seat))
            for connection in cover.connections
            if connection.dossier_id == dossier.pk
        ],
        "deeds": [
            (move.deed(signed=admits(move.organisation.audience_of(), seat)), move.audience)
            for move in countermoves(campaign).filter(target=dossier)
            if admits(move.audience_of(), seat)
        ],
    }
