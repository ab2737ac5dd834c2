"""Rolling a skill: against a difficulty, or in a contest with somebody else's skill."""

from dataclasses import replace

from rules.actions import Action, Field, Form, Number, Pick, Preview
from rules.classified.actions.fields import MODIFIER, GameSituation, SkillInputs, modifier
from rules.classified.checks import (
    USUAL_DIFFICULTY,
    Check,
    Opposition,
    check_for,
    difficulty,
    opposed_by,
    roll_against,
)
from rules.classified.house import HouseRules
from rules.classified.odds import HIGHEST_RATING
from rules.classified.sheet import Rating, Sheet
from rules.fate import require_in_play
from rules.house import row_named
from rules.procedure import Procedure
from rules.refusal import Refusal
from rules.rulings import conclude
from rules.targets import choices, in_play, other_in_play
from rules.working import Headline

_USUAL = tuple((str(each), str(each)) for each in (1, 3, 5, 10, 15, 20))
DIFFICULTY = Pick("difficulty", "Difficulty", _USUAL, str(USUAL_DIFFICULTY))
EXACT = Number("exact", "Exact difficulty", 1, HIGHEST_RATING, rare=True)


class RollInputs(SkillInputs):
    difficulty: int = USUAL_DIFFICULTY
    exact: int | None = None
    other: str = ""  # the opponent in a contest, who takes the place of any difficulty
    opposing: str = ""  # their skill; empty for the usual one


class RollSkill(Action[HouseRules, RollInputs]):
    key = "roll"
    inputs = RollInputs
    repeatable = True

    def form(self, situation: GameSituation, subject: str) -> Form:
        rating = check_for(situation.actor, situation.house, subject).rating
        fields: list[Field] = [DIFFICULTY]
        if others := choices(in_play(situation)):
            skills = tuple((name, name) for name in _skill_names(situation))
            usual = _usual_opposition(situation.house, rating)
            fields += [
                Pick("other", "Or a contest with", (("", "Nobody"), *others), ""),
                Pick("opposing", "Their skill", skills, usual, rare=True),
            ]
        covers = rating.skill.help if rating.skill else ""
        return Form(str(rating), (*fields, EXACT, MODIFIER), covers, rating=("points", rating.name))

    def preview(self, situation: GameSituation, inputs: RollInputs) -> Preview:
        check, against = _contest(situation, inputs)
        return Preview((check.way(against),))

    def run(self, situation: GameSituation, inputs: RollInputs) -> Procedure:
        require_in_play(situation)
        check, against = _contest(situation, inputs)
        actor, name, other = situation.actor, check.rating.name, against.rests_on
        rolled = str(check.rating) if actor.open_sheet else name
        yield Headline(f"rolls {rolled} against {other.name}" if other else f"rolls {rolled}")
        throw = yield from roll_against(actor, check, against, f"for {name}")
        yield throw.told_of(name, other)
        return conclude(situation, throw.passed, check.pool)


def _skill_names(situation: GameSituation) -> list[str]:
    return [each.name for each in Sheet.read(situation.actor.ratings).skills(situation.house)]


def _usual_opposition(house: HouseRules, rating: Rating) -> str:
    usual = row_named(house.all_skills, rating.skill.opposed_by) if rating.skill else None
    return usual.name if usual and not usual.withdrawn else rating.name


def _contest(situation: GameSituation, inputs: RollInputs) -> tuple[Check, Opposition]:
    house = situation.house
    check = check_for(situation.actor, house, inputs.subject, modifier(inputs))
    if inputs.other:
        other = other_in_play(situation, inputs.other, "other")
        skill = inputs.opposing or _usual_opposition(house, check.rating)
        if not row_named(house.all_skills, skill) and skill not in _skill_names(situation):
            raise Refusal("Pick the opposing skill.", "opposing")
        return check, opposed_by(other, house, skill)
    if inputs.exact is not None:
        return check, difficulty(EXACT.check(inputs.exact))
    picked = replace(EXACT, name=DIFFICULTY.name, label=DIFFICULTY.label)
    return check, difficulty(picked.check(inputs.difficulty))
