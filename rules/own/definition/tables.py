"""The rows of a definition. Each is checked alone; `faults` checks them against each other."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from rules.healing import MOST_DAYS
from rules.house import (
    GearRow,
    Named,
    Table,
    Withdrawable,
    like,
    number,
    one_of,
    refuse_twins,
    words,
)
from rules.own.language.formulas import LONGEST, SUPPLIED, read_formula
from rules.own.language.outcomes import read_outcome
from rules.own.language.penalties import read_penalty
from rules.own.language.recipes import read_recipe
from rules.refusal import Refusal
from rules.words import fold

LONGEST_NAME = 60
LONGEST_KEY = 40  # as a pool's name and a wound's location are in the database
MOST_LINES = 30  # in one field
MOST_FORMER_NAMES = 10
HIGHEST = 999  # of a rating, above or below 0
HIDDEN = ("formerly", "withdrawn", "renamed_to")  # fields that no form or file has

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


def _one_line(value: Any) -> Any:
    """In a file, a number may stand for a formula."""
    if type(value) is int:
        value = str(value)
    if not isinstance(value, str):
        return value
    text = " ".join(value.split())
    if len(text) > LONGEST:
        raise ValueError(f"It has at most {LONGEST} characters.")
    if _UNPRINTABLE.search(text):
        raise ValueError("It has a character that cannot be shown.")
    return text


def _name(text: str) -> str:
    if not fold(text) or len(text) > LONGEST_NAME:
        raise ValueError(f"A name has 1 to {LONGEST_NAME} characters.")
    return text


def _plain_name(text: str) -> str:
    """These marks set names apart in formulas and in lists."""
    if re.search("[{},;]", text):
        raise ValueError("A name here cannot have a brace, a comma or a semicolon in it.")
    return text


def _key(text: str) -> str:
    if not re.fullmatch(rf"[\w-]{{1,{LONGEST_KEY}}}", text):
        raise ValueError(f"A key is up to {LONGEST_KEY} letters and digits. A new row needs none.")
    return text


def _read_by(read: Callable[[str], object]) -> AfterValidator:
    def check(text: str) -> str:
        if text:
            read(text)
        return text

    return AfterValidator(check)


def _each_read_by(read: Callable[[str], object]) -> AfterValidator:
    def check(lines: tuple[str, ...]) -> tuple[str, ...]:
        for line in lines:
            try:
                read(line)
            except Refusal as refusal:
                raise ValueError(f"In “{line}”: {refusal.message}") from None
        return lines

    return AfterValidator(check)


def _split_at(marks: str) -> BeforeValidator:
    """Takes a list, or one text with several lines in it."""

    def split(value: Any) -> Any:
        texts = [value] if isinstance(value, str) else value
        if not isinstance(texts, list | tuple) or not all(isinstance(t, str) for t in texts):
            return value
        found = [line for text in texts for line in re.split(marks, text) if line.strip()]
        if len(found) > MOST_LINES:
            raise ValueError(f"It has at most {MOST_LINES} lines.")
        return found

    return BeforeValidator(split)


def _loosely(value: Any) -> Any:
    return fold(value.replace("_", " ").replace("-", " ")) if isinstance(value, str) else value


def _tone(value: Any) -> Any:
    return _loosely(value).replace(" ", "_") if isinstance(value, str) else value


Line = Annotated[str, BeforeValidator(_one_line)]
Name = Annotated[Line, AfterValidator(_name)]
PlainName = Annotated[Name, AfterValidator(_plain_name)]
Sum = Annotated[Line, _read_by(read_formula)]
Rolled = Annotated[Line, _read_by(read_recipe)]
Outcomes = Annotated[tuple[Line, ...], _split_at("[\n;]"), _each_read_by(read_outcome)]
Penalties = Annotated[tuple[Line, ...], _split_at("[\n;]"), _each_read_by(read_penalty)]
Amount = Annotated[int, Field(ge=-HIGHEST, le=HIGHEST)]

NEVER = "never"
When = Annotated[
    Literal["never", "after a fight", "each game session", "each mission"],
    BeforeValidator(_loosely),
]


def lines(title: str, default: Any = (), *, hint: str) -> Any:
    """Texts that may have commas in them, so that a form takes one to a line."""
    return Field(default, title=title, description=hint, json_schema_extra={"lines": True})


def _its_check(blank: str = "Not rolled") -> Any:
    return one_of("Check", "check_names", blank=blank)


class About(Table):
    name: Line = words("Name of the game")
    credit: Line = words("By", hint="Whoever wrote it.")
    tone: Annotated[
        Literal["caper", "thriller", "super_spy", "frontier"], BeforeValidator(_tone)
    ] = words("Tone of its briefings", "thriller")


class Keyed(Named):
    """A row that others name. Renaming it keeps its key, and its former names still find it."""

    name: PlainName = Field(title="Name")
    key: Annotated[str, AfterValidator(_key)]
    formerly: tuple[PlainName, ...] = Field((), max_length=MOST_FORMER_NAMES)


class Stored(Keyed, Withdrawable):
    """Sheets hold something under its key, so a removed one stays, out of sight."""


class Valued(Keyed):
    """It has a number on every sheet, which formulas can name."""

    @field_validator("name")
    @classmethod
    def _not_supplied(cls, name: str) -> str:
        if fold(name) in SUPPLIED:
            raise ValueError(f"In a formula, {{{fold(name)}}} has a meaning of its own.")
        return name


class Bounded(Table):
    @model_validator(mode="after")
    def _starts_within_bounds(self) -> Self:
        low, high, start = (getattr(self, each) for each in ("low", "high", "start"))
        if low > high:
            raise ValueError(f"The lowest, {low}, is above the highest, {high}.")
        if not low <= start <= high:
            raise ValueError(f"It starts at {start}, which is not from {low} to {high}.")
        return self


class Rating(Valued, Stored, Bounded):
    group: Line = like("Group", "group_names", hint="Its heading on the sheet, such as Skills.")
    low: int = number("Lowest", -HIGHEST, HIGHEST, 0)
    high: int = number("Highest", -HIGHEST, HIGHEST, 10)
    start: int = number("Starts at", -HIGHEST, HIGHEST, 0)
    rolled: bool = words("A tap rolls it", True)
    check: Line = _its_check("The first check")
    second: Line = one_of("Usual second rating", "rating_names", blank="The best of the group")
    help: Line = words("What it covers")


class Budget(Named):
    name: Name = Field(title="Group", description="As its ratings name it.")
    points: int = number("Points to spend", 0, 9_999, hint="Each raises a rating by 1.")
    high: int | None = number("Highest for a new agent", -HIGHEST, HIGHEST, None)


class Derived(Valued):
    formula: Sum = Field(
        title="Formula", min_length=1, description="Like ({Strength} + {Stamina}) / 2."
    )
    group: Line = like("Group", "group_names", hint="Its heading on the sheet.")
    check: Line = _its_check()


class PoolRow(Valued, Stored):
    size: Sum = words("Holds", hint="A number or a formula, up to 99. Empty for no limit.")
    start: Sum = words("Starts at", hint="A number or a formula. Empty for full.")
    refills: When = words("Refills", NEVER)
    check: Line = _its_check()
    help: Line = words("What it is for")

    @model_validator(mode="after")
    def _has_something_to_refill_to(self) -> Self:
        if self.refills != NEVER and not self.size:
            raise ValueError("A pool that refills must say how much it holds.")
        return self


class TrackRow(Stored):
    levels: Annotated[tuple[PlainName, ...], _split_at("[\n;,]")] = words(
        "Levels", (), hint="From the lightest to the worst."
    )
    boxes: Sum = words("Boxes", hint="In place of levels: a number or a formula.")
    counts_down: bool = words("Show what is left, and not the harm taken", False)
    penalties: Penalties = lines(
        "Penalties", hint="Like “Hurt: −1”, “4: −1” or “2 left: −20”. Each lasts until the next."
    )
    when_full: Annotated[Literal["nothing", "knocked out", "fatal"], BeforeValidator(_loosely)] = (
        words("When it is full", "nothing")
    )
    overflow: Line = one_of("Further damage goes to", "track_names", blank="Nowhere")
    heals: When = words("Heals", NEVER)
    heal_days: int | None = number(
        "Days to heal a level or box", 1, MOST_DAYS, None, hint="Empty if time does not heal it."
    )
    help: Line = words("What marks it")

    @model_validator(mode="after")
    def _has_a_length(self) -> Self:
        if bool(self.levels) == bool(self.boxes):
            raise ValueError("A track has either named levels or a number of boxes.")
        refuse_twins(self.levels)
        return self

    @model_validator(mode="after")
    def _penalties_have_places(self) -> Self:
        for penalty in map(read_penalty, self.penalties):
            if penalty.mentions(self.levels) and self.levels:
                raise ValueError(f"It has a penalty at “{penalty.at}”, and no such level.")
        return self


class ListRow(Stored, Bounded):
    numbered: bool = words("Each entry has a number", False)
    low: int = number("Lowest", -HIGHEST, HIGHEST, 0)
    high: int = number("Highest", -HIGHEST, HIGHEST, 10)
    start: int = number("Starts at", -HIGHEST, HIGHEST, 0)
    check: Line = _its_check()
    help: Line = words("What goes in it")

    @model_validator(mode="after")
    def _rolls_a_number(self) -> Self:
        if self.check and not self.numbered:
            raise ValueError("Only entries that have a number can be rolled.")
        return self


class Check(Keyed):
    dice: Rolled = Field(
        title="Dice",
        min_length=1,
        description="Like 1d100, {rating}d6kh1 or 4dF + {rating}. {rating} is what was tapped.",
    )
    successes: Outcomes = lines(
        "Successes",
        ...,
        hint="Like “6: Success” or “at most {rating}”. The first line that holds is the outcome.",
    )
    failures: Outcomes = lines(
        "Failures", hint="Read if no success holds. Like “1: Fumble” or “otherwise: Trouble”."
    )
    no_dice: Rolled = words("Dice for a pool of none", hint="Like 2d6kl1.")
    second: Line = one_of("{second} is picked from", "group_names", blank="No group")
    difficulty: int = number("Usual {difficulty}", -HIGHEST, HIGHEST, 0)
    step: int = number(
        "One step harder",
        -HIGHEST,
        HIGHEST,
        1,
        hint="Is added to {difficulty} or, in a check with none, taken off {rating}.",
    )

    @field_validator("dice", "no_dice")
    @classmethod
    def _has_dice(cls, text: str) -> str:
        if text and not read_recipe(text).terms:
            raise ValueError("A check needs dice, such as 2d6.")
        return text

    @field_validator("successes")
    @classmethod
    def _can_succeed(cls, texts: tuple[str, ...]) -> tuple[str, ...]:
        if all(read_outcome(each).qualifies for each in texts):
            raise ValueError("A check needs a line that says when it succeeds.")
        return texts


class Rung(Named):
    name: Name = Field(title="Word")
    number: int = number("Number", -HIGHEST, HIGHEST)


class TurnOrderRule(Table):
    by: Rolled = words(
        "Formula or dice", hint="Like {Agility} or 1d10 + {Agility}. Empty for agents first."
    )
    each_round: bool = words("Work it out again each round", False)


class Listed(GearRow):
    name: PlainName = Field(title="Name")
    renamed_to: Line = ""


class WeaponRow(Listed):
    rating: Line = one_of("Rolled with", "attack_names", blank="No roll: it always hits")
    check: Line = _its_check("The rating’s own")
    defence: Sum = words(
        "Target’s defence", hint="A formula of the target’s ratings, used as {difficulty}."
    )
    damage: Rolled = Field(
        title="Damage",
        min_length=1,
        description="Like 2, 1d6 + {Strength} or 1 + {margin}, which is how well it hit.",
    )
    track: Line = one_of("Damage goes to", "track_names", blank="The first track")
    ammo: int | None = number("Ammunition", 1, 999, None)
    unarmed: bool = words("Everyone has it, like a fist", False)

    @model_validator(mode="after")
    def _fists_need_no_loading(self) -> Self:
        if self.unarmed and self.ammo:
            raise ValueError("A weapon that everyone has takes no ammunition.")
        return self


class Equipment(Listed):
    description: Line = words("Description")
    armour: int = number("Armour", 0, 99, 0, hint="Taken off the damage of each hit.")
    uses: int | None = number("Uses", 1, 999, None)


class ReadyMade(Named):
    name: Name = Field(title="Name")
    blurb: Line = words("In a line")
    ratings: dict[Name, Amount] = Field(
        {}, title="Ratings", description="Any others are at their start.", max_length=200
    )
    lists: Annotated[tuple[Line, ...], _split_at("\n")] = lines(
        "Lists", hint="Like “Bonds: My sister Ilse 12”."
    )
    gear: Annotated[tuple[Name, ...], _split_at("[\n;,]")] = words("Gear", ())

    @field_validator("ratings")
    @classmethod
    def _each_once(cls, ratings: dict[str, int]) -> dict[str, int]:
        refuse_twins(ratings)
        return ratings

    @field_validator("lists")
    @classmethod
    def _each_names_its_list(cls, texts: tuple[str, ...]) -> tuple[str, ...]:
        for text in texts:
            if not all(part.strip() for part in text.partition(":")):
                raise ValueError(f"“{text}” needs a list’s name, a colon and some words.")
        return texts
