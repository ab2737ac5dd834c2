"""What the inventor of new people is told of a campaign: its tone, its place and its names."""

from random import SystemRandom

from campaign.models import Campaign
from characters.models import Character
from missions.models import BriefingStyle, Dossier, Mission
from missions.preparing.briefings.stored import Stored
from missions.writer.strangers import Inventor, language_of, languages


def inventor_for(campaign: Campaign, language: str = "") -> Inventor:
    """With no language chosen, names suit the latest mission whose place is known."""
    style = BriefingStyle.of(campaign)
    present = {"campaign": campaign, "archived": False}
    missions = Mission.objects.filter(**present).order_by("-stamp")
    if language not in languages():
        places = missions.values_list("place", flat=True)
        language = language_of(style.tone, [*places, campaign.name])
    names = [
        *Dossier.objects.filter(**present).values_list("name", flat=True),
        *Character.objects.filter(**present).values_list("name", flat=True),
        *(name for mission in missions[:1] for name in _people_in(mission)),
    ]
    return Inventor(SystemRandom(), style.tone, language, frozenset(style.struck), names)


def _people_in(mission: Mission) -> list[str]:
    return [fact.text for fact in Stored.of(mission).chosen if fact.name in ("villain", "contact")]
