"""Form fields that several actions share, and the checks on what comes back in them."""

from collections.abc import Iterable

from rules.actions import Inputs, Number, Pick, Situation
from rules.fate import OUT_OF_PLAY
from rules.figures import Figure
from rules.impossible_missions.checks import Check, checks_for, hindrances
from rules.impossible_missions.conditions import AIM
from rules.impossible_missions.house import HouseRules
from rules.impossible_missions.sheet import Sheet
from rules.refusal import Refusal

Scene = Situation[HouseRules]

HARDEST = 6
DIFFICULTY = Pick(
    "difficulty", "Difficulty", tuple((str(n), str(n)) for n in range(HARDEST + 1)), "1"
)
EXTRA_ACTIONS = Number("extra_actions", "Extra actions this turn", 0, 9, 0, rare=True)


class TurnInputs(Inputs):
    extra_actions: int = 0


def within(field: Number, value: int | None) -> int:
    if value is None or not field.low <= value <= field.high:
        raise Refusal(f"{field.label}: give a number from {field.low} to {field.high}.", field.name)
    return value


def actor_checks(
    situation: Scene, inputs: TurnInputs, subject: str, *, outside_speciality: bool = False
) -> list[Check]:
    actor, house = situation.actor, situation.house
    modifiers = hindrances(actor, house, within(EXTRA_ACTIONS, inputs.extra_actions))
    sheet = Sheet.read(actor.ratings)
    return checks_for(sheet, house, subject, modifiers, outside_speciality=outside_speciality)


def choices(figures: Iterable[Figure]) -> tuple[tuple[str, str], ...]:
    return tuple((figure.key, figure.name) for figure in figures)


def in_play(situation: Scene) -> list[Figure]:
    """The others who can be acted against, the opposing side first."""
    standing = (other for other in situation.others if other.status not in OUT_OF_PLAY)
    return sorted(standing, key=lambda other: other.agent == situation.actor.agent)


def other_in_play(situation: Scene, key: str, field: str) -> Figure:
    if key in ("", situation.actor.key):
        raise Refusal(f"Pick the {field}.", field)
    other = situation.figure(key, field)
    if other.status in OUT_OF_PLAY:
        raise Refusal(f"{other.name} is {OUT_OF_PLAY[other.status]}.", field)
    return other


def target_field(situation: Scene, *last: tuple[str, str]) -> Pick:
    actor, targets = situation.actor, in_play(situation)
    aim = actor.condition(AIM)
    likely = [each for each in targets if aim and each.key == aim.target] or [
        each for each in targets if each.agent != actor.agent
    ]
    initial = likely[0].key if len(likely) == 1 else None
    return Pick("target", "Target", (*choices(targets), *last), initial)
