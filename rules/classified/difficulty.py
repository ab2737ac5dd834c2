from rules.classified.actions.fields import MODIFIER
from rules.classified.checks import USUAL_DIFFICULTY
from rules.classified.house import HouseRules
from rules.classified.odds import HIGHEST_RATING
from rules.difficulty import Pitch, Scale, within
from rules.words import signed

_GRADED = {-1: 3, 0: USUAL_DIFFICULTY, 1: 10, 2: 15}


class Ratings(Scale[HouseRules]):
    """A difficulty is a rating that the skill is set against. A modifier changes the skill."""

    number_names = ("difficulty",)
    examples = ("difficulty 12", "−2")

    def graded(self, grade: int) -> Pitch:
        return self.numbered(_GRADED[grade])

    def numbered(self, number: int) -> Pitch:
        return {"difficulty": within(number, 1, HIGHEST_RATING)}

    def eased(self, pitch: Pitch, by: int) -> Pitch:
        total = pitch.get("modifier", 0) + by
        return {**pitch, "modifier": within(total, MODIFIER.low, MODIFIER.high)}

    def tell(self, pitch: Pitch) -> str:
        modifier = f", skill {signed(pitch['modifier'])}" if pitch.get("modifier") else ""
        return f"difficulty {pitch['difficulty']}{modifier}"
