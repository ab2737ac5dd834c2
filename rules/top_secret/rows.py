"""What a character sheet shows: its rows, each with its odds, and its vitals."""

from collections.abc import Iterator
from dataclasses import replace

from rules.figures import Figure, Gear
from rules.sheets import Fact, Row, Section, Vitals
from rules.top_secret import states as s
from rules.top_secret import techniques as t
from rules.top_secret import turn
from rules.top_secret.actions.attack import does
from rules.top_secret.actions.moves import LET_GO, STAND
from rules.top_secret.body import VITAL, areas, spoken, unconscious
from rules.top_secret.checks import (
    attack_check,
    check_of,
    escape_check,
    fighting_check,
    technique_check,
)
from rules.top_secret.creation import RANKS
from rules.top_secret.gear import BARE_HANDS, dropped, to_hand
from rules.top_secret.house import HouseRules
from rules.top_secret.sheet import Rating, Sheet
from rules.working import Term

TAKE_A_HIT = Row("Take a hit", "damage", detail="A fall, a blast or a stray round")
SITUATION = Row("Situation", "plight", detail="Prone, surprised or in the dark")
ROLL_ATTRIBUTES = Row("Roll attributes", "attributes", detail="Or tap a number below to type it")
_FIRST_AID = Row("First aid", "first_aid", detail="One try for each wounded location")


def sections(figure: Figure, house: HouseRules) -> dict[str, Section]:
    sheet = Sheet(figure.ratings, house)
    idle = turn.bar_to_attacking(figure, again=s.has(figure, s.FLURRY))
    known = {each: _technique(figure, house, each, idle) for each in sheet.techniques}
    return {
        "now": Section(
            tuple(_pressing(figure, house)), (Term(_sentence(idle), idle.firm),) if idle else ()
        ),
        "techniques": Section(tuple(known[each] for each in known if each not in t.DEFENCES)),
        "defences": Section(tuple(known[each] for each in known if each in t.DEFENCES)),
        "attributes": Section(
            tuple(Row(a.name, "roll", a.name, a.score) for a in sheet.attributes)
        ),
        "skills": Section(tuple(_skill(figure, each) for each in sheet.skills if each.rank)),
        "unskilled": Section(
            tuple(_skill(figure, each) for each in sheet.skills if not each.rank), folded=True
        ),
        "moves": Section((_FIRST_AID,)),  # those of "now" join it, and must fit on its line
        "mishaps": Section((TAKE_A_HIT, SITUATION)),
    }


def _pressing(figure: Figure, house: HouseRules) -> Iterator[Row]:
    """The ways out of whatever the fight has done to it."""
    if holder := s.partner(figure, s.HELD):
        yield Row("Escape", "escape", holder, chance=escape_check(figure, house).chance)
    if held := s.partner(figure, s.HOLDING):
        chance = fighting_check(figure, house, None).chance
        yield Row("Tighten", "squeeze", held, chance=chance)
    if s.has(figure, s.PRONE):
        yield Row("Stand up", "move", STAND, detail="Takes the action", at_once=True)
    if s.has(figure, s.HOLDING):
        yield Row("Let go", "move", LET_GO, at_once=True)


def pick_up(gear: Gear) -> Row:
    return Row("Pick up", "move", gear.key, detail="Takes the action", at_once=True)


def _sentence(bar: turn.Bar) -> str:
    """Without its subject, whose sheet this is: "Needs a hold first", "Stunned"."""
    words = bar.reason.removeprefix("is ").removeprefix("has already ")
    return words[0].upper() + words[1:]


def _action(technique: t.Technique) -> str:
    return "attack" if technique in t.STRIKES else "" if technique in t.DEFENCES else "prepare"


def _technique(
    figure: Figure, house: HouseRules, technique: t.Technique, idle: turn.Bar | None
) -> Row:
    """It keeps its place when it cannot be used, and says why. `idle` is said above the list."""
    check, detail = technique_check(figure, house, technique), technique.purpose
    bar = turn.bar_to_technique(figure, house, technique)
    if bar and bar != idle and technique not in t.DEFENCES:
        detail = _sentence(bar)
    elif technique == t.MULTIPLE_ATTACKS:
        detail = f"Attack {figure.value_of(s.FLURRY.name) + 1} of {check.rating.level}"
    row = Row(technique.name, _action(technique), technique.key, detail=detail)
    if bar and bar.firm and technique not in t.DEFENCES:
        return row
    return replace(row, chance=check.chance, spread=check.spread)


def _skill(figure: Figure, skill: Rating) -> Row:
    detail, chance = f"{RANKS[skill.rank]} · {skill.attribute}", check_of(figure, skill).chance
    return Row(skill.name, "roll", skill.name, skill.score, detail, chance)


def attacks(figure: Figure, house: HouseRules) -> Section:
    rows = []
    for gear in sorted((*to_hand(figure), BARE_HANDS), key=lambda gear: gear.ammo == 0):
        check = attack_check(figure, house, None, gear)
        detail = f"{does(gear)} · {check.rating.name}"
        rows.append(Row(gear.name, "attack", gear.key, check.rating.score, detail, check.chance))
    for gear in filter(dropped, figure.gear):  # it keeps its row, so that nothing moves
        rows.append(replace(pick_up(gear), label=gear.name, detail="Dropped: tap to pick up"))
    return Section(tuple(rows), (Term("Odds before any defence"),))


def vitals(figure: Figure, house: HouseRules) -> Vitals:
    sheet, everywhere = Sheet(figure.ratings, house), areas(figure).values()
    hurt = [each for each in everywhere if each.wounds or each.bruises]
    harm = "Unhurt"
    if hurt:
        worst = max(hurt, key=lambda area: (area.knocks_out, area.wounds, area.bruises))
        harm = f"{spoken(worst.location).capitalize()}: {worst}"
        harm += f", +{len(hurt) - 1} more" if hurt[1:] else ""
    style = sheet.style()
    facts = [Fact(style.name, str(style.score)), Fact("Injuries", harm, harm=bool(hurt))]
    if unconscious(figure) and not s.has(figure, s.OUT):  # which says so itself
        facts.append(Fact("State", "Knocked out", harm=True))
    elif useless := [spoken(a.location) for a in hurt if a.full and a.location not in VITAL]:
        facts.append(Fact("Limbs", f"Useless {', '.join(useless)}", harm=True))
    return Vitals(harm, "None", sheet.summary, tuple(facts))
