"""Making a character: templates, dials, skills of one's own, and the limits on attributes."""

from collections.abc import Iterator

from rules import mission_points
from rules.figures import Figure, gear_named
from rules.house import still_offered
from rules.refusal import Refusal
from rules.sheets import Audit, Budget, Dial, Speciality, Template, overspent
from rules.top_secret.gear import catalogue
from rules.top_secret.house import (
    ATTRIBUTES,
    HIGHEST_ATTRIBUTE,
    HIGHEST_LEVEL,
    PRIMARIES,
    STYLES,
    HouseRules,
    ReadyMade,
)
from rules.top_secret.sheet import VERSION, Rating, Sheet
from rules.top_secret.techniques import TECHNIQUES
from rules.words import fold

LOWEST_ROLL, HIGHEST_ROLL = 20, 79
RANKS = ("Unskilled", *(f"Level {level}" for level in range(HIGHEST_LEVEL + 1)))
_FULL_NAMES = ("Strength", "Reflexes", "Intelligence", "Willpower", "Constitution")
_EXAMPLES = ("Rowing", "Juggling", "Forgery", "Gambling", "Running", "Skiing", "Piloting")
_OWN = {f"{attribute} skill": attribute for attribute in ATTRIBUTES}
SPECIALITIES = tuple(
    Speciality(skill, "Skill", (example,)) for skill, example in zip(_OWN, _EXAMPLES, strict=True)
)


def blank(house: HouseRules) -> Template:
    attributes = dict.fromkeys(PRIMARIES, house.creation.total // len(PRIMARIES))
    ratings = {"version": VERSION, "attributes": attributes}
    return Template("Agent", "Roll the five attributes, or type them in.", ratings)


def template(row: ReadyMade, house: HouseRules) -> Template:
    levels = still_offered(house.all_skills, row.levels)
    known, on_sale = set(map(fold, row.techniques)), catalogue(house)
    ratings = {
        "version": VERSION,
        "attributes": dict(row.attributes),
        "skills": {name: level + 1 for name, level in levels.items()},
        "techniques": {key: 1 for key, each in TECHNIQUES.items() if fold(each.name) in known},
    }
    gear = tuple(gear_named(on_sale, name) for name in row.gear)
    return Template(row.name, row.blurb, ratings, gear=gear, house=True)


def dials(sheet: Sheet) -> Iterator[Dial]:
    for each, hint in zip(sheet.attributes, _FULL_NAMES, strict=False):
        yield Dial(each.path, each.name, "Attributes", each.score, 1, HIGHEST_ATTRIBUTE, hint)
    yield from (_levels(each, "Fighting styles") for each in sheet.skills[: len(STYLES)])
    yield from _ticks(sheet)
    yield from (_levels(each, "Skills") for each in sheet.skills[len(STYLES) :])


def _levels(skill: Rating, group: str) -> Dial:
    hint = f"{skill.attribute}: scores {skill.score}"
    return Dial(skill.path, skill.name, group, skill.rank, 0, len(RANKS) - 1, hint, names=RANKS)


def _ticks(sheet: Sheet) -> Iterator[Dial]:
    for key, each in TECHNIQUES.items():
        known, names = int(each in sheet.techniques), ("Not known", "Known")
        path = ("techniques", key)
        yield Dial(path, each.name, "Techniques", known, 0, 1, each.purpose, names=names)


def own_skill_path(sheet: Sheet, kind: str, text: str) -> tuple[str, ...]:
    if kind not in _OWN:
        raise Refusal("A skill rests on one of the seven attributes.", "skill")
    if not (name := " ".join(text.split())):
        raise Refusal("Name the skill.", "text")
    if twin := sheet.rating(name):
        raise Refusal(f"{twin.name} is already on the sheet.", "text")
    return ("own", _OWN[kind], name)


def audit(figure: Figure, house: HouseRules) -> Audit:
    """Only dice can beat the house's limits. Typed attributes are held to them, like a top-up."""
    sheet, rolled = Sheet(figure.ratings, house), figure.ratings.get("rolled", {})
    values = {name: sheet.attribute(name) for name in PRIMARIES}
    total = max(house.creation.total, sum(rolled.values()))
    budgets = (Budget("Attributes", sum(values.values()), total), *mission_points.budget(figure))
    problems = overspent(*budgets)
    for name, value in values.items():
        thrown = rolled.get(name, LOWEST_ROLL)
        if not LOWEST_ROLL <= value <= HIGHEST_ROLL:
            problems.append(f"{name} {value} is outside {LOWEST_ROLL} to {HIGHEST_ROLL}")
        elif value < thrown:
            problems.append(f"{name} {value} is below the {thrown} that was rolled")
        elif value > max(thrown, house.creation.highest):
            problems.append(f"{name} {value} is above {house.creation.highest}, and was not rolled")
    return Audit(budgets, tuple(problems))
