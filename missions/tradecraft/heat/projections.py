"""Heat as pages show it: the GM's gauges, and what a dossier says of covers and countermoves."""

from dataclasses import dataclass
from typing import Any

from campaign.models import Campaign, Seat
from campaign.reading.audiences import GM, admits
from missions.models import Countermove, Dossier, Heat
from missions.tradecraft.covers.exposure import covers_of, covers_to_trace
from missions.tradecraft.heat.countermoves import Offer, countermoves, offers
from missions.tradecraft.heat.levels import hot, reached
from rules.house import Threshold


@dataclass(frozen=True)
class Gauge:
    organisation: Dossier
    level: int
    state: str  # the name of the highest threshold reached
    ahead: Threshold | None  # the next one
    offers: list[Offer]
    moves: list[Countermove]


def gauges(campaign: Campaign, organisations: list[Dossier]) -> list[Gauge]:
    levels = {each.organisation_id: each.level for each in hot(campaign)}
    covers, moves = covers_to_trace(campaign), list(countermoves(campaign))
    rising = sorted(campaign.game.house.heat_thresholds, key=lambda each: each.heat)

    def gauge(organisation: Dossier) -> Gauge:
        level = levels.get(organisation.pk, 0)
        thresholds = reached(campaign, level)
        return Gauge(
            organisation,
            level,
            thresholds[-1].name if thresholds else "",
            next((each for each in rising if each.heat > level), None),
            offers(campaign, organisation, level, covers) if thresholds else [],
            [each for each in moves if each.organisation_id == organisation.pk],
        )

    return [gauge(each) for each in organisations]


def heat_in_use(seat: Seat) -> bool:
    """Until the GM first raises an organisation's heat, no page shows a gauge."""
    return Heat.objects.visible_to(seat).filter(organisation__archived=False).exists()


def standing_of(dossier: Dossier, seat: Seat) -> dict[str, Any]:
    """What covers and heat have to say of a dossier, as far as the seat knows."""
    has_heat = seat.is_gm and dossier.sort == Dossier.Sort.ORGANISATION
    gauged = has_heat and heat_in_use(seat)
    moves = Countermove.objects.visible_to(seat).filter(target=dossier)
    return {
        "gauges": gauges(seat.campaign, [dossier]) if gauged else [],
        "can_heat": has_heat and not gauged,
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
