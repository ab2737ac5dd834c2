"""What the inventor of new people is told of a campaign: its tone, its place and its names."""

from random import SystemRandom

from django.db.models import Case, When

from campaign.models import Campaign
from characters.models import Character
from missions.models import BriefingStyle, Dossier, Mission
from missions.preparing.briefings.stored import Stored
from missions.writer.strangers import Inventor, language_of, languages


def inventor_for(
    campaign: Campaign, language: str = "", mission: Mission | None = None
) -> Inventor:
    """With no language chosen, names suit `mission` or else the latest run with a known place."""
    style = BriefingStyle.of(campaign)
    present = {"campaign": campaign, "archived": False}
    run = Mission.objects.filter(**present).exclude(started=None)
    latest = run.order_by(Case(When(key=campaign.state.mission, then=0), default=1), "-started")
    first = [mission] if mission else list(latest[:1])
    if language not in languages():
        places = [*(each.place for each in first), *latest.values_list("place", flat=True)]
        language = language_of(style.tone, [*places, campaign.name])
    names = [
        *Dossier.objects.filter(**present).values_list("name", flat=True),
        *Character.objects.filter(**present).values_list("name", flat=True),
        *(name for each in first for name in _people_in(each)),
    ]
    return Inventor(SystemRandom(), style.tone, language, frozenset(style.struck), names)


def _people_in(mission: Mission) -> list[str]:
    return [each.full for each in Stored.of(mission).people.values()]
