"""Disguise, Mimicry and Forgery: the result is the Quality of what is made."""

from rules.actions import Action, Field, Flag, Form, Preview, Text
from rules.effects import Give
from rules.figures import Gear
from rules.impossible_missions.actions.common import (
    GameSituation,
    RollInputs,
    actor_checks,
    cost_of_acting,
    headline,
    rating_form,
    use_of,
)
from rules.impossible_missions.checks import choose, preview_results, roll_for_result
from rules.impossible_missions.house import HouseRules
from rules.impossible_missions.tables import Use
from rules.procedure import Outcome, Procedure
from rules.working import Term, result

_LONGEST_NAME = 120


class Making(Action[HouseRules, RollInputs]):
    def form(self, situation: GameSituation, subject: str) -> Form:
        fields: tuple[Field, ...] = (Text("making", "What is forged"),)
        if use_of(situation, subject) is Use.LIKENESS:
            fields = (
                Text("making", "Who is copied"),
                Flag("detailed_knowledge", "Detailed knowledge of them (+1)"),
            )
        return rating_form(situation, subject, *fields)

    def preview(self, situation: GameSituation, inputs: RollInputs) -> Preview:
        checks = actor_checks(situation, inputs, inputs.subject)
        return preview_results(checks, "Quality", "Quality", *_knowledge(situation, inputs))

    def run(self, situation: GameSituation, inputs: RollInputs) -> Procedure:
        actor, skill = situation.actor, inputs.subject
        check = choose(actor_checks(situation, inputs, skill), inputs.way)
        bonus, terms = _knowledge(situation, inputs)
        yield headline(situation, skill, check)
        quality = bonus + (yield from roll_for_result(actor, check, f"for {skill}", more=terms))
        making = inputs.making.strip()
        yield result(f"uses {skill}")
        upshot = f"Quality {quality}: {making}" if making else f"Quality {quality}"
        yield result(f"uses {skill}", upshot, about=(actor.key,))

        effects = cost_of_acting(situation, inputs)
        if not inputs.called:
            made = Gear(
                f"{skill}: {making}"[:_LONGEST_NAME] if making else skill,
                "Seeing through it takes an Awareness roll against its Quality.",
                quality=quality,
                worn=True if skill == "Disguise" else None,
            )
            effects += (Give(actor.key, made),)
        return Outcome(f"Quality {quality}" if actor.open_sheet else "Done", effects)


def _knowledge(situation: GameSituation, inputs: RollInputs) -> tuple[int, tuple[Term, ...]]:
    if inputs.detailed_knowledge and use_of(situation, inputs.subject) is Use.LIKENESS:
        return 1, (Term("+ 1 detailed knowledge"),)
    return 0, ()
