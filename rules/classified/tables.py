"""The shapes of the game's tables, and the little of them that is printed."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from rules.classified.odds import HIGHEST_RATING
from rules.house import GearRow, Named, Withdrawable, number, one_of, words
from rules.mission_points import PoolName

StatName = Literal[
    "Agility", "Brawn", "Dexterity",
    "Awareness", "Brains", "Focus",
    "Charisma", "Empathy", "Style",
]  # fmt: skip
CategoryName = Literal[
    "Combat",
    "Balance and Coordination",
    "Subterfuge and Infiltration",
    "Interaction and Deceit",
    "Academics",
]

STATS: tuple[StatName, ...] = get_args(StatName)
STAT_KINDS = {stat: ("Physical", "Mental", "Social")[n // 3] for n, stat in enumerate(STATS)}
CATEGORIES: tuple[CategoryName, ...] = get_args(CategoryName)
HIGHEST_STAT = 10  # what a sheet can hold, well past what a new character may buy
HIGHEST_DF = 5

# By the key that wound records are stored under.
LOCATIONS = {
    "head": "Head",
    "chest": "Chest",
    "abdomen": "Abdomen",
    "left_arm": "Left arm",
    "right_arm": "Right arm",
    "left_hand": "Left hand",
    "right_hand": "Right hand",
    "left_leg": "Left leg",
    "right_leg": "Right leg",
    "left_foot": "Left foot",
    "right_foot": "Right foot",
}
VITAL = ("head", "chest", "abdomen")
BANDS = {"point_blank": "Point blank", "short": "Short", "long": "Long", "extreme": "Extreme"}

MARKSMANSHIP, MARTIAL_ARTS, MEDICAL = "Marksmanship", "Martial Arts", "Medical"


class Category(Named):
    first: StatName = words("First key stat", ...)
    second: StatName = words("Second key stat", ...)


class Location(Named):
    lowest: int = number("From", 1, 100)
    highest: int = number("To", 1, 100)
    number: int = number("Number", 1, 50, hint="Multiplied by the Damage Factor.")

    @property
    def key(self) -> str:
        return self.name.lower().replace(" ", "_")


class Skill(Withdrawable):
    category: CategoryName = words("Category", ...)
    first: StatName = words("First stat", ...)
    second: StatName = words("Second stat", ...)
    advanced: bool = words("Advanced", False, hint="Its base is half the sum of its stats.")
    help: str = words("What it covers")
    pool: PoolName = words("Mission Point that suits it", "insight")
    defends: bool = words("Can defend in melee", False)
    opposed_by: str = words("Usually opposed by", hint="A skill. If empty, this same one.")

    @property
    def formula(self) -> str:
        return f"{self.first} + {self.second}" + (", halved" if self.advanced else "")


class Model(GearRow):
    """A make of weapon. One with no difficulties is for melee."""

    df: int = number("Damage Factor", 1, HIGHEST_DF)
    skill: str = one_of("Skill", "skill_names", blank="Marksmanship, or Martial Arts in melee")
    point_blank: int | None = number("Difficulty at point blank", 1, HIGHEST_RATING, None)
    short: int | None = number("Difficulty at short range", 1, HIGHEST_RATING, None)
    long: int | None = number("Difficulty at long range", 1, HIGHEST_RATING, None)
    extreme: int | None = number("Difficulty at extreme range", 1, HIGHEST_RATING, None)
    rounds: int | None = number("Rounds", 1, 1000, None)

    @property
    def bands(self) -> dict[str, int]:
        return {band: value for band in BANDS if (value := getattr(self, band))}

    @model_validator(mode="after")
    def _every_band_or_none(self) -> Self:
        if 0 < len(self.bands) < len(BANDS):
            raise ValueError(f"{self.name} needs a difficulty at all four ranges, or at none.")
        return self


class Equipment(GearRow):
    description: str = words("What it does")
    armour: int = number("Armour", 0, HIGHEST_DF - 1, 0)


class ReadyMade(Named):
    blurb: str = words("In a line")
    stats: dict[StatName, Annotated[int, Field(ge=1, le=HIGHEST_STAT)]] = words("Stats", ...)
    points: dict[str, Annotated[int, Field(ge=0, le=HIGHEST_RATING)]] = words(
        "Skill points", {}, hint="Bought above each skill’s base."
    )
    gear: tuple[str, ...] = words("Gear", ())


PRINTED_SKILLS = (
    Skill(
        name=MARKSMANSHIP,
        category="Combat",
        first="Awareness",
        second="Focus",
        help="Put a bullet where you meant to.",
        pool="tech",
    ),
    Skill(
        name=MARTIAL_ARTS,
        category="Combat",
        first="Agility",
        second="Focus",
        help="Strike, throw and block with empty hands.",
        pool="tech",
        defends=True,
    ),
    Skill(
        name="Heavy Melee Weapons",
        category="Combat",
        first="Brawn",
        second="Focus",
        help="Swing anything that needs a shoulder behind it.",
        pool="tech",
        defends=True,
    ),
)
