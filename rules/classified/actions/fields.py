"""Form fields that several actions share, and the checks on what comes back in them."""

from rules.actions import Inputs, Number, Situation
from rules.classified.checks import Modifier
from rules.classified.house import HouseRules
from rules.classified.tables import Location
from rules.refusal import Refusal

GameSituation = Situation[HouseRules]

MODIFIER = Number("modifier", "Modifier to the skill", -19, 19, 0, rare=True)


class SkillInputs(Inputs):
    modifier: int = 0


def modifier(inputs: SkillInputs) -> Modifier:
    return Modifier(MODIFIER.check(inputs.modifier), "modifier")


def picked_location(house: HouseRules, key: str) -> Location:
    for row in house.locations:
        if row.key == key:
            return row
    raise Refusal("Pick the location.", "location")
