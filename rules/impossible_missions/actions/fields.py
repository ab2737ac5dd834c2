"""Form fields that several actions share, and the checks on what comes back in them."""

from rules.actions import Inputs, Number, Pick, Situation
from rules.impossible_missions.checks import Check, checks_for, hindrances
from rules.impossible_missions.conditions import AIM
from rules.impossible_missions.house import HouseRules
from rules.impossible_missions.sheet import Sheet
from rules.targets import target_field

GameSituation = Situation[HouseRules]

HARDEST = 6
DIFFICULTY = Pick(
    "difficulty", "Difficulty", tuple((str(n), str(n)) for n in range(HARDEST + 1)), "1"
)
EXTRA_ACTIONS = Number("extra_actions", "Extra actions this turn", 0, 9, 0, rare=True)


class TurnInputs(Inputs):
    extra_actions: int = 0


def actor_checks(
    situation: GameSituation, inputs: TurnInputs, subject: str, *, outside_speciality: bool = False
) -> list[Check]:
    actor, house = situation.actor, situation.house
    modifiers = hindrances(actor, house, EXTRA_ACTIONS.check(inputs.extra_actions))
    sheet = Sheet.read(actor.ratings)
    return checks_for(sheet, house, subject, modifiers, outside_speciality=outside_speciality)


def aimed_target_field(situation: GameSituation, *last: tuple[str, str]) -> Pick:
    aim = situation.actor.condition(AIM)
    return target_field(situation, *last, likely=aim.target if aim else "")
