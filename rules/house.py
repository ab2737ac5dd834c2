"""House rules: the numbers and tables that a printed game leaves out, shipped as data.

The GM's forms are built from these models, so each field has a title and each number its bounds.
A validator reads one table alone, and play copes with a name that leads nowhere: any one table
can be reset or undone without the others.
"""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from typing import Any, Literal, Protocol, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from rules.words import fold


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Named(Table):
    name: str = Field(title="Name", min_length=1)


class Withdrawable(Named):
    """A row that sheets go on reading. Removing it only keeps it off new ones."""

    withdrawn: bool = False


class GearRow(Withdrawable):
    """A weapon or other item. Carried ones read it, so an old name stays to point to the new."""

    renamed_to: str = ""


def number(title: str, low: int, high: int, default: Any = ..., *, hint: str = "") -> Any:
    return Field(default, title=title, ge=low, le=high, description=hint)


def words(title: str, default: Any = "", *, hint: str = "") -> Any:
    return Field(default, title=title, description=hint)


def one_of(title: str, names: str, *, blank: str) -> Any:
    """A name from the list that the house's property `names` gives. `blank` labels no choice."""
    return Field("", title=title, json_schema_extra={"among": names, "blank": blank})


def like(title: str, names: str, *, hint: str = "") -> Any:
    """Any words, with those that the house's property `names` gives as suggestions."""
    return Field("", title=title, description=hint, json_schema_extra={"like": names})


def listing(title: str, default: Any = ..., *, secret: bool = False, hint: str = "") -> Any:
    """Rows that the GM adds, edits and removes one at a time."""
    return Field(default, title=title, description=hint, json_schema_extra={"secret": secret})


def grid(title: str, default: Any = ..., *, secret: bool = False, hint: str = "") -> Any:
    """Fixed rows that are edited together, since a boundary belongs to two of them."""
    extra: dict[str, Any] = {"grid": True, "secret": secret}
    return Field(default, title=title, description=hint, json_schema_extra=extra)


def read_tables(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(name).read_text(encoding="utf-8"))


class PointPrices(Table):
    insight: int = number("Price of Insight", 1, 10, 1)
    deceit: int = number("Price of Deceit", 1, 10, 1)


class PointSplit(Table):
    insight: int = number("Starting Insight", 0, 20, 4)
    deceit: int = number("Starting Deceit", 0, 20, 3)
    tech: int = number("Starting Tech", 0, 20, 3)


class CoolRules(Table):
    start: int = number("Cool of a new agent or named opponent", 0, 20, 4)
    step: int = number("How far 1 Cool moves a hit", 1, 10, 1)


class Rolls(Named):
    """The row for some of the rolls from 00 to 99."""

    lowest: int = number("From", 0, 99)
    highest: int = number("To", 0, 99)


Odds = Literal["¼", "½", "¾", "1", "1½", "2", "2½", "3", "4", "5", "6", "8", "10"]


class OddsRow(Rolls):
    risk_1: Odds = Field(title="Risk 1")
    risk_2: Odds = Field(title="Risk 2")
    risk_3: Odds = Field(title="Risk 3")
    risk_4: Odds = Field(title="Risk 4")
    risk_5: Odds = Field(title="Risk 5")
    risk_6: Odds = Field(title="Risk 6")
    risk_7: Odds = Field(title="Risk 7")
    risk_8: Odds = Field(title="Risk 8")
    risk_9: Odds = Field(title="Risk 9")
    risk_10: Odds = Field(title="Risk 10")


class Hunting(Table):
    base_odds: int = number("Base Odds", 1, 100, 5)
    espionage: int = number("Espionage of stock opponents", 0, 20, 4)
    spotting: int = number("Trap and Spotting of stock opponents", 0, 20, 6)


class TroopValue(Named):
    value: int = number("Combat Value", 1, 999)


class CoverRules(Table):
    step: int = number("Exposure for a failed test", 0, 20, 1)
    limit: int = number("Exposure that blows a cover", 1, 20, 3)


