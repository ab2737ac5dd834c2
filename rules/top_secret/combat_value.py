"""What a figure's Combat Value is made of."""

from rules.figures import Figure
from rules.forecast.formula import Formula
from rules.top_secret.body import boxes_of
from rules.top_secret.checks import attack_check
from rules.top_secret.gear import BARE_HANDS, to_hand, weapon_of
from rules.top_secret.house import HouseRules

FORMULA = Formula(3.0, (0.5, 0.5, 0.5))


def measures(figure: Figure, house: HouseRules) -> tuple[float, ...]:
    """The best attack's chance and mean damage, and the boxes at each location."""
    attacks = []
    for gear in (*to_hand(figure), BARE_HANDS):
        chance, weapon = float(attack_check(figure, house, None, gear).chance), weapon_of(gear)
        attacks.append((chance, (weapon.die + 1) / 2 if weapon else chance * 5))
    return (*max(attacks, key=lambda attack: attack[0] * attack[1]), boxes_of(figure.ratings))
