"""The rows of a character sheet, each with its odds."""

from rules.classified.checks import USUAL_DIFFICULTY, Check, hindrances, weapon_check
from rules.classified.gear import arms, damage_factor
from rules.classified.house import HouseRules
from rules.classified.sheet import Rating, Sheet
from rules.classified.tables import CATEGORIES, MEDICAL, STAT_KINDS
from rules.figures import Figure
from rules.sheets import Row, Section
from rules.working import Term

TAKE_A_HIT = Row("Take a hit", "damage", detail="A fall, a blast or a stray round")
_TREAT = Row("Treat an injury", "treat", detail="A Medical roll, between missions")


def sections(figure: Figure, house: HouseRules) -> dict[str, Section]:
    sheet, modifiers = Sheet.read(figure.ratings), hindrances(figure, house)
    skills = sheet.skills(house)
    terms = (Term(f"Odds against difficulty {USUAL_DIFFICULTY}"), *(m.term for m in modifiers))

    def section(ratings: list[Rating], *, folded: bool = True) -> Section:
        return Section(tuple(_skill(Check(each, modifiers)) for each in ratings), terms, folded)

    stats = (Row(name, "", name, value, STAT_KINDS[name]) for name, value in sheet.stats.items())
    untrained: dict[str, Section] = {
        name: section([s for s in skills if not s.points and s.skill and s.skill.category == name])
        for name in CATEGORIES
    }
    return {
        "stats": Section(tuple(stats)),
        "trained": section([each for each in skills if each.points], folded=False),
        **untrained,
        "moves": Section((TAKE_A_HIT, _TREAT) if sheet.skill(house, MEDICAL) else (TAKE_A_HIT,)),
    }


def _skill(check: Check) -> Row:
    rating, skill = check.rating, check.rating.skill
    detail = skill.formula if skill else "No longer in the house rules"
    chance = check.chance(USUAL_DIFFICULTY)
    return Row(rating.name, "roll", rating.name, rating.value, detail, chance)


def attacks(figure: Figure, house: HouseRules) -> Section:
    rows = []
    for gear, weapon in arms(figure):
        check = weapon_check(figure, house, weapon)
        detail = f"DF {damage_factor(gear, weapon, figure)} · {check.rating.name}"
        chance = check.chance(weapon.bands.get("short", USUAL_DIFFICULTY))
        rows.append(Row(gear.name, "attack", gear.key, check.rating.value, detail, chance))
    assumed = Term(f"Odds at short range, or against a defence of {USUAL_DIFFICULTY}")
    return Section(tuple(rows), (assumed, *(each.term for each in hindrances(figure, house))))