class HeatRules(Table):
    blown_cover: int = number("Rise for a blown cover", 0, 20, 2)
    fight: int = number("Rise for a fight", 0, 20, 1)
    failure: int = number("Rise for a failed mission", 0, 20, 2)
    days: int = number("Days for a fall of 1", 1, 365, 7)


class ChaseRules(Table):
    start: int = number("Gap at the start", 1, 11, 3)
    away: int = number("Gap at which the quarry is away", 2, 12, 6)
    gain: int = number("Steps that a success wins", 1, 6, 1)
    loss: int = number("Steps that a failure loses", 0, 6, 1)

    @model_validator(mode="after")
    def _starts_undecided(self) -> Self:
        if self.start >= self.away:
            raise ValueError("The gap must start below the one at which the quarry is away.")
        return self


Does = Literal["recover", "train", "build_a_cover", "requisition_gear", "lie_low", "just_record_it"]


class Activity(Named):
    does: Does = Field("just_record_it", title="When approved")
    description: str = words("Description")


ACTIVITIES = (
    Activity(name="Recover", does="recover", description="Stay in bed, and heal sooner."),
    Activity(name="Train", does="train", description="Raise one rating by a step."),
    Activity(name="Build a cover", does="build_a_cover", description="Become someone else."),
    Activity(name="Requisition gear", does="requisition_gear", description="Draw it from stores."),
    Activity(name="Lie low", does="lie_low", description="Let the trail go cold."),
)


class DowntimeRules(Table):
    rest_days: int = number("Days of extra rest for recovering", 1, 365, 7)
    cooling: int = number("Exposure or heat that lying low takes off", 1, 20, 1)


class Prices(Table):
    mission: int = number("XP that the debrief proposes", 0, 99, 3)
    skill: int = number("XP for a step of a skill", 0, 99, 3)
    attribute: int = number("XP for a step of an attribute", 0, 99, 8)
    long_step: int = number("Points in a step, on a scale of over 40", 1, 20, 5)


Move = Literal["watch", "turn", "raid"]


class Threshold(Named):
    heat: int = number("Heat", 1, 99)
    move: Move = Field(
        title="Countermove", description="Watch a person or a place, turn a person, raid a place."
    )


THRESHOLDS = (
    Threshold(name="Curious", heat=2, move="watch"),
    Threshold(name="Hunting", heat=4, move="turn"),
    Threshold(name="Closing in", heat=6, move="raid"),
)

_PLANNER = read_tables("rules", "house.toml")
ENCOUNTER_ODDS = tuple(OddsRow(**row) for row in _PLANNER["encounter_odds"])
TERRAINS = tuple(Rolls(**row) for row in _PLANNER["terrains"])


# What only a game that `borrows` can switch on.
BORROWED = ("mission_points", "cool", "point_prices", "point_split", "cool_rules")
# What a game that `prints_advancement` has no use for.
ADVANCEMENT = ("advancement", "xp_prices")


