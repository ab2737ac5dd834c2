from collections.abc import Iterator

from rules.classified.gear import arms, damage_factor
from rules.classified.house import HouseRules
from rules.classified.odds import WORST_DEGREE
from rules.classified.rows import attacks
from rules.classified.wounds import worst
from rules.figures import Figure
from rules.forecast.tactics import Arm, Tactics


class Shootout(Tactics[HouseRules]):
    own = (
        "Shots are at short range, and an empty gun is reloaded.",
        "Anyone with a 3rd degree injury is down.",
    )
    harm_unit = "degrees of injury"

    def arms(self, figure: Figure) -> Iterator[Arm]:
        for row, (gear, weapon) in zip(attacks(figure, self.house).rows, arms(figure), strict=True):
            yield Arm(gear.key, float(row.chance or 0), damage_factor(gear, weapon, figure))

    def down(self, figure: Figure) -> bool:
        return super().down(figure) or worst(figure) == WORST_DEGREE
