"""What a figure's Combat Value is made of."""

from rules.classified import rows
from rules.classified.gear import arms, best_armour, damage_factor
from rules.classified.house import HouseRules
from rules.classified.sheet import Sheet
from rules.figures import Figure
from rules.forecast.formula import Formula

FORMULA = Formula(3.0, (0.5, 0.5, 0.5, 0.5))


def measures(figure: Figure, house: HouseRules) -> tuple[float, ...]:
    """The best attack's chance and Damage Factor, Toughness, and 1 + armour."""
    armed = zip(rows.attacks(figure, house).rows, arms(figure), strict=True)
    attacks = ((float(row.chance or 0), damage_factor(*arm, figure)) for row, arm in armed)
    best, armour = max(attacks, key=lambda attack: attack[0] * attack[1]), best_armour(figure)
    return (*best, Sheet.read(figure.ratings).toughness, 1 + (armour.armour if armour else 0))
