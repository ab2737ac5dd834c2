"""Where a fighter stands in the turn order."""

from campaign.keys import KEY_LENGTH
from campaign.log.write import Draft
from characters.models import Character
from characters.models.characters import Turn

UNRANKED = -1000  # the initiative of someone whose dice are still to be thrown


def place_for(leader: Character, initiative: int) -> float:
    """Ties go to the agents, and among them are settled by their keys, so no two are equal."""
    lot: float = int(leader.key, 36) / 36**KEY_LENGTH
    return -initiative + (0 if leader.agent else 0.5) + lot / 2


def sharing_turn(fighter: Character) -> list[Character]:
    if not fighter.group:
        return [fighter]
    group = Character.objects.filter(campaign_id=fighter.campaign_id, group=fighter.group)
    return list(group.filter(archived=False).exclude(turn="").select_related("player"))


def rank(draft: Draft, leader: Character, initiative: int) -> None:
    for each in sharing_turn(leader):
        draft.set(each, "initiative", initiative, always=True)
        draft.set(each, "place", place_for(leader, initiative), always=True)


def embroil(draft: Draft, who: Character, initiative: int) -> None:
    if draft.write.campaign.state.round and not who.turn:
        draft.untold().set(who, "group", "")
        draft.untold().set(who, "turn", Turn.WAITING.value)
        rank(draft, who, initiative)
