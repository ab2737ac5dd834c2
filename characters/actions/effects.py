"""Applying a procedure's effects to the characters as they are now."""

from collections.abc import Iterable
from typing import assert_never

from campaign.audiences import TABLE
from campaign.log.write import Draft
from characters.figures import item_from
from characters.models import Character, Condition, Item, Resource, Wound
from characters.places import rank
from rules.effects import Befall, Effect, Give, Harm, Impose, Injure, Lift, Load, Rank, Spend, Start


def apply_effects(draft: Draft, effects: Iterable[Effect], audience: str = TABLE) -> list[Start]:
    """Whatever is made takes `audience`. Returns the actions that the caller must then start."""
    campaign = draft.write.campaign
    starts = []
    for effect in effects:
        if isinstance(effect, Load):
            draft.add(Item.objects.get(campaign=campaign, key=effect.item), "ammo", effect.rounds)
            continue
        who = Character.objects.get(campaign=campaign, key=effect.who)
        who.campaign = campaign
        match effect:
            case Spend():
                pool = Resource.objects.get(character=who, name=effect.pool)
                draft.add(pool, "value", -effect.amount, whole=True)
            case Harm():
                wound = Wound.objects.get(character=who, location=effect.location)
                draft.add(wound, "level", effect.levels)
            case Injure():
                wound = Wound.objects.get(character=who, location=effect.location)
                draft.set(wound, "level", effect.level, always=True)
            case Rank():
                rank(draft, who, effect.initiative)
            case Give():
                item = item_from(effect.gear, who)
                item.audience = audience
                draft.create(item)
            case Impose():
                impose(draft, who, effect, audience)
            case Lift():
                _lift(draft, who, effect.condition)
            case Befall():
                draft.set(who, "status", effect.status.value)
            case Start():
                starts.append(effect)
            case _:
                assert_never(effect)
    return starts


def impose(draft: Draft, who: Character, effect: Impose, audience: str = TABLE) -> None:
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


def can_pay(campaign_id: int, cost: Spend) -> bool:
    pools = Resource.objects.filter(campaign_id=campaign_id, character__key=cost.who)
    return pools.filter(name=cost.pool, value__gte=cost.amount).exists()


def _lift(draft: Draft, who: Character, name: str) -> None:
    for condition in Condition.objects.filter(character=who, name=name, archived=False):
        draft.archive(condition)
