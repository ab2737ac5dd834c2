"""The light sheet: a Combat Value, and skills in the player's own words."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from rules.rhand.house import HIGHEST_LEVEL, HIGHEST_VALUE
from rules.sheets import Dial
from rules.words import fold

VERSION = 1


@dataclass(frozen=True, slots=True)
class Sheet:
    combat_value: int
    skills: Mapping[str, int]

    @classmethod
    def read(cls, ratings: Mapping[str, Any]) -> Self:
        skills = sorted(ratings.get("skills", {}).items(), key=lambda each: fold(each[0]))
        held = {name: level for name, level in skills if level is not None}
        return cls(ratings.get("combat_value") or 1, held)

    def stored(self) -> dict[str, Any]:
        return {"version": VERSION, "combat_value": self.combat_value, "skills": dict(self.skills)}

    def spelling(self, skill: str) -> str | None:
        """The skill's name as this sheet has it, if it does."""
        return next((name for name in self.skills if fold(name) == fold(skill)), None)

    @property
    def summary(self) -> str:
        skills = (f"{name} {level}" for name, level in self.skills.items())
        return " · ".join((f"Combat Value {self.combat_value}", *skills))

    @property
    def dials(self) -> tuple[Dial, ...]:
        value, hint = self.combat_value, "Worked out from the book"
        return (
            Dial(("combat_value",), "Combat Value", "Combat", value, 1, HIGHEST_VALUE, hint),
            *(
                Dial(("skills", name), name, "Skills", level, 0, HIGHEST_LEVEL)
                for name, level in self.skills.items()
            ),
        )
