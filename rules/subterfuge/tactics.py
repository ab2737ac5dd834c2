from collections.abc import Iterator, Sequence

from rules.figures import Figure
from rules.forecast.tactics import Arm, Formula, Move, Tactics
from rules.subterfuge import health
from rules.subterfuge.conditions import (
    ACTIONS_A_TURN,
    AGENTS_GO,
    KNOCKED_OUT,
    OPPONENTS_GO,
    RESTRAINED,
    held_by,
)
from rules.subterfuge.gear import arms, carried_arms
from rules.subterfuge.house import HouseRules
from rules.subterfuge.odds import APPROACHES, SUBTERFUGE, success_chance
from rules.subterfuge.sheet import Sheet

_USUAL_STAT = 7  # hits 70% of the time, by the better approach


class Shootout(Tactics[HouseRules]):
    own = (
        "Both actions are attacks on one target, by the better approach. Nobody dodges, helps or "
        "activates a skill.",
        "An opponent with no weapon, such as a Civilian, attacks nobody and is left alone.",
    )
    harm_unit = "Health"
    formula = Formula(1.93, (1.0, 0.66, 0.23, 0.23, 0.5, 0.14))
    actions_a_turn = ACTIONS_A_TURN

    def arms(self, figure: Figure) -> Iterator[Arm]:
        if not (figure.agent or carried_arms(figure)):
            return
        sheet = Sheet.read(figure.ratings)
        chance = float(success_chance(sheet.stat, sheet.approaches[0])) if figure.agent else 1
        for gear, weapon in arms(figure, self.house):
            if gear.ammo != 0 and not weapon.spoiled:
                yield Arm(gear.key, chance, weapon.damage)

    def down(self, figure: Figure) -> bool:
        held = (figure.condition(each.name) for each in (KNOCKED_OUT, RESTRAINED))
        return super().down(figure) or any(held)

    def move(self, figure: Figure, arms: Sequence[Arm], foe: str) -> Move | None:
        if held_by(figure):
            return None
        spent = {gear.key for gear in figure.gear if gear.ammo == 0}
        best = next(arm for arm in arms if arm.key not in spent)
        return Move("attack", {"subject": best.key, "target": foe})

    def traits(self, figure: Figure) -> tuple[float, ...]:
        """Health left, 1 + armour, initiative and evasion."""
        initiative = AGENTS_GO if figure.agent else OPPONENTS_GO
        return (health.left(figure), 1 + health.armour(figure), initiative, _evasion(figure))


def _evasion(figure: Figure) -> float:
    """How many times as many attacks a usual agent needs to hit it as at Normal."""
    sheet = Sheet.read(figure.ratings)
    normal = success_chance(_USUAL_STAT, SUBTERFUGE)
    chances = [success_chance(_USUAL_STAT, SUBTERFUGE, sheet.defence(each)) for each in APPROACHES]
    return float(len(chances) * normal / sum(chances))
