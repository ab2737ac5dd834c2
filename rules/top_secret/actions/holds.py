"""The later turns of a hold. The subject of each action is whoever is at its other end."""

from rules.actions import Action, Form, Preview
from rules.fate import require_in_play
from rules.procedure import Outcome, Procedure
from rules.refusal import Refusal
from rules.targets import other_in_play
from rules.top_secret import states as s
from rules.top_secret import turn
from rules.top_secret.actions.attack import HARM
from rules.top_secret.body import LOCATIONS
from rules.top_secret.bout import Bout, GameSituation
from rules.top_secret.checks import Check, escape_check, fighting_check, make
from rules.top_secret.house import HouseRules
from rules.top_secret.inputs import MODIFIER, CheckInputs, FightInputs, graded, luck
from rules.top_secret.strikes import squeeze
from rules.working import Headline


class Squeeze(Action[HouseRules, FightInputs]):
    key = "squeeze"
    inputs = FightInputs
    fixed_form = Form(
        "Tighten the hold", (HARM, MODIFIER), "1d4 bruises or 1 wound, with no defence."
    )

    def preview(self, situation: GameSituation, inputs: FightInputs) -> Preview:
        return self._check(situation, inputs).preview()

    def run(self, situation: GameSituation, inputs: FightInputs) -> Procedure:
        require_in_play(situation)
        actor, bout, check = situation.actor, Bout(situation), self._check(situation, inputs)
        foe = other_in_play(situation, inputs.subject, "subject")
        yield Headline(f"tightens the hold on {foe.name}")
        if not inputs.ruled:
            yield from turn.require(situation, turn.bar_to_attacking(actor))
        rolled = yield from make(actor, check, "for the hold", inputs.ruled)
        grade = rolled.grade
        bout.impose(actor.key, s.ATTACKED)
        offers = luck(bout, foe.key, tuple(bout.effects)) if grade.passed else ()
        if grade.passed:
            yield from squeeze(bout, foe.key, LOCATIONS[actor.value_of(s.GRIP.name)], inputs.harm)
        deed = "tightens" if grade.passed else "fails to tighten"
        yield bout.result(f"{deed} the hold on {foe.name}", rolled)
        return graded(bout, self.key, inputs, grade, *offers)

    def _check(self, situation: GameSituation, inputs: FightInputs) -> Check:
        actor = situation.actor
        holds = inputs.subject and s.partner(actor, s.HOLDING) == inputs.subject
        if not (inputs.ruled or holds):
            raise Refusal(f"{actor.name} has no such hold.")
        return inputs.modified(fighting_check(actor, situation.house, None))


class Escape(Action[HouseRules, CheckInputs]):
    key = "escape"
    inputs = CheckInputs
    fixed_form = Form("Escape the hold", (MODIFIER,), "Takes the turn’s action.")

    def preview(self, situation: GameSituation, inputs: CheckInputs) -> Preview:
        return self._check(situation, inputs).preview()

    def run(self, situation: GameSituation, inputs: CheckInputs) -> Procedure:
        require_in_play(situation)
        actor, bout, check = situation.actor, Bout(situation), self._check(situation, inputs)
        yield Headline("tries to escape a hold")
        if not inputs.ruled:
            yield from turn.require(situation, turn.bar_to_acting(actor))
        holder = next((o for o in situation.others if o.key == s.partner(actor, s.HELD)), None)
        if holder and not s.has(holder, s.HOLDING):  # the GM has ended that half by hand
            bout.tell(f"{holder.name} is no longer holding on")
            yield bout.result("slips free")
            bout.break_free(actor.key)
            return Outcome("Free", tuple(bout.effects))
        rolled = yield from make(actor, check, "to escape", inputs.ruled)
        grade = rolled.grade
        deed = "breaks free" if grade.passed else "fails to break free"
        yield bout.result(f"{deed} of {holder.name}" if holder else deed, rolled)
        bout.impose(actor.key, s.ATTACKED)
        if grade.passed:
            bout.break_free(actor.key)
        return graded(bout, self.key, inputs, grade)

    def _check(self, situation: GameSituation, inputs: CheckInputs) -> Check:
        actor, house = situation.actor, situation.house
        if not (inputs.ruled or s.has(actor, s.HELD)):
            raise Refusal(f"{actor.name} is not held.")
        return inputs.modified(escape_check(actor, house))
