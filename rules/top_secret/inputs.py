"""What the game's forms ask for, and the offers that replace a check's result."""

from collections.abc import Mapping
from typing import Any, Literal

from rules import mission_points
from rules.actions import Inputs, Number
from rules.effects import Effect, Impose, Lift, Load, Spend, Start
from rules.procedure import Offer, Outcome
from rules.sheets import PoolRule
from rules.top_secret.bout import Bout, GameSituation
from rules.top_secret.checks import Check
from rules.top_secret.grades import Grade

LUCK = PoolRule("luck", "Luck", secret=True)
MODIFIER = Number("modifier", "Modifier", -99, 99, rare=True)


class CheckInputs(Inputs):
    modifier: int = 0
    ruled: Grade | None = None  # on no form: an offer plays the action again with this result

    def modified(self, check: Check) -> Check:
        return check.plus(MODIFIER.check(self.modifier), "modifier")


class FightInputs(CheckInputs):
    target: str = ""
    weapon: str = ""
    location: str = ""
    bump: Literal["stay", "ask", "head"] = "stay"
    harm: Literal["bruise", "wound"] = "bruise"
    knock_out: bool = False
    hard: bool = False
    near: tuple[str, ...] = ()
    watching: tuple[str, ...] = ()
    # On no form: what a replay keeps of the first playing.
    roll: int | None = None
    fired: bool = False  # its round is still spent
    defence: str = ""
    defence_ruled: Grade | None = None


def replayed(inputs: CheckInputs, **changes: Any) -> dict[str, Any]:
    """The inputs with which an offer plays the action again."""
    return inputs.model_dump(mode="json", exclude_unset=True) | {"called": True} | changes


def graded(bout: Bout, action: str, inputs: CheckInputs, grade: Grade, *first: Offer) -> Outcome:
    """How an action ends whose verdict is its check's grade."""
    offers = first + replacements(bout, action, inputs, grade, {})
    return Outcome(grade.label, tuple(bout.effects), offers, passed=grade.passed)


def replacements(
    bout: Bout, action: str, inputs: CheckInputs, result: Grade, verdicts: Mapping[Grade, str]
) -> tuple[Offer, ...]:
    """The GM's three other outcomes, after any Mission Point that can buy a success."""
    situation, again = bout.situation, replayed(inputs)

    def instead(grade: Grade, **more: Any) -> Start:
        return Start(bout.actor, action, {**again, **more, "ruled": grade.value})

    def verdict(grade: Grade) -> str:
        return verdicts.get(grade, grade.label)

    overrules = tuple(
        Offer(
            f"Make it a {each.label}",
            verdict(each),
            (instead(each),),
            gm_only=True,
            undoes=True,
            passed=each.passed,
        )
        for each in Grade
        if each != result
    )
    marks = [each for each in bout.effects if isinstance(each, Impose | Lift)]
    shots = [each for each in bout.effects if isinstance(each, Load)]
    if result.passed or len(marks + shots) < len(bout.effects):  # a point never takes back damage
        return overrules
    success = instead(Grade.SUCCESS, **({"fired": True} if shots else {}))
    effects = (*(_reverse(situation, each) for each in marks), success)
    spends = mission_points.instead_of_failing(situation, "tech", verdict(Grade.SUCCESS), effects)
    return (*spends, *overrules)


def luck(bout: Bout, who: str, kept: tuple[Effect, ...] = ()) -> tuple[Offer, ...]:
    """The table is told only that the GM overruled the hit."""
    if not bout[who].points(LUCK.name):
        return ()
    label, effects = f"Spend 1 of {bout[who].name}’s Luck", (Spend(who, LUCK.name, 1), *kept)
    return (Offer(label, "No harm done", effects, gm_only=True, undoes=True),)


def _reverse(situation: GameSituation, effect: Impose | Lift) -> Effect:
    name = effect.condition.name if isinstance(effect, Impose) else effect.condition
    figures = (situation.actor, *situation.others)
    had = next((each.condition(name) for each in figures if each.key == effect.who), None)
    return Impose(effect.who, had) if had else Lift(effect.who, name)
