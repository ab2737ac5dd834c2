"""The rows and vitals of a character sheet."""

from rules.figures import Figure, Gear
from rules.sheets import Fact, Row, Section, Vitals
from rules.subterfuge import health
from rules.subterfuge.actions import items
from rules.subterfuge.actions.moves import MOVES
from rules.subterfuge.actions.roll import COVERS
from rules.subterfuge.checks import Check
from rules.subterfuge.conditions import ACTED, ACTIONS_A_TURN
from rules.subterfuge.gear import Weapon, arms, guns, spare_ammo
from rules.subterfuge.house import HouseRules
from rules.subterfuge.odds import APPROACHES, DIFFICULTIES
from rules.subterfuge.sheet import ABILITIES, IN_MELEE, Sheet, Slot
from rules.weapons import UNARMED
from rules.words import counted

TAKE_A_HIT = Row("Take a hit", "damage", detail="A trap, a blast or a fall")
PLIGHT = Row("Surprise or a cloud", "plight")
_HAZARDS = (
    Row("Detect a trap", "trap", "detect"),
    Row("Disarm a trap", "trap", "disarm"),
    TAKE_A_HIT,
)


def sections(figure: Figure) -> dict[str, Section]:
    sheet = Sheet.read(figure.ratings)
    checks = (Check(figure, each) for each in APPROACHES)
    approaches = (
        Row(c.name, "roll", c.name, None, f"{c.needs}. {COVERS[c.approach]}", c.chance)
        for c in checks
    )
    skills = [row for slot in sheet.skills for row in _skill(slot)]
    if blanks := len(sheet.slots) - len(sheet.skills):
        detail = f"{counted(blanks, 'slot')} left: fill one now, or in the middle of a roll"
        skills.append(Row("Blank slot", "fill_slot", detail=detail))
    dodge = Check(figure, sheet.approaches[0]).chance
    moves = [Row("Dodge", "dodge", detail="Stop the next attack on you", chance=dodge)]
    if figure.fighting:
        moves += [
            Row(name, "move", key, None, does, at_once=True) for key, (name, does) in MOVES.items()
        ]
    return {
        "approaches": Section(tuple(approaches)),
        "skills": Section(tuple(skills)),
        "moves": Section(tuple(moves)),
        "hazards": Section(_HAZARDS, folded=True),
    }


def _skill(slot: Slot) -> list[Row]:
    if not slot.left:
        return [Row(slot.skill, "roll", slot.key, 0, "Used up until the next game session")]
    rows = [Row(slot.skill, "roll", slot.key, slot.left, "Makes a roll one step easier")]
    for name in slot.abilities:
        detail = f"{slot.skill}: {ABILITIES[name][1] if name in ABILITIES else 'special ability'}"
        key = f"{slot.key}:{name}"
        action, subject = ("attack", f"{UNARMED}:{key}") if name in IN_MELEE else ("ability", key)
        rows.append(Row(name, action, subject, detail=detail))
    return rows


def attacks(figure: Figure, house: HouseRules) -> Section:
    best = Check(figure, Sheet.read(figure.ratings).approaches[0])
    chance = best.chance if figure.agent else None
    ready_first = sorted(arms(figure, house), key=lambda arm: arm[0].ammo == 0 or arm[1].spoiled)
    return Section(
        tuple(Row(g.name, "attack", g.key, None, _about(w), chance) for g, w in ready_first)
    )


def _about(weapon: Weapon) -> str:
    notes = {"can be split": weapon.splits, "stuns": weapon.stuns, "sabotaged": weapon.spoiled}
    return " · ".join((f"Damage {weapon.damage}", *(note for note, so in notes.items() if so)))


def handling(figure: Figure, gear: Gear) -> tuple[Row, ...]:
    weapon = next((weapon for gun, weapon in guns(figure) if gun.key == gear.key), None)
    if weapon and weapon.spoiled:
        return (Row("Repair", "reload", gear.key, at_once=True),)
    if weapon and gear.ammo == 0 and spare_ammo(figure):
        return (Row("Reload", "reload", gear.key, at_once=True),)
    label = items.button(gear)
    return (Row(label, "use", gear.key),) if label else ()


def vitals(figure: Figure) -> Vitals:
    sheet, armour = Sheet.read(figure.ratings), health.armour(figure)
    summary = [f"Stat {sheet.stat}", *(slot.skill for slot in sheet.skills)]
    if sheet.defences:
        rungs = dict.fromkeys(DIFFICULTIES[each] for each in sheet.defences.values())
        summary += [f"Health {sheet.health}", f"Defence {' / '.join(rungs)}"]
    facts = [Fact("Stat", f"{sheet.stat}, with Armour {armour}" if armour else str(sheet.stat))]
    if figure.fighting and not figure.out_of_action:
        left = max(0, ACTIONS_A_TURN - figure.value_of(ACTED.name))
        facts.append(Fact("This turn", f"{counted(left, 'action')} left", harm=not left))
    harm = f"Health {health.left(figure)} of {sheet.health}"
    return Vitals(harm, f"Armour {armour}" if armour else "None", " · ".join(summary), tuple(facts))
