"""What a figure's Combat Value is made of."""

from rules.figures import Figure
from rules.forecast.formula import Formula
from rules.subterfuge import health
from rules.subterfuge.conditions import AGENTS_GO, OPPONENTS_GO
from rules.subterfuge.house import HouseRules
from rules.subterfuge.tactics import Shootout

FORMULA = Formula(0.59, (0.83, 0.97, 0.45, 0.53, 0.48))


def measures(figure: Figure, house: HouseRules) -> tuple[float, ...]:
    """The best attack's chance and damage, Health left, 1 + armour, and initiative."""
    best = Shootout(house).best_arms(figure)[0]
    initiative = AGENTS_GO if figure.agent else OPPONENTS_GO
    return (best.chance, best.damage, health.left(figure), 1 + health.armour(figure), initiative)
