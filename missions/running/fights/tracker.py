"""The fight as one seat sees it, and the parts of pages that show it."""

from dataclasses import dataclass

from campaign.models import Seat
from campaign.reading.audiences import GM, admits
from campaign.reading.regions import Context, region
from characters.figures import CHARACTERS, cast, known_to, played_by
from missions.running.fights.order import Slot, order_of, whose_turn


@dataclass(frozen=True)
class Mark:
    """One place in the turn order."""

    key: str
    name: str
    initiative: int | None
    done: bool
    hidden: bool
    mine: bool
    out_of_turn: bool


@dataclass(frozen=True)
class Tracker:
    round: int
    where: str
    order: list[Mark]
    now: Mark | None
    next: Mark | None
    several: bool  # the seat plays more than one character, so "Your turn" must say whose


def tracker(seat: Seat) -> Tracker | None:
    state = seat.campaign.state
    if not state.round:
        return None
    characters = cast(seat.campaign)
    order = [slot for slot in order_of(known_to(seat, characters)) if slot.standing]
    now = whose_turn(order)
    following = whose_turn(slot for slot in order if slot != now)
    return Tracker(
        state.round,
        state.fight,
        [_mark(slot, seat) for slot in order],
        _mark(now, seat) if now else None,
        _mark(following, seat) if following else None,
        sum(each.in_play for each in played_by(seat)) > 1,
    )


@region("running/fights/tracker.html#head", reads=CHARACTERS)
@region("running/fights/tracker.html#strip", reads=CHARACTERS)
def fight(seat: Seat) -> Context:
    opponents = [each for each in known_to(seat, cast(seat.campaign)) if not each.agent]
    return {
        "fight": tracker(seat),
        "any_opponents": bool(opponents),
        "any_hidden": any(each.audience == GM for each in opponents),
    }


def _mark(slot: Slot, seat: Seat) -> Mark:
    leader = slot.leader
    return Mark(
        key=leader.key,
        name=slot.name,
        initiative=leader.initiative if admits(leader.numbers_audience, seat) else None,
        done=not slot.due,
        hidden=leader.audience_of() == GM,
        mine=not seat.is_gm and leader.kept_by(seat),
        out_of_turn=seat.is_gm and slot.out_of_turn,
    )
