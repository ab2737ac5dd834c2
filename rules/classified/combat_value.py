"""What a figure's Combat Value is made of."""

from rules.classified.house import HouseRules
from rules.classified.sheet import Sheet
from rules.classified.tactics import Shootout
from rules.cool import COOL
from rules.figures import Figure
from rules.forecast.formula import Formula

FORMULA = Formula(8.97, (1.41, 0.5, 0.25, 0.1, 0.11))


def measures(figure: Figure, house: HouseRules) -> tuple[float, ...]:
    """The best attack's chance and Damage Factor, Toughness, 1 + armour, and 1 + Cool."""
    best, worn = Shootout(house).best_arms(figure)[0], figure.best_armour
    toughness, armour = Sheet.read(figure.ratings).toughness, worn.armour if worn else 0
    return (best.chance, best.damage, toughness, 1 + armour, 1 + figure.points(COOL))
