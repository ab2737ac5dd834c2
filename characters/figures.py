"""Loading characters whole, and turning them into the values that the rules read."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any, TypeVar

from django.db.models import Prefetch

from campaign import limits
from campaign.audiences import TABLE, admits
from campaign.models import Campaign, Seat
from characters.models import Character, Condition, Item, Resource, Wound
from characters.models.parts import Part
from rules import figures
from rules.figures import Event, Figure, Gear, Pool, Status

P = TypeVar("P", bound=Part)
_GEAR_FIELDS = [field.name for field in fields(Gear)]


def load(campaign: Campaign, **filters: Any) -> list[Character]:
    """Five queries, however many characters there are."""
    characters = list(
        Character.objects.filter(campaign=campaign, **filters)
        .select_related("player")
        .prefetch_related(
            Prefetch("resources", Resource.objects.filter(archived=False)),
            Prefetch("wounds", Wound.objects.filter(archived=False)),
            Prefetch("items", Item.objects.filter(archived=False)),
            Prefetch("conditions", Condition.objects.filter(archived=False)),
        )
    )
    for character in characters:
        character.campaign = campaign
    return characters


def known_to(seat: Seat, characters: Iterable[Character]) -> list[Character]:
    return [each for each in characters if admits(each.audience_of(), seat)]


def seen(parts: Iterable[P], seat: Seat | None) -> list[P]:
    if seat is None or seat.is_gm:
        return list(parts)
    return [part for part in (each.seen_by(seat) for each in parts) if part]


def figure(character: Character, seat: Seat | None = None, name: str = "") -> Figure:
    """A loaded character as a seat knows it or, with no seat, as it really is."""
    veiled = seat is not None and not admits(character.numbers_audience, seat)
    in_use = {pool.name for pool in character.campaign.game.pools()}
    pools = (each for each in seen(character.resources.all(), seat) if each.name in in_use)
    return Figure(
        key=character.key,
        name=name or character.name,
        agent=character.agent,
        status=Status(character.status),
        ratings={} if veiled else character.ratings,
        pools={r.name: Pool(r.value, r.maximum) for r in pools},
        wounds={w.location: w.level for w in seen(character.wounds.all(), seat)},
        gear=tuple(_gear(item) for item in seen(character.items.all(), seat)),
        conditions=tuple(_condition(each) for each in seen(character.conditions.all(), seat)),
        veiled=veiled,
        hurt=any(wound.level for wound in character.wounds.all()),
        secret=character.numbers_audience != TABLE,
        played=character.keeper is not None,
        fighting=bool(character.turn),
    )


def item_from(gear: Gear, character: Character) -> Item:
    values = {name: getattr(gear, name) for name in _GEAR_FIELDS if name != "key"}
    values["name"] = gear.name[: limits.NAME]
    return Item(character=character, **values)


def _gear(item: Item) -> Gear:
    return Gear(**{name: getattr(item, name) for name in _GEAR_FIELDS})


def _condition(condition: Condition) -> figures.Condition:
    until = Event(condition.until) if condition.until else None
    return figures.Condition(
        condition.name, condition.label, condition.value, condition.target or "", until
    )
