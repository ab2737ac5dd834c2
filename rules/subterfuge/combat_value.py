"""What a figure's Combat Value is made of."""

from rules.figures import Figure
from rules.forecast.formula import Formula
from rules.subterfuge import health
from rules.subterfuge.gear import arms
from rules.subterfuge.house import HouseRules
from rules.subterfuge.odds import success_chance
from rules.subterfuge.sheet import Sheet

FORMULA = Formula(1.5, (0.5, 0.5, 0.5, 0.5))


def measures(figure: Figure, house: HouseRules) -> tuple[float, ...]:
    """The chance to hit, the best damage, Health left, and 1 + armour."""
    sheet = Sheet.read(figure.ratings)
    chance = float(success_chance(sheet.stat, sheet.approaches[0])) if figure.agent else 1
    damage = max(weapon.damage for _, weapon in arms(figure, house))
    return (chance, damage, health.left(figure), 1 + health.armour(figure))
