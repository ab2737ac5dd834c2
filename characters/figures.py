"""Loading characters whole, and turning them into the values that the rules read."""

from collections.abc import Hashable, Iterable
from copy import deepcopy
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from django.db.models import BigIntegerField, ExpressionWrapper, F, Q, QuerySet

from campaign import limits
from campaign.audiences import TABLE, admits
from campaign.keys import KEY_LENGTH
from campaign.memory import remember
from campaign.models import Campaign, Seat
from campaign.prepared import prepared
from characters.models import Character, Condition, Item, Resource, Wound
from characters.models.parts import Part
from rules import figures
from rules.figures import Event, Figure, Gear, Pool, Status

P = TypeVar("P", bound=Part)
_GEAR_FIELDS = [each.name for each in fields(Gear)]


@dataclass
class Parts:
    resources: list[Resource] = field(default_factory=list)
    wounds: list[Wound] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)


def load(campaign: Campaign, **filters: Any) -> list[Character]:
    """One query. Their parts are read when they are first wanted, for all of them together."""
    return _together(campaign, _characters(campaign=campaign.pk, **filters))


def load_named(campaign: Campaign, texts: Iterable[str]) -> list[Character]:
    """Those whose key, or the key of something that they carry, is among these."""
    keys = [each for each in texts if len(each) == KEY_LENGTH and each.isalnum()]
    return _together(campaign, _named(campaign=campaign.pk, keys=keys))


def _together(campaign: Campaign, characters: list[Character]) -> list[Character]:
    for character in characters:
        character.campaign = campaign
        vars(character)["loaded_with"] = characters
    return characters


@prepared
def _characters(**filters: Any) -> QuerySet[Character]:
    return Character.objects.filter(**filters).select_related("player")


@prepared
def _named(campaign: int, keys: list[str]) -> QuerySet[Character]:
    here = {"campaign": campaign, "archived": False}
    carriers = Item.objects.filter(key__in=keys, **here).values("character")
    named = Character.objects.filter(Q(key__in=keys) | Q(pk__in=carriers), **here)
    return named.select_related("player")


@prepared
def _parts(model: type[Part], owners: list[int]) -> QuerySet[Any]:
    owner = ExpressionWrapper(F("character"), BigIntegerField())  # a relation takes no stand-ins
    return model.objects.alias(owner=owner).filter(owner__in=owners, archived=False)


def parts_of(character: Character) -> Parts:
    if "parts" not in vars(character):
        batch = {each.pk: each for each in vars(character).get("loaded_with", [character])}
        for each in batch.values():
            vars(each)["parts"] = Parts()
        for model in (Resource, Wound, Item, Condition):
            for part in _parts(model=model, owners=list(batch)):
                part.character = batch[part.character_id]
                getattr(vars(part.character)["parts"], f"{model.type_name}s").append(part)
    parts: Parts = vars(character)["parts"]
    return parts


def edition_of(character: Character, seat: Seat | None) -> tuple[Hashable, ...]:
    """All that a view of a character rests on."""
    keeper, viewer = character.keeper, seat.viewer if seat else ""
    return (character.pk, character.edition, character.campaign.game, keeper and keeper.key, viewer)


def known_to(seat: Seat, characters: Iterable[Character]) -> list[Character]:
    return [each for each in characters if admits(each.audience_of(), seat)]


def seen(parts: Iterable[P], seat: Seat | None) -> list[P]:
    if seat is None or seat.is_gm:
        return list(parts)
    return [part for part in (each.seen_by(seat) for each in parts) if part]


def figure(character: Character, seat: Seat | None = None, name: str = "") -> Figure:
    """A loaded character as a seat knows it or, with no seat, as it really is."""
    key = ("figure", name, *edition_of(character, seat))
    return remember(
        key, lambda: _figure(character, seat, name), keep=not character.campaign.changing
    )


def _figure(character: Character, seat: Seat | None, name: str) -> Figure:
    parts = parts_of(character)
    veiled = seat is not None and not admits(character.numbers_audience, seat)
    in_use = {pool.name for pool in character.campaign.game.pools()}
    pools = (each for each in seen(parts.resources, seat) if each.name in in_use)
    return Figure(
        key=character.key,
        name=name or character.name,
        agent=character.agent,
        status=Status(character.status),
        ratings={} if veiled else deepcopy(character.ratings),
        pools={r.name: Pool(r.value, r.maximum) for r in pools},
        wounds={w.location: w.level for w in seen(parts.wounds, seat)},
        gear=tuple(_gear(item) for item in seen(parts.items, seat)),
        conditions=tuple(_condition(each) for each in seen(parts.conditions, seat)),
        veiled=veiled,
        hurt=any(wound.level for wound in parts.wounds),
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
