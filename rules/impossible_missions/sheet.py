"""A character's ratings, parsed from their stored form."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from rules.impossible_missions.tables import PRINTED, Skill
from rules.settled import once

VERSION = 1


@dataclass(frozen=True, slots=True)
class Sheet:
    attributes: Mapping[str, int]
    skills: Mapping[str, int]  # bought ones only, by name

    @classmethod
    def read(cls, ratings: Mapping[str, Any]) -> Self:
        return once(ratings, "sheet", cls._parse, ratings)

    @classmethod
    def _parse(cls, ratings: Mapping[str, Any]) -> Self:
        attributes, skills = ratings.get("attributes", {}), ratings.get("skills", {})
        return cls(
            {name: attributes.get(name) or 1 for name in PRINTED.attributes},
            {name: level for name, level in sorted(skills.items()) if level},
        )

    def stored(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "attributes": dict(self.attributes),
            "skills": dict(self.skills),
        }

    def related(self, skill: Skill) -> str | None:
        """The attribute that caps a new skill and stands in for it: the higher, if it has two."""
        return max(skill.attributes, key=self.attributes.__getitem__, default=None)

    def summary(self) -> str:
        ratings = (*self.attributes.items(), *self.skills.items())
        return " · ".join(f"{name} {level}" for name, level in ratings)
