from collections.abc import Iterator

from rules.classified.gear import arms, damage_factor
from rules.classified.house import HouseRules
from rules.classified.odds import WORST_DEGREE
from rules.classified.rows import attacks
from rules.classified.sheet import Sheet
from rules.classified.wounds import worst
from rules.cool import COOL
from rules.figures import Figure
from rules.forecast.tactics import Arm, Formula, Tactics


class Shootout(Tactics[HouseRules]):
    own = (
        "Shots are at short range, and an empty gun is reloaded.",
        "Anyone with a 3rd degree injury is down.",
    )
    harm_unit = "degrees of injury"
    formula = Formula(8.97, (1.41, 0.5, 0.25, 0.1, 0.11))

    def arms(self, figure: Figure) -> Iterator[Arm]:
        for row, (gear, weapon) in zip(attacks(figure, self.house).rows, arms(figure), strict=True):
            yield Arm(gear.key, float(row.chance or 0), damage_factor(gear, weapon, figure))

    def down(self, figure: Figure) -> bool:
        return super().down(figure) or worst(figure) == WORST_DEGREE

    def traits(self, figure: Figure) -> tuple[float, ...]:
        """Toughness, 1 + armour, and 1 + Cool."""
        worn = figure.best_armour
        armour = worn.armour if worn else 0
        return (Sheet.read(figure.ratings).toughness, 1 + armour, 1 + figure.points(COOL))
