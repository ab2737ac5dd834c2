"""Applying a procedure's effects to the characters as they are now."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, partial
from typing import assert_never

from campaign.log.write import Draft
from campaign.models.records import join_path
from campaign.reading.audiences import TABLE
from characters.actions.frozen import Frozen
from characters.creation.records import create_opponents
from characters.figures import item_from, load_parts
from characters.models import Character, Condition, Item, Resource
from characters.places import embroil, rank
from rules import effects as fx
from rules.catalogue import own_value
from rules.counting import counts_of
from rules.figures import Event
from rules.working import Line


def apply_effects(
    draft: Draft, effects: Iterable[fx.Effect], audience: str = TABLE
) -> list[fx.Start]:
    """Whatever is made takes `audience`. Returns the actions that the caller must then start."""
    starts = []
    # Rest heals every location in turn, so each body is loaded only once.
    body_of = cache(partial(_Body, draft))
    for effect in effects:
        match effect:
            case fx.Start():
                starts.append(effect)
            case fx.Tokens():
                draft.add(
                    draft.write.campaign.state, "tokens", effect.amount, whole=effect.amount < 0
                )
            case fx.Summon():
                template = draft.write.campaign.game.making.opponent(effect.opponent)
                for each in create_opponents(draft, template, effect.number, shown=True):
                    for condition in effect.conditions:
                        impose(draft.untold(), each, fx.Impose(each.key, condition))
            case fx.Load() | fx.Refit() | fx.Pass():
                _to_item(draft, effect)
            case fx.Harm() | fx.Mend() | fx.Mark() | fx.Injure():
                body_of(effect.who).suffer(effect)
            case _:
                _to_character(draft, effect, audience)
    return starts


def _to_item(draft: Draft, effect: fx.Load | fx.Refit | fx.Pass) -> None:
    (item,) = load_parts(Item, draft.write.campaign, key=effect.item)
    if isinstance(effect, fx.Load):
        draft.add(item, "ammo", effect.rounds)
    elif isinstance(effect, fx.Refit):
        for field, value in effect.changes.items():
            draft.set(item, field, own_value(field, value, item.row), always=True)
    elif effect.to:
        draft.set(item, "character", effect.to)
    else:
        draft.archive(item)


def _to_character(draft: Draft, effect: fx.Personal, audience: str) -> None:
    who = _character(draft, effect.who)
    match effect:
        case fx.Spend():
            draft.add(who.resources.get(name=effect.pool), "value", -effect.amount, whole=True)
        case fx.Gain():
            draft.add(who.resources.get(name=effect.pool), "value", effect.amount)
        case fx.Rate():
            draft.set(who, join_path("ratings", *effect.path), effect.value, always=True)
        case fx.Adjust():
            draft.add(who, join_path("ratings", *effect.path), effect.amount)
        case fx.Rank():
            rank(draft, who, effect.initiative)
        case fx.Embroil():
            embroil(draft, who, effect.initiative)
        case fx.Give():
            item = item_from(effect.gear, who)
            item.audience = audience
            draft.create(item)
        case fx.Impose(running_down=True):
            _run_down(draft, who, effect)
        case fx.Impose():
            impose(draft.untold() if effect.obvious else draft, who, effect, audience)
        case fx.Lift():
            _lift(draft, who, effect.condition)
        case fx.Befall():
            draft.set(who, "status", effect.status.value, always=True)
        case _:
            assert_never(effect)


class _Body:
    def __init__(self, draft: Draft, key: str) -> None:
        who, game = _character(draft, key), draft.write.campaign.game
        self.draft, self.wounds = draft, {each.location: each for each in who.wounds.all()}
        self.tracks = {each.location: each for each in game.sheet.tracks(who.ratings)}

    def suffer(self, effect: fx.Bodily) -> None:
        if effect.location not in self.tracks:  # it left the game while a question was open
            self.draft.say(Line("That track is no longer in the game, so nothing is marked."))
            return
        if isinstance(effect, fx.Injure):
            self.draft.set(self.wounds[effect.location], "level", effect.level, always=True)
            return
        for location, count in counts_of(effect, self.tracks[effect.location]):
            beside = self.wounds.get(self.tracks[location].beside)
            self.draft.count(self.wounds[location], "level", count, beside.level if beside else 0)


def _character(draft: Draft, key: str) -> Character:
    campaign = draft.write.campaign
    who = Character.objects.get(campaign=campaign, key=key)
    who.campaign = campaign
    return who


def impose(draft: Draft, who: Character, effect: fx.Impose, audience: str = TABLE) -> None:
    new = effect.condition
    _lift(draft.untold(), who, new.name)
    draft.create(
        Condition(
            character=who,
            audience=audience,
            name=new.name,
            label=new.label,
            value=new.value,
            target=new.target,
            until=new.until or "",
        )
    )


def _run_down(draft: Draft, who: Character, effect: fx.Impose) -> None:
    """Shortens a timed condition in place, so that undoing its cause still removes it."""
    for held in who.conditions.filter(name=effect.condition.name, archived=False):
        draft.add(held, "value", (effect.condition.value or 0) - (held.value or 0))


def can_pay(campaign_id: int, cost: fx.Spend) -> bool:
    pools = Resource.objects.filter(campaign_id=campaign_id, character__key=cost.who)
    return pools.filter(name=cost.pool, value__gte=cost.amount).exists()


def shortfall(campaign_id: int, frozen: Frozen, effects: Iterable[fx.Effect]) -> str:
    """Why the rounds or uses that these effects take are no longer there, if they are not.

    It names no item, as an opponent's gear is secret.
    """
    carriers = {g.key: each.key for each in (frozen.actor, *frozen.others) for g in each.gear}
    taken: Counter[str] = Counter()
    for effect in effects:
        if isinstance(effect, fx.Load) and effect.rounds < 0:
            taken[effect.item] -= effect.rounds
    if not taken:
        return ""
    items = Item.objects.filter(campaign_id=campaign_id, key__in=taken)
    for item in items.select_related("character", "campaign__house"):
        if item.archived or item.character.key != carriers.get(item.key):
            return "What it needed is no longer carried."
        if (item.gear.ammo or 0) < taken[item.key]:
            return "No ammunition was left for it." if item.gear.weapon else "The item was used up."
    return ""


def _lift(draft: Draft, who: Character, name: str) -> None:
    for condition in Condition.objects.filter(character=who, name=name, archived=False):
        # One that was only for the round, such as "Has acted", ends without a word.
        (draft.untold() if condition.until == Event.NEW_ROUND else draft).archive(condition)
