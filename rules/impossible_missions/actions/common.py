"""What the actions that roll a rating share: their fields, inputs, checks and headline."""

from rules.actions import Field, Form, Inputs, Number, Pick, Secrecy, Situation
from rules.effects import Effect
from rules.impossible_missions.checks import DEFAULT, Check, checks_for, hindrances
from rules.impossible_missions.conditions import AIM, lose_aim
from rules.impossible_missions.house import HouseRules
from rules.impossible_missions.sheet import Sheet
from rules.impossible_missions.tables import PRINTED, Use
from rules.targets import target_field
from rules.working import Headline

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


class RollInputs(TurnInputs):
    difficulty: int = 1
    other: str = ""  # whoever is being persuaded, or is watching
    item: str = ""  # the disguise or document under scrutiny
    outside_speciality: bool = False
    making: str = ""
    detailed_knowledge: bool = False
    patient: str = ""
    first_aid: bool = False
    tested: bool = False  # on no form: a skill that makes something is rolled against a difficulty


def use_of(situation: GameSituation, subject: str) -> Use:
    skill = situation.house.skill(subject)
    return skill.use if skill else Use.PLAIN


def rating_form(situation: GameSituation, subject: str, *fields: Field) -> Form:
    check = actor_checks(situation, RollInputs(), subject)[0]
    described = PRINTED.attributes.get(subject) or situation.house.skill(subject)
    return Form(
        str(check) if check.name == subject else subject,
        (*fields, EXTRA_ACTIONS),
        described.help if described else "",
        Secrecy.BLIND if use_of(situation, subject) is Use.AWARENESS else Secrecy.OPEN,
        ("attributes" if check.name in PRINTED.attributes else "skills", check.name),
    )


def headline(situation: GameSituation, subject: str, check: Check, tail: str = "") -> Headline:
    if not situation.actor.open_sheet:
        rolled = subject  # even the fact of defaulting would give a rating away
    elif check.way == DEFAULT:
        rolled = f"{check} for {subject}"
    else:
        rolled = str(check)
    return Headline(f"rolls {rolled} {tail}".rstrip())


def cost_of_acting(situation: GameSituation, inputs: RollInputs) -> tuple[Effect, ...]:
    """Noticing something, or rolling because the GM asks, is not an action."""
    if inputs.called or use_of(situation, inputs.subject) is Use.AWARENESS:
        return ()
    return lose_aim(situation.actor)
