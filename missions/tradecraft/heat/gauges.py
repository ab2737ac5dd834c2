"""An organisation's heat as the GM's pages show it."""

from dataclasses import dataclass

from campaign.models import Campaign
from missions.models import Countermove, Dossier
from missions.tradecraft.covers.exposure import covers_to_trace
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
