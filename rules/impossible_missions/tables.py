"""The shapes of the game's tables, and the printed ones."""

from enum import StrEnum
from typing import Literal

from pydantic import NonNegativeInt, PositiveInt

from rules.house import Table, read_tables

AttributeName = Literal["AGL", "STR", "PER", "INT", "CHA"]


class Use(StrEnum):
    """Which special rule, if any, a skill is rolled by."""

    PLAIN = "plain"
    AWARENESS = "awareness"
    FORGERY = "forgery"
    LIKENESS = "likeness"
    MEDICINE = "medicine"
    OBSERVED = "observed"
    PERFORMANCE = "performance"
    PERSUASION = "persuasion"


QUALITY_USES = (Use.FORGERY, Use.LIKENESS)


class Attribute(Table):
    name: str
    help: str


class Skill(Table):
    name: str
    attributes: tuple[AttributeName, ...] = ()
    help: str = ""
    pool: Literal["insight", "deceit", "tech"] = "insight"
    use: Use = Use.PLAIN
    speciality: str = ""  # what to ask for, if it is bought with one
    suggestions: tuple[str, ...] = ()

    @property
    def related(self) -> str:
        return " or ".join(self.attributes)


class Creation(Table):
    attribute_points: int
    highest_attribute: int
    skill_points: int
    highest_skill: int


class WeaponType(Table):
    rating: int
    adds_strength: bool = False

    def __str__(self) -> str:
        if not self.adds_strength:
            return str(self.rating)
        return f"STR/2 + {self.rating}" if self.rating else "STR/2"


class Model(Table):
    """A make of weapon. One with no range is for Fighting."""

    type: str
    range: PositiveInt | None = None
    ammo: PositiveInt | None = None
    action: str = ""


class NamedModel(Model):
    name: str


class Hazard(Table):
    name: str
    rating: int | None = None
    step: int = 1
    unit: str = ""


class Band(Table):
    name: str
    difficulty: int
    metres: int = 0
    ranges: int = 0

    def reach(self, weapon_range: int) -> int:
        return self.metres or self.ranges * weapon_range


class Wound(Table):
    name: str
    lowest: int
    highest: int
    penalty: int | None = None


class ReadyMade(Table):
    name: str
    blurb: str = ""
    attributes: dict[AttributeName, PositiveInt]
    skills: dict[str, NonNegativeInt] = {}
    points: dict[str, NonNegativeInt] = {}
    gear: tuple[str, ...] = ()  # names in the catalogue


class Printed(Table):
    attributes: dict[str, Attribute]
    creation: Creation
    weapon_types: dict[str, WeaponType]
    hazards: dict[str, Hazard]
    bands: dict[str, Band]
    wounds: tuple[Wound, ...]
    skills: tuple[Skill, ...]
    weapons: tuple[NamedModel, ...]
    templates: tuple[ReadyMade, ...]


PRINTED = Printed.model_validate(read_tables("rules.impossible_missions", "printed.toml"))
