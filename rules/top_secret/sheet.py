"""A character's ratings, parsed from their stored form and read through the house's skills."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.settled import once
from rules.top_secret.house import ATTRIBUTES, PRIMARIES, STYLES, HouseRules
from rules.top_secret.techniques import TECHNIQUES, Technique
from rules.words import fold

VERSION = 1
_MEANS = {"MOV": ("STR", "REF"), "DEX": ("REF", "INT")}


def part(number: int, divisor: int) -> int:
    """Means, halves, quarters and tenths all round up."""
    return -(-number // divisor)


@dataclass(frozen=True, slots=True)
class Rating:
    """A skill as one character has it, or an attribute."""

    name: str
    attribute: str
    score: int
    path: tuple[str, ...] = ()
    rank: int = 0  # as stored: 0 is unskilled, and 1 is level 0
    pool: str = "insight"

    @property
    def level(self) -> int:
        return max(0, self.rank - 1)

    def __str__(self) -> str:
        return f"{self.name} {self.score}"


class Sheet(NamedTuple):
    ratings: Mapping[str, Any]
    house: HouseRules

    def attribute(self, name: str) -> int:
        if name in _MEANS:
            return part(sum(map(self.attribute, _MEANS[name])), 2)
        return int(self.ratings.get("attributes", {}).get(name) or 1)

    @property
    def attributes(self) -> list[Rating]:
        return [
            Rating(name, name, self.attribute(name), ("attributes", name) * (name in PRIMARIES))
            for name in ATTRIBUTES
        ]

    @property
    def skills(self) -> list[Rating]:
        """The styles, the house's list, any that the list has lost, and the character's own."""
        ranks = self.ratings.get("skills", {})
        spelt = {fold(name): name for name in ranks}
        found = []
        for skill in self.house.all_skills:
            name = spelt.pop(fold(skill.name), skill.name)
            if ranks.get(name) or not skill.withdrawn:
                rank = ranks.get(name, 0)
                found.append(self._skill(("skills", name), skill.attribute, rank, skill.pool))
        found += [self._skill(("skills", n), "INT", ranks[n]) for n in sorted(spelt.values())]
        for attribute in ATTRIBUTES:
            own = sorted(self.ratings.get("own", {}).get(attribute, {}).items())
            found += [self._skill(("own", attribute, name), attribute, rank) for name, rank in own]
        return found

    def rating(self, name: str) -> Rating | None:
        return once(self.ratings, (Rating, name), self._rating, name)

    def _rating(self, name: str) -> Rating | None:
        everything = (*self.attributes, *self.skills)
        return next((each for each in everything if fold(each.name) == fold(name)), None)

    def style(self, level: int = 0) -> Rating:
        """The best fighting style, preferring one of at least this level."""
        return once(self.ratings, ("style", level), self._style, level)

    def _style(self, level: int) -> Rating:
        styles = self.skills[: len(STYLES)]
        return max(styles, key=lambda each: (each.level >= level, each.score, each.level))

    def knows(self, technique: Technique) -> bool:
        return bool(self.ratings.get("techniques", {}).get(technique.key))

    @property
    def techniques(self) -> list[Technique]:
        return list(filter(self.knows, TECHNIQUES.values()))

    @property
    def summary(self) -> str:
        trained = (each for each in self.skills if each.rank)
        return " · ".join(map(str, (*self.attributes[: len(PRIMARIES)], *trained)))

    def _skill(
        self, path: tuple[str, ...], attribute: str, rank: int, pool: str = "insight"
    ) -> Rating:
        base = self.attribute(attribute)
        score = base + (rank - 1) * self.house.frame.level_bonus if rank else part(base, 2)
        return Rating(path[-1], attribute, score, path, rank, pool)
