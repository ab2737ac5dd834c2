"""What the GM grants: points that are earned or asked for, and a return from the roll of honour."""

from collections.abc import Iterable
from typing import Any

from campaign.log.write import Draft, Write
from campaign.reading.audiences import narrowest, widest
from characters.actions.effects import apply_effects
from characters.actions.operations import act
from characters.figures import figure, in_action, load, load_parts
from characters.models import Character, OpenQuestion, Resource
from characters.models.parts import MOST_POINTS
from rules.asking import AskForPoints
from rules.figures import Status
from rules.refusal import Refusal
from rules.sheets import PoolRule
from rules.words import listed


def award(write: Write, pool: PoolRule, to: Iterable[str], amount: int, reason: str) -> None:
    held = load_parts(Resource, write.campaign, name=pool.name, character__key__in=list(to))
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
    apply_effects(draft, write.campaign.game.sheet.revive(figure(character)))


def refill(draft: Draft) -> None:
    """Bring every pool that has a size back up to it, unless the game says that it lasts."""
    campaign = draft.write.campaign
    names = {each.name for each in campaign.game.pools()} - {*campaign.game.sheet.lasting_pools}
    standing = {"archived": False, "character__archived": False}
    for pool in load_parts(Resource, campaign, name__in=names, **standing):
        if pool.size is not None:  # an add stops at the maximum, also in a replay
            draft.unreloaded().add(pool, "value", MOST_POINTS)


def ask_for_points(
    write: Write, record: Resource, amount: int, reason: str, *, more: bool, **signal: Any
) -> None:
    """Turns a player's + on an awarded pool into a question for the GM.

    A pool has one request at a time. With `more` this one adds to it, or else replaces it.
    The new request has a new key, so the GM cannot grant an amount that they have not seen.
    """
    earlier = OpenQuestion.objects.filter(
        actor=record.character, frozen__action=AskForPoints.key, frozen__inputs__subject=record.name
    )
    for waiting in earlier:
        asked = waiting.frozen["inputs"]
        amount += asked.get("amount", 1) if more else 0
        reason = reason or asked.get("reason", "")
        write.touch(waiting)
        waiting.delete()
    if record.value + amount > MOST_POINTS:
        raise Refusal(f"{record.label} is 0 to {MOST_POINTS}.", "value")
    inputs = {"subject": record.name, "label": record.label, "amount": amount, "reason": reason}
    act(write, record.character.key, AskForPoints.key, inputs)


def take_back(write: Write, key: str) -> None:
    """Nothing had happened yet, so the log is not told."""
    requests = OpenQuestion.objects.filter(campaign=write.campaign, frozen__action=AskForPoints.key)
    waiting = requests.filter(key=key, starter=write.seat).first()
    if waiting is None:
        raise Refusal("That request is no longer open.")
    write.touch(waiting)
    waiting.delete()
