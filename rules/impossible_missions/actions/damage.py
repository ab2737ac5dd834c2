"""Damage with no roll to hit: a hazard, or a miss that was made a hit. The victim is the actor."""

from rules.actions import Action, Form, Inputs, Number, Pick, Preview, Way, one_way
from rules.effects import Impose
from rules.fate import require_in_play
from rules.figures import Condition
from rules.impossible_missions.actions.common import GameSituation
from rules.impossible_missions.conditions import MOST_SHIFT, ON_FIRE
from rules.impossible_missions.house import HouseRules
from rules.impossible_missions.injury import Blow, injure
from rules.impossible_missions.tables import PRINTED, Hazard
from rules.procedure import Outcome, Procedure
from rules.refusal import Refusal
from rules.working import Headline, Term, result

FIRE, RATING = "fire", "rating"

_SOURCES = {**PRINTED.hazards, RATING: Hazard(name="Damage rating")}
_HEADLINES = {
    "fall": "falls {} feet",
    "car": "is hit by a car at {} mph",
    "crash": "crashes at {} mph",
    FIRE: "is on fire",
    RATING: "takes damage",
}
_AMOUNT = Number("amount", "Feet, mph or rating", 0, 1000)


class DamageInputs(Inputs):
    source: str = RATING
    amount: int | None = None
    # These two are on no form: they come from an attack's offers, with the GM's authority.
    attacker: str = ""
    shift: int = 0


class TakeDamage(Action[HouseRules, DamageInputs]):
    key = "damage"
    inputs = DamageInputs

    def form(self, situation: GameSituation, subject: str) -> Form:
        sources = tuple(
            (key, f"{source.name} ({source.unit})" if source.unit else source.name)
            for key, source in _SOURCES.items()
        )
        fields = (Pick("source", "Source", sources, RATING), _AMOUNT)
        return Form("Take damage", fields, "Fire needs no number, and burns until it is put out.")

    def preview(self, situation: GameSituation, inputs: DamageInputs) -> Preview:
        if inputs.amount is None and inputs.source != FIRE:
            return one_way("Roll damage")
        blow = Blow(situation.actor, _rating(inputs))
        way = Way("Roll damage", terms=(Term(f"Damage rating {blow.rating}"),))
        return Preview((way,), "Wound", blow.spread())

    def run(self, situation: GameSituation, inputs: DamageInputs) -> Procedure:
        require_in_play(situation)
        victim, rating = situation.actor, _rating(inputs)
        if inputs.attacker and situation.by_gm:
            attacker = situation.figure(inputs.attacker, "attacker")
            blow = Blow(victim, rating, attacker, min(max(0, inputs.shift), MOST_SHIFT))
            deed = f"is hit by {attacker.name}"
        else:
            blow = Blow(victim, rating)
            deed = _HEADLINES[inputs.source].format(inputs.amount)
        yield Headline(deed)
        if rating == 0:
            yield result(deed, "Too slight to do any damage")
            return Outcome("No wound")

        effects = yield from injure(blow, situation.house, deed)
        verdict = "Wounded" if effects else "No wound"
        # A later turn's burning is `called`, and must not relight a fire put out meanwhile.
        if inputs.source == FIRE and not inputs.called:
            effects = (Impose(victim.key, Condition(ON_FIRE, "On fire")), *effects)
        return Outcome(verdict, effects)


def _rating(inputs: DamageInputs) -> int:
    if inputs.source not in _SOURCES:
        raise Refusal("Pick the source of the damage.", "source")
    source = _SOURCES[inputs.source]
    return source.rating or _AMOUNT.check(inputs.amount) // source.step
