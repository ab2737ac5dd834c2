"""What the next briefing has to say of heat, blown covers and countermoves."""

from dataclasses import dataclass, field

from django.db.models import Q

from campaign.models import Campaign
from campaign.reading.audiences import TABLE
from missions.models import Dossier, Tie
from missions.tradecraft.covers.exposure import KnownCover, as_gm, as_table, blown_covers, known
from missions.tradecraft.heat.countermoves import SERVING, countermoves
from missions.tradecraft.heat.levels import hot, reached
from rules.figures import OUT_OF_PLAY
from rules.words import fold, listed

MOST_NAMES = 3


@dataclass
class News:
    """Sentences. `known` names only what the whole table knows of; the rest is `secret`."""

    known: list[str] = field(default_factory=list)
    secret: list[str] = field(default_factory=list)
    hunters: list[str] = field(default_factory=list)


def news_since(campaign: Campaign, stamp: int) -> News:
    news = News()
    _add_heat(news, campaign)
    for cover in blown_covers(campaign, stamp):
        truth, public = known(campaign, cover, as_gm), known(campaign, cover, as_table)
        if cover.reckoned is None or cover.reckoned > stamp:
            if public.blown and not public.private:
                news.known.append(_blown(public))
            else:
                news.secret.append(_blown(truth))
    for move in countermoves(campaign).filter(stamp__gt=stamp):
        told = move.audience_of() == TABLE
        deed = move.deed(signed=not told or move.organisation.audience_of() == TABLE)
        (news.known if told else news.secret).append(f"{move.subject} {deed}.")
    return news


def _add_heat(news: News, campaign: Campaign) -> None:
    hunting = [each for each in hot(campaign) if reached(campaign, each.level)]
    public = [each.organisation for each in hunting if each.organisation.audience_of() == TABLE]
    for each in public[:MOST_NAMES]:
        news.hunters.append(each.name)
        news.known.append(f"You have drawn the attention of {each.name}.")
        if villains := _known_villains(each):
            news.known.append(f"Keep a lookout for {_listed(villains)}.")
    for heat in hunting[:MOST_NAMES]:
        state = reached(campaign, heat.level)[-1].name
        news.secret.append(f"Heat of {heat.organisation.name}: {heat.level} ({state}).")


def _known_villains(organisation: Dossier) -> list[str]:
    ties = Tie.objects.filter(
        Q(source__character=None) | ~Q(source__character__status__in=OUT_OF_PLAY),
        target=organisation,
        archived=False,
        source__archived=False,
        source__sort=Dossier.Sort.PERSON,
    ).select_related("source", "target")
    serving = (each for each in ties if fold(each.label) in SERVING)
    return [each.source.name for each in serving if each.audience_of() == TABLE]


def _blown(cover: KnownCover) -> str:
    flagged = [each.dossier.name for each in cover.flagged]
    warning = f" Be wary of {_listed(flagged)}." if flagged else ""
    return f"{cover.agent}’s cover as {cover.name} is blown.{warning}"


def _listed(names: list[str]) -> str:
    return listed(list(dict.fromkeys(names))[:MOST_NAMES])
