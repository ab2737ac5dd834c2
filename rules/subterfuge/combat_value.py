"""What a figure's Combat Value is made of."""

from rules.figures import Figure
from rules.forecast.formula import Formula
from rules.subterfuge import health
from rules.subterfuge.conditions import AGENTS_GO, OPPONENTS_GO
from rules.subterfuge.house import HouseRules
from rules.subterfuge.odds import APPROACHES, SUBTERFUGE, success_chance
from rules.subterfuge.sheet import Sheet
from rules.subterfuge.tactics import Shootout

FORMULA = Formula(1.93, (1.0, 0.66, 0.23, 0.23, 0.5, 0.14))
_USUAL_STAT = 7  # hits 70% of the time, by the better approach


def measures(figure: Figure, house: HouseRules) -> tuple[float, ...]:
    """The best attack's chance and damage, Health left, 1 + armour, initiative and evasion."""
    best = Shootout(house).best_arms(figure)[0]
    initiative = AGENTS_GO if figure.agent else OPPONENTS_GO
    lasting = (health.left(figure), 1 + health.armour(figure))
    return (best.chance, best.damage, *lasting, initiative, _evasion(figure))


def _evasion(figure: Figure) -> float:
    """How many times as many attacks a usual agent needs to hit it as at Normal."""
    sheet = Sheet.read(figure.ratings)
    normal = success_chance(_USUAL_STAT, SUBTERFUGE)
    chances = [success_chance(_USUAL_STAT, SUBTERFUGE, sheet.defence(each)) for each in APPROACHES]
    return float(len(chances) * normal / sum(chances))
