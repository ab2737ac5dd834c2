"""Making a character: templates, what can be edited, and the limits on a new agent."""

from collections.abc import Iterator
from dataclasses import replace

from rules import mission_points
from rules.figures import Figure, Gear, Pool, gear_named
from rules.sheets import Audit, Dial, Phrase, Template, overspent
from rules.subterfuge import house as limits
from rules.subterfuge.actions.shop import XP
from rules.subterfuge.gear import SMOKE_GRENADE, STARTING_GEAR, Weapon, armed, catalogue
from rules.subterfuge.house import STARTING_HEALTH, STARTING_SLOTS, HouseRules, Opponent, ReadyMade
from rules.subterfuge.odds import APPROACHES, DIFFICULTIES, HIGHEST_STAT, LADDER, LOWEST_STAT
from rules.subterfuge.sheet import MIDDLING_STAT, MOST_SLOTS, VERSION, Sheet

MOST_XP_SPENT = 999
_BLANK = ReadyMade(name="Agent", blurb="One number, and a past to be revealed.", stat=MIDDLING_STAT)


def blank(house: HouseRules) -> Template:
    return replace(agent(_BLANK, house), house=False)


def agent(row: ReadyMade, house: HouseRules) -> Template:
    ratings = {
        "version": VERSION,
        "stat": row.stat,
        "health": STARTING_HEALTH,
        "slots": STARTING_SLOTS,
        "skills": {str(n): skill for n, skill in enumerate(row.skills, 1)},
    }
    gear = tuple(gear_named(catalogue(house), name) for name in STARTING_GEAR)
    return Template(row.name, row.blurb, ratings, {XP.name: Pool(0)}, gear, house=True)


def opponent(row: Opponent, house: HouseRules) -> Template:
    ratings = {
        "version": VERSION,
        "stat": row.stat,
        "health": row.health,
        "armour": row.armour,
        "defence": {each: LADDER.index(getattr(row, each)) for each in APPROACHES},
    }
    known = (*catalogue(house), SMOKE_GRENADE)
    gear: list[Gear] = [armed(n, "", Weapon(damage=d, kind="gun")) for n, d in row.guns.items()]
    gear += [armed(name, "", Weapon(damage=damage)) for name, damage in row.melee.items()]
    gear += [gear_named(known, name) for name in row.gear]
    printed = row in limits.DEFAULT_HOUSE.opponents
    return Template(row.name, row.blurb, ratings, gear=tuple(gear), house=not printed)


def dials(sheet: Sheet) -> Iterator[Dial]:
    hint = "High for Subterfuge, low for Submachine Guns"
    yield Dial(("stat",), "Stat", "Ratings", sheet.stat, LOWEST_STAT, HIGHEST_STAT, hint)
    yield Dial(("health",), "Maximum Health", "Ratings", sheet.health, 1, limits.MOST_HEALTH)
    if sheet.defences:
        yield Dial(("armour",), "Armour", "Ratings", sheet.armour, 0, limits.MOST_ARMOUR)
        rungs = tuple(DIFFICULTIES.values())
        for a, d in sheet.defences.items():
            yield Dial(("defence", a), APPROACHES[a], "Defence", LADDER.index(d), 0, 2, names=rungs)
        return
    yield Dial(("slots",), "Skill slots", "Ratings", len(sheet.slots), 0, MOST_SLOTS)
    yield Dial(("xp_spent",), "XP spent", "Ratings", sheet.xp_spent, 0, MOST_XP_SPENT)
    for slot in sheet.skills:
        group, limit, names = "Skill uses", f"{slot.skill}, a session", ("Once", "Twice")
        yield Dial(("used", slot.key), f"{slot.skill}, used", group, slot.used, 0, slot.uses)
        yield Dial(("twice", slot.key), limit, group, slot.uses - 1, 0, 1, names=names)


def phrases(sheet: Sheet) -> Iterator[Phrase]:
    for slot in sheet.slots:
        yield Phrase(("skills", slot.key), f"Skill {slot.key}", slot.skill)
        yield Phrase(("abilities", slot.key), f"Special ability {slot.key}", slot.own_ability)


def audit(figure: Figure) -> Audit:
    sheet, borrowed = Sheet.read(figure.ratings), mission_points.budget(figure)
    problems = [f"A second use of {slot.skill} costs XP" for slot in sheet.skills if slot.twice]
    if sheet.health > STARTING_HEALTH:
        problems.append(f"Health {sheet.health} is above the starting {STARTING_HEALTH}")
    if len(sheet.slots) > STARTING_SLOTS:
        problems.append(
            f"{len(sheet.slots)} skill slots are more than the starting {STARTING_SLOTS}"
        )
    return Audit(borrowed, (*problems, *overspent(*borrowed)))
