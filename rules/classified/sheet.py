"""A character's ratings, parsed from their stored form and read through the house's skills."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from rules.classified.house import HouseRules
from rules.classified.odds import within_scale
from rules.classified.tables import STATS, Skill, StatName
from rules.settled import once
from rules.words import fold

VERSION = 1


@dataclass(frozen=True, slots=True)
class Rating:
    """One skill as one character has it."""

    name: str
    base: int
    points: int
    skill: Skill | None  # None if the house rules no longer list it at all

    @property
    def value(self) -> int:
        return within_scale(self.base + self.points)

    def __str__(self) -> str:
        return f"{self.name} {self.value}"


@dataclass(frozen=True, slots=True)
class Sheet:
    stats: Mapping[StatName, int]
    points: Mapping[str, int]  # bought above the base, by skill; none is 0

    @classmethod
    def read(cls, ratings: Mapping[str, Any]) -> Self:
        return once(ratings, "sheet", cls._parse, ratings)

    @classmethod
    def _parse(cls, ratings: Mapping[str, Any]) -> Self:
        stats, points = ratings.get("stats", {}), ratings.get("points", {})
        return cls(
            {name: stats.get(name) or 1 for name in STATS},
            {name: bought for name, bought in sorted(points.items()) if bought},
        )

    def stored(self) -> dict[str, Any]:
        return {"version": VERSION, "stats": dict(self.stats), "points": dict(self.points)}

    @property
    def toughness(self) -> int:
        return self.stats["Brawn"] + self.stats["Focus"]

    @property
    def background(self) -> int:
        return self.stats["Brains"] + self.stats["Charisma"] + self.stats["Focus"]

    @property
    def initiative(self) -> int:
        return self.stats["Agility"] + self.stats["Awareness"]

    def base(self, skill: Skill) -> int:
        total = self.stats[skill.first] + self.stats[skill.second]
        return max(1, total // 2) if skill.advanced else total

    def skills(self, house: HouseRules) -> list[Rating]:
        """All that this character can roll, by name: those on offer, and any with points."""
        listed = {fold(skill.name): skill for skill in house.all_skills}
        found = []
        for name, points in self.points.items():
            skill = listed.pop(fold(name), None)
            found.append(Rating(name, self.base(skill) if skill else 0, points, skill))
        found += [Rating(s.name, self.base(s), 0, s) for s in listed.values() if not s.withdrawn]
        return sorted(found, key=lambda rating: fold(rating.name))

    def skill(self, house: HouseRules, name: str) -> Rating | None:
        wanted = fold(name)
        return next((each for each in self.skills(house) if fold(each.name) == wanted), None)

    def summary(self, house: HouseRules) -> str:
        stats = (f"{name} {value}" for name, value in self.stats.items())
        return " · ".join((*stats, *(str(each) for each in self.skills(house) if each.points)))
