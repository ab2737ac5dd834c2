"""A technique that prepares a separate roll, and the checks that techniques force on a foe."""

from dataclasses import replace

from rules.actions import Action, Field, Form, Pick, Preview, Several
from rules.dice import Dice
from rules.fate import require_in_play
from rules.procedure import Procedure
from rules.refusal import Refusal
from rules.targets import choices, other_in_play, standing_foes
from rules.top_secret import states as s
from rules.top_secret import techniques as t
from rules.top_secret import turn
from rules.top_secret.body import BRUISE, HEAD, areas
from rules.top_secret.bout import CHOKE, LANDING, SURPRISE, Bout, GameSituation
from rules.top_secret.checks import Check, check_of, make, technique_check
from rules.top_secret.harm import mark
from rules.top_secret.house import HouseRules
from rules.top_secret.inputs import MODIFIER, CheckInputs, FightInputs, graded
from rules.top_secret.preparations import DEEDS, prepare, take_up
from rules.top_secret.sheet import Sheet
from rules.working import Headline, Line

_CONSCIOUS = ("CON", "to stay conscious")
_FOLLOW_UPS = {CHOKE: _CONSCIOUS, LANDING: _CONSCIOUS, SURPRISE: ("INT", "to see it coming")}


class Prepare(Action[HouseRules, FightInputs]):
    key = "prepare"
    inputs = FightInputs

    def form(self, situation: GameSituation, subject: str) -> Form:
        technique = _technique(subject)
        foes = choices(standing_foes(situation))
        fields: tuple[Field, ...] = (MODIFIER,)
        if technique == t.BLINDFIGHTING:
            fields = (replace(MODIFIER, label="Bonus for acute smell or hearing", rare=False),)
        elif technique == t.INSTANT_STAND and foes:
            fields = (Pick("target", "Facing", foes, foes[0][0]), MODIFIER)
        elif technique == t.SURPRISE_ACTION and foes:
            everyone = tuple(key for key, _ in foes)
            near = Several("near", "Within 10 ft, by the GM’s word", foes, everyone)
            fields = (near, Several("watching", "Can see it", foes, everyone, rare=True), MODIFIER)
        return Form(technique.name, fields, f"{technique.purpose}.")

    def preview(self, situation: GameSituation, inputs: FightInputs) -> Preview:
        _require_able(situation, inputs)
        return self._check(situation, inputs).preview()

    def run(self, situation: GameSituation, inputs: FightInputs) -> Procedure:
        require_in_play(situation)
        technique, bout = _technique(inputs.subject), Bout(situation)
        check = self._check(situation, inputs)
        for key in filter(None, (inputs.target, *inputs.near, *inputs.watching)):
            other_in_play(situation, key)
        yield Headline(f"tries {technique.name}")
        if not inputs.ruled:
            yield from _require_able(situation, inputs)
        rolled = yield from make(situation.actor, check, f"for {technique.name}", inputs.ruled)
        grade = rolled.grade
        yield Line(technique.outcome(grade))
        take_up(bout, bout.actor, technique)
        yield from prepare(bout, technique, grade, inputs)
        yield bout.result(DEEDS[technique][not grade.passed], rolled)
        return graded(bout, self.key, inputs, grade)

    def _check(self, situation: GameSituation, inputs: FightInputs) -> Check:
        technique = _technique(inputs.subject)
        return inputs.modified(technique_check(situation.actor, situation.house, technique))


def _require_able(situation: GameSituation, inputs: FightInputs) -> tuple[Line, ...]:
    bar = turn.bar_to_technique(situation.actor, situation.house, _technique(inputs.subject))
    return turn.require(situation, bar)


def _technique(subject: str) -> t.Technique:
    technique = t.TECHNIQUES.get(subject)
    if technique is None or technique not in t.PREPARATIONS:
        raise Refusal("That is not a technique that can be rolled by itself.", "subject")
    return technique


class FollowUp(Action[HouseRules, CheckInputs]):
    key = "follow_up"
    inputs = CheckInputs
    gm_only = True

    def form(self, situation: GameSituation, subject: str) -> Form:
        check, why = self._check(situation, subject)
        return Form(f"{check.rating.name} {why}")

    def preview(self, situation: GameSituation, inputs: CheckInputs) -> Preview:
        check, _ = self._check(situation, inputs.subject)
        return check.preview()

    def run(self, situation: GameSituation, inputs: CheckInputs) -> Procedure:
        bout, who = Bout(situation), situation.actor.key
        check, why = self._check(situation, inputs.subject)
        yield Headline(f"checks {check.rating.name} {why}")
        rolled = yield from make(bout[who], check, f"for {check.rating.name}", inputs.ruled)
        grade = rolled.grade
        figure = yield from bout.refresh("checker", who)
        if not grade.passed and inputs.subject == SURPRISE:
            bout.impose(who, s.SURPRISED)
        elif not grade.passed:
            yield from bout.knock_out(who, Dice(1, 8), who)
            if inputs.subject == LANDING:
                head = areas(figure)[HEAD]
                yield from mark(bout, who, head, head.empty_boxes, BRUISE)
        if inputs.subject == SURPRISE:
            yield bout.result("sees it coming" if grade.passed else "is surprised", rolled)
        else:
            yield bout.result("stays conscious" if grade.passed else "passes out", rolled)
        return graded(bout, self.key, inputs, grade)

    def _check(self, situation: GameSituation, subject: str) -> tuple[Check, str]:
        if subject not in _FOLLOW_UPS:
            raise Refusal("No technique calls for that check.", "subject")
        name, why = _FOLLOW_UPS[subject]
        attributes = Sheet(situation.actor.ratings, situation.house).attributes
        return check_of(situation.actor, next(a for a in attributes if a.name == name)), why
