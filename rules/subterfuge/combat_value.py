"""What a figure's Combat Value is made of."""

from rules.figures import Figure
from rules.forecast.formula import Formula
from rules.subterfuge import health
from rules.subterfuge.house import HouseRules
from rules.subterfuge.odds import GUNS, success_chance
from rules.subterfuge.sheet import Sheet
from rules.subterfuge.tactics import Shootout

FORMULA = Formula(1.5, (0.5, 0.5, 0.5, 0.5, 0.5))
TYPICAL_STAT = 4


def measures(figure: Figure, house: HouseRules) -> tuple[float, ...]:
    """The best attack's chance and damage, Health left, 1 + armour, and attacks per hit taken."""
    best, defence = Shootout(house).best_arms(figure)[0], Sheet.read(figure.ratings).defence(GUNS)
    exposed = 1 if figure.agent else float(success_chance(TYPICAL_STAT, GUNS, defence))
    return (best.chance, best.damage, health.left(figure), 1 + health.armour(figure), 1 / exposed)
