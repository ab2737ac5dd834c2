"""What a figure's Combat Value is made of."""

from rules.figures import Figure
from rules.forecast.formula import Formula
from rules.top_secret.body import boxes_of
from rules.top_secret.house import HouseRules
from rules.top_secret.sheet import Sheet
from rules.top_secret.tactics import Brawl

FORMULA = Formula(5.9, (0.65, 0.28, 0.56, 0.38))


def measures(figure: Figure, house: HouseRules) -> tuple[float, ...]:
    """The best attack's chance and mean damage, boxes a location, and 1 + the style's level."""
    best, style = Brawl(house).best_arms(figure)[0], Sheet(figure.ratings, house).style()
    return (best.chance, best.damage, boxes_of(figure.ratings), 1 + style.level)
