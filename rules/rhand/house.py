"""What a Rhand campaign's GM can change: the troops, the ready-made agents and the usual skills."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.house import (
    House,
    Hunting,
    Named,
    Rolls,
    grid,
    listing,
    number,
    read_tables,
    refuse_gaps,
    words,
)

HIGHEST_LEVEL = 20
HIGHEST_VALUE = 999
RANKS = ("Green", "Trained", "Veteran", "Elite")  # skill levels 1 to 4

Level = Annotated[int, Field(ge=0, le=HIGHEST_LEVEL)]


class Enemy(Rolls):
    espionage: int = number("Espionage", 0, HIGHEST_LEVEL)
    spotting: int = number("Trap and Spotting", 0, HIGHEST_LEVEL)
    green: int = number("Level 1 CV", 1, HIGHEST_VALUE)
    trained: int = number("Level 2 CV", 1, HIGHEST_VALUE)
    veteran: int = number("Level 3 CV", 1, HIGHEST_VALUE)
    elite: int = number("Level 4 CV", 1, HIGHEST_VALUE)

    @property
    def skills(self) -> dict[str, int]:
        return {"Espionage": self.espionage, "Trap and Spotting": self.spotting}

    @property
    def ranks(self) -> tuple[tuple[str, int], ...]:
        """Each skill level's name as a stock opponent, and its Combat Value."""
        names = (f"{rank} {self.name}" for rank in RANKS)
        return tuple(zip(names, (self.green, self.trained, self.veteran, self.elite), strict=True))


class ReadyMade(Named):
    blurb: str = words("Description")
    combat_value: int = number("Combat Value", 1, HIGHEST_VALUE)
    skills: dict[str, Level] = words("Skills", {})
    gear: tuple[str, ...] = words("Gear", ())


class BaseOdds(Hunting):
    """Here the troops have their own levels, and players roll on Base Odds too: it is no secret."""

    espionage: int = 0
    spotting: int = 0


class HouseRules(House):
    hunting: BaseOdds = Field(BaseOdds(), title="Action/Reaction rolls")
    troops: tuple[Enemy, ...] = grid(
        "Troops", secret=True, hint="Every roll from 0 to 99 must choose one kind of enemy."
    )
    skills: tuple[Named, ...] = listing(
        "Usual skills", hint="Suggested on sheets, and offered when everyone rolls."
    )
    templates: tuple[ReadyMade, ...] = listing("Ready-made agents")

    @property
    def base_odds(self) -> int:
        return self.hunting.base_odds

    @model_validator(mode="after")
    def _no_gaps(self) -> Self:
        refuse_gaps(self.troops, 0, 99)
        return self


DEFAULT_HOUSE = HouseRules.model_validate(read_tables("rules.rhand", "house.toml"))
