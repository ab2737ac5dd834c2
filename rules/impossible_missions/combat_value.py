"""What a figure's Combat Value is made of."""

from rules.figures import Figure
from rules.forecast.formula import Formula
from rules.impossible_missions.house import HouseRules
from rules.impossible_missions.sheet import Sheet
from rules.impossible_missions.tactics import Shootout
from rules.impossible_missions.wounds import protection

FORMULA = Formula(4.05, (0.47, 0.42, 0.33))


def measures(figure: Figure, house: HouseRules) -> tuple[float, ...]:
    """The best attack's chance and damage rating, and the dice to resist damage."""
    best = Shootout(house).best_arms(figure)[0]
    strength = Sheet.read(figure.ratings).attributes["STR"]
    return (best.chance, best.damage, strength + sum(dice for _, dice in protection(figure)))
