from dataclasses import replace
from typing import Any

from campaign import limits
from campaign.log.write import Draft, Write
from campaign.reading.audiences import GM, TABLE, narrowest, widest
from characters.actions.effects import impose
from characters.figures import item_from
from characters.models import Character, Item
from rules.effects import Impose
from rules.figures import OWN_WORDS, Condition, Event, gear_named
from rules.game import Game
from rules.refusal import Refusal
from rules.words import fold


def add_item(
    write: Write, character: Character, name: str, description: str = "", gm_note: str = ""
) -> Item:
    gear = gear_named(write.campaign.game.catalogue(), name)
    item = item_from(replace(gear, description=description or gear.description), character)
    item.gm_note = gm_note
    draft = write.entry(
        "item.taken",
        character,
        f"takes {item.name}",
        about=[item.key],
        audience=character.numbers_audience,
        quiet=character.half_made,
    )
    return draft.untold().create(item)


def hand_over(write: Write, item: Item, receiver: Character) -> None:
    item.refresh_from_db()
    giver = item.character
    if item.archived or (write.seat and not giver.kept_by(write.seat)):
        raise Refusal(f"{item.name} is no longer yours to hand over.")
    if receiver == giver:
        raise Refusal(f"{giver.name} already has it.", "to")
    # Each side's players learn only of a character that they can see.
    both = narrowest(giver.audience_of(), receiver.audience_of())
    if both == TABLE:
        subject, headline = giver, f"hands {item.name} to {receiver.name}"
    elif receiver.audience_of() == TABLE:
        subject, headline = receiver, f"gets {item.name}"
    else:
        subject, headline = giver, f"parts with {item.name}"
    audience = narrowest(item.audience, widest(giver.numbers_audience, receiver.numbers_audience))
    draft = write.entry(
        "item.handed", subject, headline, about=[item.key], audience=audience
    ).untold()
    if item.worn:
        draft.set(item, "worn", False)
    if item.audience not in (TABLE, GM):
        draft.set(item, "audience", TABLE)
    draft.set(item, "character", receiver.key)


def add_condition(
    write: Write, character: Character, label: str, penalty: int | None = None, until: str = ""
) -> None:
    """Adds a condition that the game does not define, in the group's own words."""
    draft = write.entry(
        "condition.added", character, f"is now: {label}", audience=character.audience_of()
    )
    name = (OWN_WORDS + fold(label))[: limits.NAME]
    condition = Condition(name, label, penalty or None, until=Event(until) if until else None)
    impose(draft.untold(), character, Impose(character.key, condition))


def follow_catalogue(draft: Draft, before: Game[Any], **signal: Any) -> None:
    """When a house rule changes an item, so do those carried, but for what was set by hand."""
    campaign = draft.write.campaign
    old = {gear.name: gear for gear in before.catalogue()}
    new = {
        gear.name: gear for gear in campaign.game.catalogue() if old.get(gear.name, gear) != gear
    }
    for item in Item.objects.filter(campaign=campaign, archived=False, name__in=new):
        for field in ("description", "weapon", "traits", "capacity", "ammo", "armour"):
            if getattr(item, field) == getattr(old[item.name], field):
                draft.untold().set(item, field, getattr(new[item.name], field))
        if item.capacity is None:
            draft.untold().set(item, "ammo", None)
