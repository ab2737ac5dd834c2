"""What an organisation could do about the team. Offers are worked out; only answers are stored."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaign.log.write import Write
from campaign.models import Campaign
from campaign.reading.audiences import GM, TABLE
from missions.models import Countermove, Dossier, Tie
from missions.tradecraft.covers.exposure import KnownCover, covers_to_trace
from missions.tradecraft.heat.levels import hot, reached
from rules.house import Threshold
from rules.refusal import Refusal
from rules.words import fold

MOST_TARGETS = 3
SERVING = ("works for", "leads", "runs")  # ties that make someone an organisation's own
SORTS = {
    "watch": (Dossier.Sort.PERSON, Dossier.Sort.PLACE),
    "turn": (Dossier.Sort.PERSON,),
    "raid": (Dossier.Sort.PLACE,),
}


@dataclass(frozen=True)
class Target:
    dossier: Dossier
    why: str

    @property
    def known(self) -> bool:
        return self.dossier.audience_of() == TABLE


@dataclass(frozen=True)
class Offer:
    threshold: Threshold
    targets: list[Target]

    @property
    def deed(self) -> str:
        return Countermove.Move(self.threshold.move).label


def countermoves(campaign: Campaign) -> QuerySet[Countermove]:
    """The countermoves in force: those whose target is still on file."""
    moves = Countermove.objects.filter(campaign=campaign, archived=False, target__archived=False)
    return moves.select_related("organisation", "target")


def offers(
    campaign: Campaign, organisation: Dossier, level: int, covers: list[KnownCover]
) -> list[Offer]:
    answers = list(Countermove.objects.filter(organisation=organisation, archived=False))
    answered = {(each.threshold, each.move) for each in answers if not each.lapsed}
    due = [each for each in reached(campaign, level) if (each.heat, each.move) not in answered]
    done = {(each.target_id, each.move) for each in answers}
    within_reach = _within_reach(organisation, covers) if due else []

    def targets(move: str) -> list[Target]:
        fitting = (each for each in within_reach if each.dossier.sort in SORTS[move])
        return [each for each in fitting if (each.dossier.pk, move) not in done][:MOST_TARGETS]

    return [Offer(each, targets(each.move)) for each in due]


def answer(
    write: Write, organisation: Dossier, threshold: str, target: str = "", *, told: bool = False
) -> None:
    """Make the countermove on offer against `target` or, with none, let the threshold pass."""
    campaign = write.campaign
    heat = hot(campaign).filter(organisation=organisation).first()
    due = offers(campaign, organisation, heat.level if heat else 0, covers_to_trace(campaign))
    offer = next((each for each in due if each.threshold.name == threshold), None)
    chosen = next((t for t in offer.targets if t.dossier.key == target), None) if offer else None
    if offer is None or (target and chosen is None):
        raise Refusal("That countermove is no longer on offer.")
    if told and not (chosen and chosen.known):
        raise Refusal("Reveal that dossier to the table first, or do it in secret.")
    move = Countermove(
        organisation=organisation,
        target=chosen.dossier if chosen else None,
        move=offer.threshold.move,
        threshold=offer.threshold.heat,
        audience=TABLE if told else GM,
    )
    deed = move.deed(signed=not told or organisation.audience_of() == TABLE)
    headline = deed if chosen else "makes no countermove"
    event = "countermove.made" if chosen else "countermove.declined"
    write.entry(event, move, headline, audience=move.audience).create(move)


def _within_reach(organisation: Dossier, covers: list[KnownCover]) -> list[Target]:
    """Each once, the likeliest first, leaving out the agents and the organisation's own."""
    ties = Tie.objects.filter(
        Q(source=organisation)
        | Q(target=organisation)
        | Q(source__character__agent=True)
        | Q(target__character__agent=True),
        campaign_id=organisation.campaign_id,
        archived=False,
        source__archived=False,
        target__archived=False,
    ).select_related("source__character", "target__character")
    own = {
        each.source_id
        for each in ties
        if each.target_id == organisation.pk and fold(each.label) in SERVING
    }
    found: dict[int, Target] = {}
    for each in _leads(covers, list(ties)):
        agent = each.dossier.character and each.dossier.character.agent
        if not agent and each.dossier.pk not in own:
            found.setdefault(each.dossier.pk, each)
    return list(found.values())


def _leads(covers: list[KnownCover], ties: list[Tie]) -> Iterator[Target]:
    for cover in sorted(covers, key=lambda each: -each.exposure):
        why = f"Tied to the {'blown ' * cover.blown}cover {cover.name}"
        yield from (Target(each.dossier, why) for each in cover.connections if each.friendly)
    for tie in ties:
        yield from (Target(each, tie.sentence) for each in (tie.source, tie.target))
