from collections.abc import Iterator, Sequence

from rules.figures import Figure
from rules.forecast.tactics import Arm, Formula, Move, Tactics
from rules.procedure import Decision, Option
from rules.top_secret import states as s
from rules.top_secret import techniques as t
from rules.top_secret import turn
from rules.top_secret.actions.moves import STAND
from rules.top_secret.body import boxes_of
from rules.top_secret.checks import attack_check
from rules.top_secret.defence import NONE
from rules.top_secret.gear import BARE_HANDS, to_hand, weapon_of
from rules.top_secret.house import HouseRules
from rules.top_secret.sheet import Sheet


class Brawl(Tactics[HouseRules]):
    own = (
        "Attacks are plain, at full, and bumped towards the head. Whoever is prone stands up.",
        "Only those who know Attack/Defend defend, and only if they have not yet acted.",
    )
    harm_unit = "boxes"
    formula = Formula(5.9, (0.65, 0.28, 0.56, 0.38))

    def arms(self, figure: Figure) -> Iterator[Arm]:
        for gear in (*to_hand(figure), BARE_HANDS):
            check, weapon = attack_check(figure, self.house, None, gear), weapon_of(gear)
            # A punch does the tens digit of a roll that hit.
            damage = (weapon.die + 1) / 2 if weapon else max(1, check.target / 20)
            yield Arm(gear.key, float(check.chance), damage)

    def move(self, figure: Figure, arms: Sequence[Arm], foe: str) -> Move | None:
        if s.has(figure, s.PRONE):
            return None if turn.bar_to_acting(figure) else Move("move", {"subject": STAND})
        if turn.bar_to_attacking(figure):
            return None
        if (gear := figure.item(arms[0].key)) and gear.ammo == 0:
            return super().move(figure, arms, foe)  # which reloads
        return Move("attack", {"subject": arms[0].key, "target": foe, "bump": "head"})

    def choose(self, decision: Decision) -> Option:
        options = {each.key: each for each in decision.options}
        return options.get(t.ATTACK_DEFEND.key) or options.get(NONE) or super().choose(decision)

    def traits(self, figure: Figure) -> tuple[float, ...]:
        """Boxes a location, and 1 + the style's level."""
        return (boxes_of(figure.ratings), 1 + Sheet(figure.ratings, self.house).style().level)
