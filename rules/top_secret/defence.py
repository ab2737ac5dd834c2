"""What the target does about a blow that is about to land."""

from typing import NamedTuple

from rules.figures import Figure, Gear
from rules.procedure import Decision, Option, Steps, decide
from rules.top_secret import states as s
from rules.top_secret import techniques as t
from rules.top_secret import turn
from rules.top_secret.bout import Bout
from rules.top_secret.checks import defence_check, make, technique_check
from rules.top_secret.gear import named, set_dropped
from rules.top_secret.grades import Grade
from rules.top_secret.house import HouseRules
from rules.top_secret.inputs import FightInputs
from rules.top_secret.preparations import attack_defend, take_up
from rules.top_secret.sheet import Sheet
from rules.working import Line

PLAIN, SPLIT, NONE = "plain", "split", "none"


class Defence(NamedTuple):
    way: str = NONE
    grade: Grade | None = None

    @property
    def blocks(self) -> bool:
        return bool(self.grade and self.grade.passed)


def defend(bout: Bout, gear: Gear, inputs: FightInputs) -> Steps[Defence]:
    who, house = inputs.target, bout.house
    figure = yield from bout.refresh("defender", who)
    way = inputs.defence or (yield from _choose(figure, house, bout[bout.actor]))
    if way == NONE:
        yield Line(f"{figure.name} makes no defence.")
        return Defence()
    if way == t.ATTACK_DEFEND.key:
        check = technique_check(figure, house, t.ATTACK_DEFEND)
        stance = yield from make(figure, check, "for Attack/Defend", key="stance")
        attack_defend(bout, who, stance.grade)
    elif way == SPLIT:
        bout.impose(who, s.SPLIT)

    technique = next((each for each in t.DEFENCES if each.key == way), None)
    check = defence_check(bout[who], house, technique)
    why = f"for {technique.name}" if technique else "to defend"
    grade = (yield from make(figure, check, why, inputs.defence_ruled, "defence")).grade
    told = technique.outcome(grade) if technique else "Blocked." if grade.passed else "Not blocked."
    yield Line(told, f"{figure.name}:")
    take_up(bout, who, technique)
    bout.impose(who, s.DEFENDED)
    if technique == t.INSTANT_DEFENSE:
        _instant(bout, who, grade)
    elif technique == t.MULTIPLE_DEFENSE:
        _multiple(bout, who, grade, gear)
    return Defence(way, grade)


def _choose(figure: Figure, house: HouseRules, attacker: Figure) -> Steps[str]:
    """The defender is asked only if there is something to give up."""

    def can(technique: t.Technique) -> bool:
        return not turn.bar_to_technique(figure, house, technique)

    if s.has(figure, s.SURPRISED) and can(t.INSTANT_DEFENSE):
        return t.INSTANT_DEFENSE.key
    if turn.bar_to_defending(figure):
        return NONE
    if s.has(figure, s.PARRIES):
        return t.MULTIPLE_DEFENSE.key
    if not turn.uncommitted(figure):
        return PLAIN

    full, half = (defence_check(figure, house, split=each).chance for each in (False, True))
    options = [
        Option(PLAIN, "Defend", "No attack this turn", chance=full),
        Option(SPLIT, "Defend at half", "Keep an attack, also at half", chance=half),
    ]
    for each in filter(can, (t.ATTACK_DEFEND, t.MULTIPLE_DEFENSE)):
        chance = technique_check(figure, house, each).chance
        options.append(Option(each.key, each.name, each.purpose, chance=chance))
    options.append(Option(NONE, "Take it", "Keep an attack at full"))
    title, detail = f"Defend, {figure.name}?", f"{attacker.name}’s attack is on target."
    choice = yield from decide(Decision("defend", figure.key, title, tuple(options), detail))
    return choice.option


def _instant(bout: Bout, who: str, grade: Grade) -> None:
    if grade == Grade.LUCKY_BREAK:
        bout.impose(who, s.RIPOSTE)
        bout.tell(f"{bout[who].name} gets a free attack")
    if grade == Grade.BAD_BREAK:
        bout.slow(who)


def _multiple(bout: Bout, who: str, grade: Grade, gear: Gear) -> None:
    made = bout[who].value_of(s.PARRIES.name) + 1
    level = Sheet(bout[who].ratings, bout.house).style(t.MULTIPLE_LEVEL).level
    bout.lift(who, s.PARRIES, s.EASY_DEFENCE)
    if goes_on := made < level and grade != Grade.BAD_BREAK:
        bout.impose(who, s.PARRIES, made)
    if grade == Grade.LUCKY_BREAK and gear.weapon:
        bout.effects.append(set_dropped(gear, down=True))
        bout.tell(f"Drops {named(bout[bout.actor], gear)}")
    elif grade == Grade.LUCKY_BREAK and goes_on:
        bout.impose(who, s.EASY_DEFENCE)
