"""The shapes of the game's tables, and the printed ones."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from rules.house import GearRow, Named, Table, number, read_tables, words
from rules.mission_points import PoolName

AttributeName = Literal["AGL", "STR", "PER", "INT", "CHA"]
WeaponTypeName = Literal[
    "punch or kick", "knife", "club", "sword", "bow", "crossbow",
    "pistol", "submachine gun", "shotgun", "sniper rifle", "assault rifle",
]  # fmt: skip

# What a sheet can hold, well past what a new character may buy.
HIGHEST_ATTRIBUTE = 12
HIGHEST_SKILL = 20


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


class Skill(Named):
    attributes: tuple[AttributeName, ...] = words("Related attributes", ())
    help: str = words("What it covers")
    pool: PoolName = words("Mission Point that suits it", "insight")
    use: Use = words("Rolled as", Use.PLAIN)
    speciality: str = words("Speciality", hint="If it is bought with one, what to ask for.")
    suggestions: tuple[str, ...] = words("Suggested specialities", ())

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

    type: WeaponTypeName = words("Weapon type", ...)
    range: int | None = number("Range in metres", 1, 2000, None)
    ammo: int | None = number("Rounds", 1, 1000, None)
    action: str = words("Action")


class NamedModel(Model, GearRow):
    pass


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


class ReadyMade(Named):
    blurb: str = words("In a line")
    attributes: dict[AttributeName, Annotated[int, Field(ge=1, le=HIGHEST_ATTRIBUTE)]] = words(
        "Attributes", ...
    )
    skills: dict[str, Annotated[int, Field(ge=0, le=HIGHEST_SKILL)]] = words("Skills", {})
    points: dict[PoolName, Annotated[int, Field(ge=0, le=20)]] = words("Mission Points", {})
    gear: tuple[str, ...] = words("Gear", ())


class Printed(Table):
    attributes: dict[str, Attribute]
    creation: Creation
    weapon_types: dict[WeaponTypeName, WeaponType]
    hazards: dict[str, Hazard]
    bands: dict[str, Band]
    wounds: tuple[Wound, ...]
    skills: tuple[Skill, ...]
    weapons: tuple[NamedModel, ...]
    templates: tuple[ReadyMade, ...]


PRINTED = Printed.model_validate(read_tables("rules.impossible_missions", "printed.toml"))
