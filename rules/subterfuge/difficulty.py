from collections.abc import Mapping

from rules.difficulty import Pitch, Scale
from rules.subterfuge.house import HouseRules
from rules.subterfuge.odds import APPROACHES, DIFFICULTIES, GUNS, eased


class Ladder(Scale[HouseRules]):
    """A signed number is so many steps on the ladder of three difficulties."""

    own_words = {label.lower(): {"difficulty": key} for key, label in DIFFICULTIES.items()}
    examples = ("Real Trouble", "Piece of Cake")

    def graded(self, grade: int) -> Pitch:
        return {"difficulty": eased("normal", -grade)}

    def eased(self, pitch: Pitch, by: int) -> Pitch:
        return {"difficulty": eased(pitch["difficulty"], by)}

    def tell(self, pitch: Pitch) -> str:
        return "" if pitch["difficulty"] == "normal" else DIFFICULTIES[pitch["difficulty"]]

    def other_names(self) -> Mapping[str, str]:
        return dict.fromkeys(("Guns", "SMG"), APPROACHES[GUNS])
