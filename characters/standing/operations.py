"""What the GM grants: points that are earned, and a return from the roll of honour."""

from collections.abc import Iterable

from campaign.log.write import Draft, Write
from campaign.reading.audiences import narrowest, widest
from characters.actions.effects import apply_effects
from characters.figures import figure, in_action, load
from characters.models import Character, Resource
from characters.models.parts import MOST_POINTS
from rules.figures import Status
from rules.refusal import Refusal
from rules.sheets import PoolRule
from rules.words import listed


def award(write: Write, pool: PoolRule, to: Iterable[str], amount: int, reason: str) -> None:
    held = Resource.objects.filter(
        campaign=write.campaign, name=pool.name, character__key__in=list(to)
    )
    audience = widest(*(each.audience_of() for each in held))
    earners = [each.character.key for each in held]
    # Those whose points are a secret from any of its readers are named only in its changes.
    named = listed(
        e.character.name for e in held if narrowest(audience, e.audience_of()) == audience
    )
    draft = write.entry(
        "points.awarded",
        write.author,
        f"awards {amount} {pool.label}" + (named and f" to {named}"),
        audience=audience,
        reason=reason,
        about=earners,
        involves=" ".join(earners),
    )
    for each in held:
        draft.add(each, "value", amount)


def bring_back(write: Write, character: Character, reason: str = "") -> None:
    """Still hurt, but awake and no longer fatally."""
    (character,) = load(write.campaign, pk=character.pk)
    if in_action(character):
        raise Refusal(f"{character.name} is already in play.")
    draft = write.entry(
        "character.returned",
        character,
        "is back in play",
        audience=character.audience_of(),
        reason=reason,
    )
    draft.untold().set(character, "status", Status.ACTIVE.value)
    apply_effects(draft, write.campaign.game.revive(figure(character)))


def refill(draft: Draft) -> None:
    """Bring every pool that has a maximum back up to it."""
    campaign = draft.write.campaign
    pools = Resource.objects.filter(campaign=campaign, archived=False, character__archived=False)
    for pool in pools.filter(name__in=[each.name for each in campaign.game.pools()]):
        if pool.maximum is not None:
            draft.add(pool, "value", MOST_POINTS)  # it stops at the maximum, also in a replay
