"""The outcomes of the five techniques that prepare a separate roll."""

from rules.dice import Dice
from rules.procedure import Steps
from rules.top_secret import states as s
from rules.top_secret import techniques as t
from rules.top_secret.body import BRUISE, LEGS
from rules.top_secret.bout import SURPRISE, Bout
from rules.top_secret.grades import Grade
from rules.top_secret.harm import hurt
from rules.top_secret.inputs import FightInputs
from rules.top_secret.sheet import Sheet, part
from rules.words import counted
from rules.working import Line

# What the log says of each, when it works and when it does not.
DEEDS = {
    t.ATTACK_DEFEND: ("is ready to strike and block", "fails at Attack/Defend"),
    t.BLINDFIGHTING: ("senses the foe", "cannot find the foe"),
    t.INSTANT_STAND: ("springs up", "struggles to get up"),
    t.LEAP: ("leaps", "makes a short leap"),
    t.SURPRISE_ACTION: ("does the unexpected", "surprises nobody"),
}
_STANCES = {
    Grade.LUCKY_BREAK: "Both at full, for two turns",
    Grade.SUCCESS: "Both at full",
    Grade.FAILURE: "Attack and defence at half",
    Grade.BAD_BREAK: "One at half, and the other fails",
}


def take_up(bout: Bout, who: str, technique: t.Technique | None) -> None:
    """A change of technique ends a run of luck with Attack/Defend."""
    if technique not in (None, t.ATTACK_DEFEND):
        bout.lift(who, s.FLOWING, s.CARRIED)


def prepare(bout: Bout, technique: t.Technique, grade: Grade, inputs: FightInputs) -> Steps[None]:
    if bout[bout.actor].fighting:
        bout.impose(bout.actor, s.tried(technique))
    match technique:
        case t.ATTACK_DEFEND:
            attack_defend(bout, bout.actor, grade)
            bout.tell(_STANCES[grade])
        case t.BLINDFIGHTING:
            _blindfighting(bout, grade)
        case t.INSTANT_STAND:
            _instant_stand(bout, grade, inputs.target)
        case t.LEAP:
            yield from _leap(bout, grade)
        case t.SURPRISE_ACTION:
            _surprise_action(bout, grade, inputs)


def attack_defend(bout: Bout, who: str, grade: Grade) -> None:
    bout.lift(who, s.BOTH, s.SPLIT, s.TANGLED)  # a second try replaces the first
    bout.impose(who, s.BOTH if grade.passed else s.SPLIT if grade == Grade.FAILURE else s.TANGLED)
    if grade == Grade.LUCKY_BREAK:
        bout.impose(who, s.FLOWING)


def _blindfighting(bout: Bout, grade: Grade) -> None:
    if grade.passed:
        bout.impose(bout.actor, s.SENSING)
    if grade == Grade.LUCKY_BREAK:
        bout.impose(bout.actor, s.KEEN)
        bout.tell("First attack at full, then half")
    elif grade == Grade.BAD_BREAK:
        bout.impose(bout.actor, s.NO_ATTACK)
        bout.tell(s.NO_ATTACK.label)
    else:
        bout.tell("Fights at half" if grade.passed else "Still fights at quarter")


def _instant_stand(bout: Bout, grade: Grade, foe: str) -> None:
    if grade != Grade.BAD_BREAK:
        bout.lift(bout.actor, s.PRONE)
    if grade.passed:
        bout.tell("Can still act")
    else:
        bout.tell("Still prone" if grade == Grade.BAD_BREAK else "Standing")
        bout.use_up_turn()
    if grade == Grade.LUCKY_BREAK and foe:
        bout.follow_up(foe, SURPRISE)


def _leap(bout: Bout, grade: Grade) -> Steps[None]:
    who = bout.actor
    mov = Sheet(bout[who].ratings, bout.house).attribute("MOV")
    up, along = (part(mov * share, 100) for share in ((10, 20) if grade.passed else (5, 10)))
    distance = f"{up} ft up or {along} ft along"
    if grade == Grade.BAD_BREAK:  # the card has room only for the bad landing
        yield Line(f"{distance}.", about=(who,))
    else:
        bout.tell(distance, about=who)
    bout.impose(who, s.LEAPT)
    if grade == Grade.LUCKY_BREAK:
        bout.impose(who, s.FLYING)
    if not grade.passed:
        bout.use_up_turn()
    if grade == Grade.BAD_BREAK:
        bruises = (yield from bout.throw("damage", who, Dice(1, 4), "for bruises, minus 1")) - 1
        if bruises:
            leg = yield from bout.throw("leg", who, Dice(1), "for the leg: 1 to 3 is the right")
            yield from hurt(bout, who, LEGS[leg > 3], bruises, BRUISE)


def _surprise_action(bout: Bout, grade: Grade, inputs: FightInputs) -> None:
    """A failure leaves a normal attack, with whatever penalties it would have had."""
    if grade.passed:
        bout.impose(bout.actor, s.AMBUSH)
    surprised = []
    watching = inputs.watching if grade == Grade.LUCKY_BREAK else ()
    for foe in dict.fromkeys((*inputs.near, *watching)):
        if grade == Grade.BAD_BREAK:
            bout.impose(foe, s.ALERT)
        elif grade.passed and s.has(bout[foe], s.ALERT):
            bout.follow_up(foe, SURPRISE)
        elif grade.passed:
            bout.impose(foe, s.SURPRISED)
            surprised.append(bout[foe].name)
    if surprised:
        whom = counted(len(surprised), "foe") if surprised[2:] else " and ".join(surprised)
        bout.tell(f"Surprises {whom}")
    elif grade.passed:
        bout.tell(s.AMBUSH.label)
    elif grade == Grade.BAD_BREAK and inputs.near:
        bout.tell("Foes are alert to tricks")
