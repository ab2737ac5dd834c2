"""The steps from a hit to lost Health, whatever dealt it."""

from dataclasses import dataclass

from rules import cool
from rules.effects import Befall, Effect, Impose
from rules.figures import Figure, Status
from rules.procedure import GM, Decision, Option, Steps, decide, look, scoped
from rules.subterfuge import health
from rules.subterfuge.conditions import DODGING, KNOCKED_OUT, RESTRAINED, STUNNED, run_down
from rules.subterfuge.house import HouseRules
from rules.subterfuge.sheet import GRAPPLE_MASTER, JUDO_CHOP
from rules.working import Line, summed

_CAUGHT = (Option("caught", "Caught"), Option("clear", "Clear of it"))


@dataclass(frozen=True, slots=True)
class Blow:
    victim: Figure
    damage: int
    attacker: Figure | None = None  # none for a trap or a fall, which cannot be dodged
    stuns: bool = False
    ability: str = ""  # in place of the damage
    doubtful: bool = False  # the GM has still to say whether a blast reaches them


@dataclass(frozen=True, slots=True)
class Landing:
    effects: tuple[Effect, ...] = ()
    dodged: bool = False


def land(blow: Blow, house: HouseRules) -> Steps[Landing]:
    return scoped(f"{blow.victim.key} ", _land(blow, house))


def _land(blow: Blow, house: HouseRules) -> Steps[Landing]:
    name = blow.victim.name
    if blow.doubtful:
        choice = yield from decide(Decision("caught", GM, f"Is {name} caught in it?", _CAUGHT))
        if choice.option == "clear":
            yield Line(f"{name} is clear of it.")
            return Landing()
    victim = yield from look("dodger", blow.victim)
    if blow.attacker and victim.condition(DODGING.name):
        yield Line(f"{name} dodges.")
        return Landing(run_down(victim, DODGING), dodged=True)
    if blow.ability == JUDO_CHOP:
        yield Line(f"{name} is knocked out.")
        key = victim.key
        return Landing(
            (Impose(key, KNOCKED_OUT) if victim.agent else Befall(key, Status.TAKEN_OUT),)
        )
    if blow.ability == GRAPPLE_MASTER:
        yield Line(f"{name} is restrained.")
        return Landing((Impose(victim.key, RESTRAINED),))
    effects = yield from _wound(blow, house)
    if blow.stuns:
        yield Line(f"{name} is stunned for a turn.")
        effects += (Impose(victim.key, STUNNED),)
    return Landing(effects)


def _wound(blow: Blow, house: HouseRules) -> Steps[tuple[Effect, ...]]:
    attacker, told = blow.attacker, f"A hit on {blow.victim.name}, for {blow.damage} before armour."
    hit = cool.Hit(attacker, blow.victim, blow.damage, told, _what_cool_buys)
    damage = yield from cool.declare(hit, house)
    victim = yield from look("victim", blow.victim)
    lost = through_armour(damage, victim)
    changes = {"by Cool": damage - blow.damage, "armour": lost - damage}
    terms = summed("Damage", blow.damage, changes)
    yield Line(terms=terms, about=(attacker.key, victim.key) if attacker else (victim.key,))
    yield Line(f"{victim.name} is {'hurt' if lost else 'unharmed'}.")
    return health.lose(victim, lost) if lost else ()


def through_armour(damage: int, victim: Figure) -> int:
    return max(0, damage - health.armour(victim))


def _what_cool_buys(damage: int, victim: Figure) -> cool.Buys:
    left = max(0, health.left(victim) - through_armour(damage, victim))
    return cool.Buys(f"Damage {damage}", f"Health {left}", "" if left else cool.FATAL)
