"""A check of a skill or an attribute."""

from rules import mission_points
from rules.actions import Action, Form, Pick, Preview
from rules.fate import require_in_play
from rules.procedure import Offer, Outcome, Procedure
from rules.refusal import Refusal
from rules.top_secret.bout import GameSituation
from rules.top_secret.checks import HALF, QUARTER, Check, check_of, make
from rules.top_secret.grades import Grade
from rules.top_secret.house import HouseRules
from rules.top_secret.inputs import MODIFIER, CheckInputs
from rules.top_secret.results import results
from rules.top_secret.sheet import Sheet
from rules.working import Headline

_DIVISORS = {"full": 1, "half": HALF, "quarter": QUARTER}
SHARE = Pick("share", "At", tuple((each, each.capitalize()) for each in _DIVISORS), "full")


class RollInputs(CheckInputs):
    share: str = "full"


class RollCheck(Action[HouseRules, RollInputs]):
    key = "roll"
    inputs = RollInputs
    repeatable = True

    def form(self, situation: GameSituation, subject: str) -> Form:
        rating = _check(situation, RollInputs(subject=subject)).rating
        return Form(str(rating), (SHARE, MODIFIER), rating=rating.path)

    def preview(self, situation: GameSituation, inputs: RollInputs) -> Preview:
        check = _check(situation, inputs)
        return check.preview(f"Roll {check.rating}")

    def run(self, situation: GameSituation, inputs: RollInputs) -> Procedure:
        require_in_play(situation)
        actor, check = situation.actor, _check(situation, inputs)
        yield Headline(f"rolls {check.rating.name if actor.secret else check.rating}")
        rolled = yield from make(actor, check, f"for {check.rating.name}")
        grade = rolled.grade
        deed = "passes" if grade.passed else "fails"
        yield from results(f"{deed} {check.rating.name}", check=rolled)
        spends = mission_points.instead_of_failing(situation, check.rating.pool, "Success")
        overrules = tuple(
            Offer(f"Make it a {each.label}", each.label, gm_only=True, passed=each.passed)
            for each in Grade
            if each != grade
        )
        offers = overrules if grade.passed else spends + overrules
        return Outcome(grade.label, offers=offers, passed=grade.passed)


def _check(situation: GameSituation, inputs: RollInputs) -> Check:
    actor = situation.actor
    rating = Sheet(actor.ratings, situation.house).rating(inputs.subject)
    if rating is None:
        raise Refusal(f"{actor.name} has no such skill.", "subject")
    if inputs.share not in _DIVISORS:
        raise Refusal("A check is at full, half or quarter.", "share")
    return inputs.modified(check_of(actor, rating).cut(_DIVISORS[inputs.share], "a hard task"))
