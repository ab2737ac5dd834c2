from collections.abc import Mapping

from rules.difficulty import Pitch, Scale, within
from rules.top_secret.house import ATTRIBUTES, HouseRules
from rules.top_secret.inputs import MODIFIER
from rules.words import signed

_FULL, _HALF, _QUARTER = ({"share": each} for each in ("full", "half", "quarter"))
_GRADED: dict[int, Pitch] = {-1: {**_FULL, "modifier": 10}, 0: _FULL, 1: _HALF, 2: _QUARTER}
_NAMES = "Strength Reflexes Intelligence Willpower Constitution Movement Dexterity"


class Shares(Scale[HouseRules]):
    """A check is at all, half or a quarter of the rating, with any modifier."""

    own_words = {"full": _FULL, "half": _HALF, "1/2": _HALF, "quarter": _QUARTER, "1/4": _QUARTER}
    examples = ("at half", "¼", "−20")

    def graded(self, grade: int) -> Pitch:
        return _GRADED[grade]

    def eased(self, pitch: Pitch, by: int) -> Pitch:
        total = pitch.get("modifier", 0) + by
        return {**pitch, "modifier": within(total, MODIFIER.low, MODIFIER.high)}

    def tell(self, pitch: Pitch) -> str:
        share = "" if pitch["share"] == "full" else f"at {pitch['share']}"
        modifier = signed(pitch["modifier"]) if pitch.get("modifier") else ""
        return ", ".join(filter(None, (share, modifier)))

    def other_names(self) -> Mapping[str, str]:
        return dict(zip(_NAMES.split(), ATTRIBUTES, strict=True))
