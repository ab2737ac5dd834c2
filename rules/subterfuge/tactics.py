from collections.abc import Iterator, Sequence

from rules.figures import Figure
from rules.forecast.tactics import Arm, Move, Tactics
from rules.subterfuge.conditions import ACTIONS_A_TURN, KNOCKED_OUT, RESTRAINED, held_by
from rules.subterfuge.gear import arms, carried_arms
from rules.subterfuge.house import HouseRules
from rules.subterfuge.odds import success_chance
from rules.subterfuge.sheet import Sheet


class Shootout(Tactics[HouseRules]):
    own = (
        "Both actions are attacks on one target, by the better approach. Nobody dodges, helps or "
        "activates a skill.",
        "An opponent with no weapon, such as a Civilian, attacks nobody and is left alone.",
    )
    harm_unit = "Health"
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
