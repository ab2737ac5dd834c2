from collections.abc import Iterator

from rules.figures import Figure
from rules.forecast.tactics import Arm, Formula, Tactics
from rules.impossible_missions.gear import arms
from rules.impossible_missions.house import HouseRules
from rules.impossible_missions.rows import Rows
from rules.impossible_missions.sheet import Sheet
from rules.impossible_missions.wounds import protection


class Shootout(Tactics[HouseRules]):
    own = ("Shots are at Short range, and an empty gun is reloaded. Nobody aims or dodges.",)
    harm_unit = "wound levels"
    formula = Formula(4.05, (0.47, 0.42, 0.33))

    def arms(self, figure: Figure) -> Iterator[Arm]:
        sheet, rows = Sheet.read(figure.ratings), Rows(figure, self.house).attacks().rows
        for row, (gear, weapon) in zip(rows, arms(figure), strict=True):
            yield Arm(gear.key, float(row.chance or 0), weapon.damage_rating(sheet))

    def traits(self, figure: Figure) -> tuple[float, ...]:
        """The dice to resist damage."""
        strength = Sheet.read(figure.ratings).attributes["STR"]
        return (strength + sum(dice for _, dice in protection(figure)),)
