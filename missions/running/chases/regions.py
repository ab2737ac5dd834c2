"""The chase under way. Every seat sees the same gap."""

from dataclasses import dataclass
from fractions import Fraction

from campaign.models import Campaign, Seat
from campaign.reading.cache import cached
from campaign.reading.regions import Context, region
from characters.actions.named import chance_of
from characters.actions.questions import open_questions
from characters.figures import CHARACTERS, cast
from characters.models import Character, OpenQuestion
from characters.team import on_the_team, why_left_out
from missions.models import Chase, Leg
from missions.running.chases.rolls import roll_inputs, roll_label
from rules.chases import Gap


@dataclass(frozen=True)
class ChaseView:
    key: str
    name: str
    gap: Gap
    roll: str  # as in "Drive, Difficulty 2"
    inputs: tuple[tuple[str, object], ...]


@dataclass(frozen=True)
class Roller:
    key: str
    name: str
    chance: Fraction | None
    busy: bool  # with an open question


@region("running/chases/panel.html", reads=(Chase, Leg))
@region("running/chases/strip.html", reads=(Chase, Leg))
def chase(seat: Seat) -> Context:
    return {"chase": _under_way(seat.campaign)}


@region("running/chases/rollers.html", reads=(Chase, Leg, OpenQuestion, *CHARACTERS))
def rollers(seat: Seat) -> Context:
    """The GM's buttons that ask for the roll, each with that agent's odds."""
    campaign = seat.campaign
    if (shown := _under_way(campaign)) is None:
        return {}
    inputs = dict(shown.inputs)
    busy = {each.actor_id for each in open_questions(campaign.pk)}

    def roller(agent: Character) -> Roller:
        return Roller(agent.key, agent.name, chance_of(seat, agent, inputs), agent.pk in busy)

    team = (each for each in cast(campaign) if on_the_team(each) and not why_left_out(each))
    return {"chase": shown, "rollers": [roller(each) for each in team if "subject" in inputs]}


def _under_way(campaign: Campaign) -> ChaseView | None:
    def load() -> tuple[ChaseView, ...]:
        game = campaign.game
        return tuple(
            ChaseView(
                each.key,
                each.name,
                each.gap(),
                roll_label(game, each.roll),
                tuple(roll_inputs(game, each.roll).items()),
            )
            for each in Chase.under_way(campaign)
        )

    return next(iter(cached(("chase", campaign.version_of(Chase, Leg)), load)), None)
