"""Rolling a skill or attribute: one action to the sheet, three rules beneath it."""

from rules.actions import Action, Form, Preview
from rules.fate import require_in_play
from rules.impossible_missions.actions.attempt import Attempt
from rules.impossible_missions.actions.fields import GameSituation
from rules.impossible_missions.actions.medicine import NO_PATIENT, Treatment
from rules.impossible_missions.actions.quality import Making
from rules.impossible_missions.actions.rating import RollInputs, use_of
from rules.impossible_missions.house import HouseRules
from rules.impossible_missions.tables import QUALITY_USES, Use
from rules.procedure import Procedure


class RollRating(Action[HouseRules, RollInputs]):
    key = "roll"
    inputs = RollInputs
    repeatable = True

    def form(self, situation: GameSituation, subject: str) -> Form:
        return _rule(situation, RollInputs(subject=subject)).form(situation, subject)

    def preview(self, situation: GameSituation, inputs: RollInputs) -> Preview:
        return _rule(situation, inputs).preview(situation, inputs)

    def run(self, situation: GameSituation, inputs: RollInputs) -> Procedure:
        require_in_play(situation)
        return (yield from _rule(situation, inputs).run(situation, inputs))


def _rule(situation: GameSituation, inputs: RollInputs) -> Action[HouseRules, RollInputs]:
    use = use_of(situation, inputs.subject)
    if use in QUALITY_USES:
        return Making()
    if use is Use.MEDICINE and not inputs.called and inputs.patient != NO_PATIENT:
        return Treatment()
    return Attempt()
