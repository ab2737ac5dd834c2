"""House rules. Only the techniques are printed, so every table here is one."""

from typing import Annotated, Literal, get_args

from pydantic import Field, field_validator

from rules.house import (
    GearRow,
    House,
    Named,
    Table,
    Withdrawable,
    listing,
    number,
    offered,
    one_of,
    read_tables,
    refuse_twins,
    words,
)
from rules.mission_points import PoolName
from rules.top_secret.techniques import TECHNIQUES, Technique
from rules.words import fold

Primary = Literal["STR", "REF", "INT", "WIL", "CON"]
Attribute = Literal[Primary, "MOV", "DEX"]

PRIMARIES: tuple[Primary, ...] = get_args(Primary)
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
HIGHEST_ATTRIBUTE = 100  # what a sheet can hold
HIGHEST_LEVEL = 5
STYLES = ("Boxing", "Wrestling", "Martial Arts")
FIRST_AID = "First Aid"


class Skill(Withdrawable):
    attribute: Attribute = words("Attribute", ...)
    pool: PoolName = words("Mission Point that suits it", "insight")


class Styles(Table):
    boxing: Attribute = words("Boxing", "STR")
    wrestling: Attribute = words("Wrestling", "MOV")
    martial_arts: Attribute = words("Martial Arts", "MOV")


class Modifiers(Table):
    blindfighting: int = number("Blindfighting", -50, 50, 0)
    drop: int = number("Drop", -50, 50, 0)
    hold: int = number("Hold", -50, 50, 0)
    instant_defense: int = number("Instant Defense", -50, 50, 0)
    instant_stand: int = number("Instant Stand", -50, 50, 0)
    knock_down: int = number("Knock Down", -50, 50, 0)
    leap: int = number("Leap", -50, 50, 0)
    multiple_attacks: int = number("Multiple Attacks", -50, 50, 0)
    multiple_defense: int = number("Multiple Defense", -50, 50, 0)
    throw: int = number("Throw", -50, 50, 0)
    vital_areas: int = number("Vital Areas", -50, 50, 0)


class Creation(Table):
    total: int = number("Attributes are topped up to", 100, 395, 275)
    highest: int = number("Topping up raises none above", 20, 79, 70)


class Frame(Table):
    level_bonus: int = number("Each skill level adds", 1, 20, 5)
    luck_die: int = number("Sides of the Luck die", 2, 20, 6)
    luck_bonus: int = number("Added to the Luck die", 0, 20, 1)


class Healing(Table):
    bruise_hours: int = number("Hours for each bruise", 1, 168, 1)
    first_wound_days: int = number("Days for the first wound", 1, 60, 1)
    wound_days: int = number("Days for each later wound", 1, 60, 7)
    first_aid: int = number("Wounds that first aid heals", 1, 10, 1)


class Model(GearRow):
    """A kind of weapon."""

    die: int = number("Sides of its damage die", 2, 20)
    skill: str = one_of("Skill", "skill_names", blank="The wielder’s fighting style")
    rounds: int | None = number("Rounds", 1, 1000, None)


class Equipment(GearRow):
    description: str = words("What it does")


class ReadyMade(Named):
    blurb: str = words("In a line")
    attributes: dict[Primary, Annotated[int, Field(ge=1, le=HIGHEST_ATTRIBUTE)]] = words(
        "Attributes", ...
    )
    levels: dict[str, Annotated[int, Field(ge=0, le=HIGHEST_LEVEL)]] = words("Skill levels", {})
    techniques: tuple[str, ...] = words("Techniques", ())
    gear: tuple[str, ...] = words("Gear", ())

    @field_validator("techniques")
    @classmethod
    def _real_techniques(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        for name in names:
            if fold(name) not in (fold(each.name) for each in TECHNIQUES.values()):
                raise ValueError(f"{name} is not one of the 14 techniques.")
        return names


class HouseRules(House):
    creation: Creation = words("Attributes of a new agent", Creation())
    frame: Frame = words("Skill levels and Luck", Frame())
    styles: Styles = words("Fighting styles", Styles(), hint="The attribute behind each.")
    modifiers: Modifiers = words(
        "Technique modifiers", Modifiers(), hint="For those that have no printed one."
    )
    healing: Healing = words("Healing", Healing())
    skills: tuple[Skill, ...] = listing("Skills", hint="A sheet can also hold skills of its own.")
    weapons: tuple[Model, ...] = listing("Weapons")
    equipment: tuple[Equipment, ...] = listing("Equipment")
    templates: tuple[ReadyMade, ...] = listing("Ready-made agents")
    opponents: tuple[ReadyMade, ...] = listing("Stock opponents", secret=True)

    @property
    def all_skills(self) -> tuple[Skill, ...]:
        """The styles first, and withdrawn ones too."""
        styles = zip(STYLES, dict(self.styles).values(), strict=True)
        return (*(Skill(name=n, attribute=each, pool="tech") for n, each in styles), *self.skills)

    @property
    def skill_names(self) -> list[str]:
        return [skill.name for skill in offered(self.all_skills)]

    def modifier(self, technique: Technique) -> int:
        return technique.modifier or int(getattr(self.modifiers, technique.key))

    @field_validator("skills")
    @classmethod
    def _not_a_fixed_name(cls, rows: tuple[Skill, ...]) -> tuple[Skill, ...]:
        refuse_twins((*STYLES, *ATTRIBUTES, *(skill.name for skill in rows)))
        return rows


DEFAULT_HOUSE = HouseRules.model_validate(read_tables("rules.top_secret", "house.toml"))
