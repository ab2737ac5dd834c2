"""A hit with no roll to hit: a hazard, or a miss that was made a hit. The victim is the actor."""

from rules.actions import Action, Form, Inputs, Pick, Preview, Way
from rules.classified.actions.fields import GameSituation, picked_location
from rules.classified.house import HouseRules
from rules.classified.injury import Blow, injure
from rules.classified.tables import HIGHEST_DF, LOCATIONS
from rules.fate import require_in_play
from rules.procedure import Outcome, Procedure
from rules.refusal import Refusal
from rules.working import Headline, Term

USUAL_DF = 3

_FACTORS = tuple((str(df), str(df)) for df in range(1, HIGHEST_DF + 1))
_FIELDS = (
    Pick("df", "Damage Factor", _FACTORS, str(USUAL_DF)),
    Pick("location", "Location", (("", "Roll for it"), *LOCATIONS.items()), ""),
)


class HitInputs(Inputs):
    df: int = USUAL_DF
    location: str = ""
    attacker: str = ""  # on no form: it comes from an attack's offers, with the GM's authority


class TakeHit(Action[HouseRules, HitInputs]):
    key = "damage"
    inputs = HitInputs
    fixed_form = Form("Take a hit", _FIELDS, "A punch is 1, a pistol 3 and the heaviest shotgun 5.")

    def preview(self, situation: GameSituation, inputs: HitInputs) -> Preview:
        blow, house = _blow(situation, inputs), situation.house
        way = Way("Take the hit", terms=(Term(f"Damage Factor {blow.df}"),))
        return Preview(
            (way,), "Injury, before Cool" if house.cool else "Injury", blow.spread(house)
        )

    def run(self, situation: GameSituation, inputs: HitInputs) -> Procedure:
        require_in_play(situation)
        blow = _blow(situation, inputs)
        deed = f"is hit by {blow.attacker.name}" if blow.attacker else "takes a hit"
        yield Headline(deed)
        effects = yield from injure(blow, situation.house, deed)
        return Outcome("Injured" if effects else "No injury", effects)


def _blow(situation: GameSituation, inputs: HitInputs) -> Blow:
    if not 1 <= inputs.df <= HIGHEST_DF:
        raise Refusal(f"A Damage Factor is from 1 to {HIGHEST_DF}.", "df")
    attacked = inputs.attacker and situation.by_gm
    attacker = situation.figure(inputs.attacker, "attacker") if attacked else None
    location = picked_location(situation.house, inputs.location) if inputs.location else None
    return Blow(situation.actor, inputs.df, attacker, location)
