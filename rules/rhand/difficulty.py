from rules.difficulty import Pitch, Scale, within
from rules.rhand.actions import base_odds_field
from rules.rhand.house import HouseRules


class BaseOdds(Scale[HouseRules]):
    """The chance is Base Odds times the level, so a harder roll has lower Base Odds."""

    number_names = ("base odds", "odds")
    number_hinders = False
    examples = ("Base Odds 8", "−1")

    def graded(self, grade: int) -> Pitch:
        return self.numbered(round(self.house.base_odds * (1 - 0.4 * grade)))

    def numbered(self, number: int) -> Pitch:
        field = base_odds_field(self.house)
        return {"base_odds": within(number, field.low, field.high)}

    def eased(self, pitch: Pitch, by: int) -> Pitch:
        return self.numbered(pitch["base_odds"] + by)

    def tell(self, pitch: Pitch) -> str:
        return f"Base Odds {pitch['base_odds']}"
