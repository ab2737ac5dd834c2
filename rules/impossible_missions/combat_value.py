"""What a figure's Combat Value is made of."""

from rules.figures import Figure
from rules.forecast.formula import Formula
from rules.impossible_missions.gear import arms
from rules.impossible_missions.house import HouseRules
from rules.impossible_missions.rows import Rows
from rules.impossible_missions.sheet import Sheet
from rules.impossible_missions.wounds import FATAL, level_of, protection

FORMULA = Formula(2.0, (0.5, 0.5, 0.5, 0.5))


def best_attack(figure: Figure, house: HouseRules) -> tuple[float, int]:
    sheet = Sheet.read(figure.ratings)
    rows = zip(Rows(figure, house).attacks().rows, arms(figure), strict=True)
    attacks = ((float(row.chance or 0), weapon.damage_rating(sheet)) for row, (_, weapon) in rows)
    return max(attacks, key=lambda attack: attack[0] * attack[1])


def measures(figure: Figure, house: HouseRules) -> tuple[float, ...]:
    """The best attack's chance and damage rating, the dice to resist, and the share unhurt."""
    strength = Sheet.read(figure.ratings).attributes["STR"]
    resist = strength + sum(dice for _, dice in protection(figure))
    return (*best_attack(figure, house), resist, 1 - level_of(figure) / FATAL)
