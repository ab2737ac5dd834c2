"""The steps from a hit to lost Health, whatever dealt it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from rules import cool
from rules.effects import Befall, Effect, Impose, run_down
from rules.figures import Figure, Status
from rules.procedure import GM, Decision, Option, Steps, decide, look, scoped
from rules.subterfuge import health
from rules.subterfuge.conditions import DODGING, KNOCKED_OUT, RESTRAINED, STUNNED
from rules.subterfuge.house import HouseRules
from rules.subterfuge.sheet import GRAPPLE_MASTER, JUDO_CHOP
from rules.working import Line, result, summed

CLEAR, DODGED, DOWN, UNHARMED = "clear of it", "dodged", "down", "unharmed"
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
    victim: Figure  # as it was when the blow fell
    state: str  # what anyone can see of it afterwards: "hurt", "knocked out"
    effects: tuple[Effect, ...] = ()
    lost: int = 0  # Health

    @property
    def struck(self) -> bool:
        return self.state not in (CLEAR, DODGED)

    @property
    def told(self) -> str:
        return f"{self.victim.name} {'dodges' if self.state == DODGED else f'is {self.state}'}"


def land(blow: Blow, house: HouseRules) -> Steps[Landing]:
    landing = yield from scoped(f"{blow.victim.key} ", _land(blow, house))
    yield lambda: [Line(f"{landing.told}.")]
    return landing


def _land(blow: Blow, house: HouseRules) -> Steps[Landing]:
    if blow.doubtful:
        question = Decision("caught", GM, f"Is {blow.victim.name} caught in it?", _CAUGHT)
        if (yield from decide(question)).option == "clear":
            return Landing(blow.victim, CLEAR)
    victim = yield from look("dodger", blow.victim)
    key = victim.key
    if blow.attacker and victim.condition(DODGING.name):
        return Landing(victim, DODGED, run_down(victim, DODGING))
    if blow.ability == JUDO_CHOP:
        out = Impose(key, KNOCKED_OUT) if victim.agent else Befall(key, Status.TAKEN_OUT)
        return Landing(victim, "knocked out", (out,))
    if blow.ability == GRAPPLE_MASTER:
        return Landing(victim, "restrained", (Impose(key, RESTRAINED),))
    return (yield from _wound(blow, house))


def _wound(blow: Blow, house: HouseRules) -> Steps[Landing]:
    attacker, told = blow.attacker, partial(_told, blow.victim)
    hit = cool.Hit(attacker, blow.victim, blow.damage, told, _what_cool_buys)
    damage = yield from cool.declare(hit, house)
    victim = yield from look("victim", blow.victim)
    lost = through_armour(damage, victim)
    changes = {"by Cool": damage - blow.damage, "armour": lost - damage}
    about = (attacker.key, victim.key) if attacker else (victim.key,)
    yield lambda: [Line(terms=summed("Damage", blow.damage, changes), about=about)]

    effects, state = (health.lose(victim, lost), "hurt") if lost else ((), UNHARMED)
    if blow.stuns:
        effects += (Impose(victim.key, STUNNED),)
        state = "hurt and stunned" if lost else "stunned"
    return Landing(victim, DOWN if lost and lost >= health.left(victim) else state, effects, lost)


def results(deed: str, landings: Sequence[Landing]) -> Iterator[Line]:
    """One victim is named, with the numbers for those who may know them. Several are counted."""
    harm = any(each.struck and each.state != UNHARMED for each in landings)
    if len(landings) > 1:
        states = Counter(each.state for each in landings)
        yield result(deed, ", ".join(f"{n} {state}" for state, n in states.items()), harm=harm)
        return
    (only,) = landings
    yield result(deed, only.told, harm=harm)
    if only.lost and only.state != DOWN:
        upshot = f"{only.lost} damage, {health.left(only.victim) - only.lost} Health left"
        stunned = ", stunned" if only.state != "hurt" else ""
        yield result(deed, upshot + stunned, harm=True, about=(only.victim.key,))


def through_armour(damage: int, victim: Figure) -> int:
    return max(0, damage - health.armour(victim))


def _told(victim: Figure, damage: int) -> str:
    return f"A hit on {victim.name}, for {damage} before armour."


def _what_cool_buys(damage: int, victim: Figure) -> cool.Buys:
    left = max(0, health.left(victim) - through_armour(damage, victim))
    return cool.Buys(f"Damage {damage}", f"Health {left}", "" if left else cool.FATAL)