class House(Table):
    """What every game's house rules hold. Each game adds its own."""

    mission_points: bool = Field(False, title="Play with Mission Points")
    cool: bool = Field(False, title="Play with Cool")
    advancement: bool = Field(False, title="Play with XP")
    point_prices: PointPrices = Field(PointPrices(), title="Mission Point prices")
    point_split: PointSplit = Field(
        PointSplit(), title="Mission Point pools", description="For agents who bring none."
    )
    cool_rules: CoolRules = Field(CoolRules(), title="Cool")
    xp_prices: Prices = Field(Prices(), title="XP and training")
    downtime: tuple[Activity, ...] = listing(
        "Downtime", ACTIVITIES, hint="What players pick from between missions."
    )
    downtime_rules: DowntimeRules = Field(DowntimeRules(), title="Recovering and lying low")
    encounter_odds: tuple[OddsRow, ...] = grid(
        "Encounter Odds",
        ENCOUNTER_ODDS,
        secret=True,
        hint="The enemy's Combat Value as a multiple of the team's, by roll and Risk.",
    )
    terrains: tuple[Rolls, ...] = grid(
        "Terrain",
        TERRAINS,
        secret=True,
        hint="For the planner. Every roll from 0 to 99 needs one row.",
    )
    hunting: Hunting = Field(
        Hunting(), title="Hiding and pursuit", json_schema_extra={"secret": True}
    )
    troop_values: tuple[TroopValue, ...] = listing(
        "Overruled Combat Values",
        (),
        secret=True,
        hint="The planner uses these for the stock opponents of the same names.",
    )
    chase_rules: ChaseRules = Field(ChaseRules(), title="Chases")
    cover_rules: CoverRules = Field(CoverRules(), title="Covers")
    heat_rules: HeatRules = Field(HeatRules(), title="Heat", json_schema_extra={"secret": True})
    heat_thresholds: tuple[Threshold, ...] = listing(
        "Heat thresholds",
        THRESHOLDS,
        secret=True,
        hint="You are offered a countermove when an organisation's heat reaches each.",
    )

    @field_validator("encounter_odds", "terrains")
    @classmethod
    def _every_roll_once(cls, rows: tuple[Rolls, ...]) -> tuple[Rolls, ...]:
        refuse_gaps(rows, 0, 99)
        return rows

    def uses(self, table: str) -> bool:
        if table == "xp_prices":
            return self.advancement
        if table in ("point_prices", "point_split"):
            return self.mission_points
        return self.cool if table == "cool_rules" else True

    @property
    def renamed_gear(self) -> dict[str, str]:
        rows = (row for table in self._gear_tables().values() for row in table)
        return {row.name: row.renamed_to for row in rows if row.renamed_to}

    def with_removed_gear(self) -> Self:
        """As it would be if the GM had removed no weapon or item."""
        tables = {
            name: tuple(row.model_copy(update={"withdrawn": False}) for row in rows)
            for name, rows in self._gear_tables().items()
        }
        return self.model_copy(update=tables)

    def _gear_tables(self) -> dict[str, tuple[GearRow, ...]]:
        tables = ((name, rows) for name, rows in self if isinstance(rows, tuple) and rows)
        return {name: rows for name, rows in tables if isinstance(rows[0], GearRow)}

    @model_validator(mode="after")
    def _no_name_twice(self) -> Self:
        for _, rows in self:
            if isinstance(rows, tuple):
                refuse_twins(row.name for row in rows if isinstance(row, Named))
        return self


class Band(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def lowest(self) -> int: ...
    @property
    def highest(self) -> int: ...


N = TypeVar("N", bound=Named)
W = TypeVar("W", bound=Withdrawable)


def offered(rows: Iterable[W]) -> list[W]:
    return [row for row in rows if not row.withdrawn]


def row_named(rows: Iterable[N], name: str) -> N | None:
    wanted = fold(name)
    return next((row for row in rows if fold(row.name) == wanted), None)


def still_offered(skills: Sequence[Withdrawable], bought: Mapping[str, int]) -> dict[str, int]:
    """What a ready-made has bought, spelt as the table spells it, less any withdrawn skill."""
    kept = {}
    for name, amount in bought.items():
        skill = row_named(skills, name)
        if not (skill and skill.withdrawn):
            kept[skill.name if skill else name] = amount
    return kept


def refuse_twins(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if fold(name) in seen:
            raise ValueError(f"{name} is already listed.")
        seen.add(fold(name))


def refuse_gaps(rows: Sequence[Band], lowest: int, highest: int) -> None:
    """Every roll of the die must fall in exactly one row."""
    due, last = lowest, ""
    for row in sorted(rows, key=lambda row: row.lowest):
        if row.highest < row.lowest:
            raise ValueError(f"{row.name} ends at {row.highest}, before it starts.")
        if row.lowest < due:
            raise ValueError(f"{row.name} overlaps {last}: both have {row.lowest}.")
        if row.lowest > due:
            after = f" after {last}" if last else ""
            raise ValueError(f"{row.name} starts at {row.lowest}, leaving a gap at {due}{after}.")
        due, last = row.highest + 1, row.name
    if due <= highest:
        raise ValueError(f"{last} ends at {due - 1}, leaving a gap up to {highest}.")
