"""Which opponents are people on file."""

from collections.abc import Iterable

from campaign.models import Campaign
from campaign.reading.audiences import GM
from campaign.reading.cache import cached
from characters.figures import figure
from characters.models import Character
from missions.models import Dossier


def on_file(campaign: Campaign) -> frozenset[int]:
    """The ids of the opponents that have a dossier, whoever may know of it."""

    def load() -> frozenset[int]:
        dossiers = Dossier.objects.filter(campaign=campaign, archived=False, character__agent=False)
        return frozenset(dossiers.values_list("character", flat=True))

    return cached(("opponents on file", campaign.version_of(Dossier)), load)


def without_bystanders(campaign: Campaign, characters: Iterable[Character]) -> list[Character]:
    """Having a sheet does not make someone on file a fighter, until they are on show and armed."""
    filed = on_file(campaign)
    return [each for each in characters if each.pk not in filed or each.turn or _threatens(each)]


def _threatens(opponent: Character) -> bool:
    return opponent.audience != GM and any(gear.weapon for gear in figure(opponent).gear)
