"""The fight as one seat sees it, and the parts of pages that show it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from campaign.audiences import GM, admits, widest
from campaign.live.regions import Region, Touch
from campaign.models import Campaign, Scene, Seat
from characters.figures import known_to
from characters.models import Character
from missions.fights.order import Slot, order_of, whose_turn

_SHOWN = ("round", "fight", "turn", "place", "status", "name", "player", "audience", "archived")


@dataclass(frozen=True)
class Mark:
    """One place in the turn order."""

    key: str
    name: str
    initiative: int | None
    done: bool
    hidden: bool
    mine: bool


@dataclass(frozen=True)
class Tracker:
    round: int
    where: str
    order: list[Mark]
    now: Mark | None
    next: Mark | None


def tracker(seat: Seat, characters: list[Character] | None = None) -> Tracker | None:
    """A page that has already loaded the characters passes them, and saves the query."""
    scene = seat.campaign.scene
    if not scene.round:
        return None
    if characters is None:
        characters = list(Character.on_stage(seat.campaign_id).exclude(turn=""))
    order = [slot for slot in order_of(known_to(seat, characters)) if slot.leader.in_play]
    now = whose_turn(order)
    following = whose_turn(slot for slot in order if slot != now)
    return Tracker(
        scene.round,
        scene.fight,
        [_mark(slot, seat) for slot in order],
        _mark(now, seat) if now else None,
        _mark(following, seat) if following else None,
    )


def fight_context(seat: Seat, characters: list[Character]) -> dict[str, Any]:
    opponents = [each for each in known_to(seat, characters) if not each.agent]
    return {
        "fight": tracker(seat, characters),
        "any_opponents": bool(opponents),
        "any_hidden": any(each.audience == GM for each in opponents),
    }


def fight_regions(campaign: Campaign, touches: list[Touch]) -> Iterator[Region]:
    shown = [touch for touch in touches if touch.path in _SHOWN]
    cast_changed = any(
        isinstance(t.thing, Scene) or t.path in ("archived", "audience") for t in shown
    )
    if cast_changed or (shown and campaign.scene.round):
        characters = list(Character.on_stage(campaign.pk))
        yield Region(
            "fights/tracker.html",
            widest(*(touch.audience for touch in shown)),
            lambda seat: fight_context(seat, characters),
            tuple({each.keepers for each in characters}),
        )


def _mark(slot: Slot, seat: Seat) -> Mark:
    leader = slot.leader
    return Mark(
        key=leader.key,
        name=slot.name,
        initiative=leader.initiative if admits(leader.numbers_audience, seat) else None,
        done=not slot.due,
        hidden=slot.audience == GM,
        mine=not seat.is_gm and leader.kept_by(seat),
    )
