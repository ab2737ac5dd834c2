"""Loading characters whole, and turning them into the values that the rules read."""

from collections.abc import Hashable, Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404

from campaign import limits
from campaign.keys import KEY_LENGTH
from campaign.models import Campaign, Seat
from campaign.reading.audiences import TABLE, admits
from campaign.reading.cache import cached, peek
from characters.models import Character, Condition, Item, Resource, SavedRoll, Wound
from characters.models.parts import GEAR_FIELDS, Part
from rules import figures
from rules.catalogue import own_value
from rules.figures import Event, Figure, Gear, Pool, Status

P = TypeVar("P", bound=Part)

# For a region that reads them whole.
CHARACTERS = (Character, Resource, Wound, Item, Condition, SavedRoll)


@dataclass
class Parts:
    resources: list[Resource] = field(default_factory=list)
    wounds: list[Wound] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)


def load(campaign: Campaign, *conditions: Q, **filters: Any) -> list[Character]:
    """One query. Their parts are read when they are first wanted, for all of them together."""
    found = Character.objects.filter(*conditions, campaign=campaign, **filters)
    characters = list(found.select_related("player"))
    for character in characters:
        character.campaign = campaign
        vars(character)["loaded_with"] = characters
    return characters


def load_parts(model: type[P], campaign: Campaign, **filters: Any) -> list[P]:
    """One query, with all that a change to them needs in order to say who may see it."""
    found = model.objects.filter(campaign=campaign, **filters)
    parts = list(found.select_related("character__player"))
    for part in parts:
        part.campaign = part.character.campaign = campaign
    return parts


def load_named(campaign: Campaign, texts: Iterable[str]) -> list[Character]:
    """Those whose key, or the key of something that they carry, is among these. Only to read."""
    keys = {each for each in texts if len(each) == KEY_LENGTH and each.isalnum()}
    if shared := peek(campaign.version_of(*CHARACTERS), "casts"):
        return [c for c in shared if keys & {c.key, *(item.key for item in parts_of(c).items)}]
    named = Q(key__in=keys)
    if len(keys) > 1:  # the actor's own is always there
        items = Item.objects.filter(campaign=campaign, key__in=keys, archived=False)
        named |= Q(pk__in=items.values("character"))
    return load(campaign, named, archived=False)


def cast(campaign: Campaign) -> list[Character]:
    """Everyone on stage, for showing. They are cached and shared, so never change them."""

    def load_changed() -> list[Character]:
        characters = load(campaign, archived=False)
        keys = {each: ("character", version_of(each)) for each in characters}
        changed = [each for each, key in keys.items() if peek(key) is None]
        for each in characters:
            vars(each)["loaded_with"] = changed if each in changed else [each]
        return [cached(key, partial(_itself, each)) for each, key in keys.items()]

    return cached(campaign.version_of(*CHARACTERS), load_changed, "casts")


def on_stage(seat: Seat, key: str, *, kept: bool) -> Character:
    """One of the `cast` that the seat knows of and, if asked, keeps."""
    found = known_to(seat, (each for each in cast(seat.campaign) if each.key == key))
    if not found:
        raise Http404
    if kept and not found[0].kept_by(seat):
        raise PermissionDenied("That belongs to another seat.")
    return found[0]


def played_by(seat: Seat) -> list[Character]:
    return [each for each in cast(seat.campaign) if each.player_id == seat.pk]


def _itself(character: Character) -> Character:
    return character


def parts_of(character: Character) -> Parts:
    if "parts" not in vars(character):
        batch = {each.pk: each for each in vars(character).get("loaded_with", [character])}
        loaded = {pk: Parts() for pk in batch}
        for model in (Resource, Wound, Item, Condition):
            for part in model.objects.filter(character__in=batch, archived=False):
                part.character = batch[part.character_id]
                part.campaign = character.campaign
                getattr(loaded[part.character_id], f"{model.type_name}s").append(part)
        for pk, each in batch.items():  # only now, as other threads may share these characters
            vars(each)["parts"] = loaded[pk]
    parts: Parts = vars(character)["parts"]
    return parts


def version_of(character: Character) -> Hashable:
    return (character.pk, character.campaign.version_of(character.version_name))


def known_to(seat: Seat, characters: Iterable[Character]) -> list[Character]:
    return [each for each in characters if admits(each.audience_of(), seat)]


def seen(parts: Iterable[Part], seat: Seat | None) -> list[Any]:
    """Their projections or, with no seat, the records themselves."""
    if seat is None:
        return list(parts)
    return [part for part in (each.view(seat) for each in parts) if part]


def _known(parts: Iterable[P], seat: Seat | None) -> list[P]:
    """Quicker than `seen`, where no secret field is read."""
    return [each for each in parts if seat is None or admits(each.audience_of(), seat)]


def figure(character: Character, seat: Seat | None = None, name: str = "") -> Figure:
    """A loaded character as a seat knows it or, with no seat, as it really is."""
    key = ("figure", name, seat and seat.viewer, version_of(character))
    return cached(key, lambda: _figure(character, seat, name))


def _figure(character: Character, seat: Seat | None, name: str) -> Figure:
    # The shared copy of this very version, if there is one, already has its parts.
    character = peek(("character", version_of(character))) or character
    parts = parts_of(character)
    veiled = seat is not None and not admits(character.numbers_audience, seat)
    in_use = {pool.name for pool in character.campaign.game.pools()}
    pools = (each for each in _known(parts.resources, seat) if each.name in in_use)
    known = Figure(
        key=character.key,
        name=name or character.name,
        agent=character.agent,
        status=Status(character.status),
        ratings={} if veiled else deepcopy(character.ratings),
        pools={r.name: Pool(r.value, r.size) for r in pools},
        wounds={w.location: w.level for w in _known(parts.wounds, seat)},
        gear=tuple(item.gear for item in _known(parts.items, seat)),
        conditions=tuple(_condition(each) for each in seen(parts.conditions, seat)),
        concealed=() if seat else tuple(i.key for i in parts.items if i.audience != TABLE),
        veiled=veiled,
        hurt=any(wound.level and wound.track for wound in parts.wounds),
        secret=character.numbers_audience != TABLE,
        played=character.keeper is not None,
        fighting=bool(character.turn),
    )
    game = character.campaign.game
    if not game.sheet.knockouts:
        return known
    return known.but(
        unconscious=figure(character).unconscious if seat else game.sheet.unconscious(known)
    )


def in_action(character: Character) -> bool:
    """Whether a loaded character is not `Figure.out_of_action`. It reads no more than it must."""
    if character.status != Status.ACTIVE:
        return False
    return not (character.campaign.game.sheet.knockouts and figure(character).unconscious)


def item_from(gear: Gear, character: Character) -> Item:
    """It stores only what differs from its row of the catalogue."""
    listings, name = character.campaign.game.sheet.listings, gear.name[: limits.NAME]
    listed_as = listings.listing_for(name)
    row = listings.row(listed_as, name)
    values = {each: own_value(each, getattr(gear, each), row) for each in GEAR_FIELDS}
    del values["key"]
    values |= {"name": name, "listed_as": listed_as}
    if gear.ammo == gear.capacity:
        values["ammo"] = None
    if gear.worn is None or (gear.worn and gear.armour):
        values["worn"] = None
    if gear.worn is None and not gear.armour:  # a bare name, which says nothing of armour
        values["armour"] = None
    return Item(campaign=character.campaign, character=character, audience=TABLE, **values)


def _condition(condition: Condition) -> figures.Condition:
    until = Event(condition.until) if condition.until else None
    return figures.Condition(
        condition.name, condition.label, condition.value, condition.target or "", until
    )
