from collections.abc import Mapping

from rules.difficulty import Pitch, Scale, within
from rules.impossible_missions.actions.common import HARDEST
from rules.impossible_missions.house import HouseRules
from rules.impossible_missions.tables import PRINTED, QUALITY_USES


class Successes(Scale[HouseRules]):
    """A difficulty is the number of successes needed. Nothing else modifies a roll."""

    number_names = ("difficulty",)
    examples = ("difficulty 3", "−1")

    def graded(self, grade: int) -> Pitch:
        return self.numbered(1 + max(0, grade))  # at 0 there would be nothing to roll for

    def numbered(self, number: int) -> Pitch:
        return {"difficulty": within(number, 0, HARDEST)}

    def eased(self, pitch: Pitch, by: int) -> Pitch:
        return self.numbered(pitch["difficulty"] - by)

    def tell(self, pitch: Pitch) -> str:
        return f"difficulty {pitch['difficulty']}"

    def other_names(self) -> Mapping[str, str]:
        return {each.name: short for short, each in PRINTED.attributes.items()}

    def deciding(self, subject: str) -> Pitch:
        skill = self.house.skill(subject)
        return {"tested": True} if skill and skill.use in QUALITY_USES else {}
