"""Cool, from [CLASSIFIED]: the attacker pays to make a hit worse, the target to make it less."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.effects import Spend
from rules.figures import Figure
from rules.house import House
from rules.procedure import Decision, Option, Steps, decide, look
from rules.sheets import PoolRule, Reference
from rules.working import Line

COOL = "cool"
WORSEN, LESSEN = "cool_up", "cool_down"  # the keys of the attacker's decision and the target's
FATAL = "Fatal: the GM decides"
POOL = PoolRule(COOL, "Cool", awarded=True)


class Buys(NamedTuple):
    """What a hit does at one strength."""

    damage: str  # "Damage rating 4"; shown to anyone
    result: str = ""  # "2nd degree"; this and the rest only to those who may know the target
    aside: str = ""
    chance: Fraction | None = None

    @property
    def outcome(self) -> Hashable:
        """Equal for two strengths that leave the target in the same state."""
        return (self.result, self.aside == FATAL, self.chance)


class Hit(NamedTuple):
    attacker: Figure | None  # None for a hazard
    target: Figure
    strength: int  # the number that Cool moves
    told: Callable[[int], str]  # at a strength: "A hit to the head (15), at Damage Factor 3."
    buys: Callable[[int, Figure], Buys]  # given a strength, and the target as it now is
    strongest: int = 99
    absorbed: int = 0  # what the target's armour has already taken off the strength


def declare(hit: Hit, house: House) -> Steps[int]:
    """Ask the attacker and then the target. Returns the strength that the hit lands with."""
    if not house.cool:
        return hit.strength
    step = house.cool_rules.step
    raised = (yield from _worsen(hit, hit.attacker, step)) if hit.attacker else hit.strength
    return (yield from _lessen(hit, raised, step))


def _worsen(hit: Hit, attacker: Figure, step: int) -> Steps[int]:
    attacker = yield from look(f"{WORSEN}_spender", attacker)
    if not _to_spend(attacker):
        return hit.strength
    target = yield from look(f"{WORSEN}_target", hit.target)
    # Neither the question nor its absence may rest on numbers that the attacker does not know.
    known = attacker.may_know(target)
    armour = 0 if known else hit.absorbed
    strengths = _within_reach(attacker, hit.strength + armour, step, hit.strongest)
    offered = [hit.buys(each, target) for each in strengths]
    if not known:
        offered = [Buys(each.damage) for each in offered]
    elif _all_alike(offered):
        # A point may still be worth spending, to put the hit beyond the target's own Cool.
        asides = [_way_out(hit, target, each, step) for each in strengths]
        if len(set(asides)) == 1:
            return hit.strength
        offered = [
            each._replace(aside=". ".join(filter(None, (each.aside, aside))))
            for each, aside in zip(offered, asides, strict=True)
        ]
    if len(offered) == 1:
        return hit.strength
    price = yield from _ask(WORSEN, attacker, offered, hit.told(strengths[0]))
    return strengths[price] - armour


def _lessen(hit: Hit, strength: int, step: int) -> Steps[int]:
    target = yield from look(f"{LESSEN}_spender", hit.target)
    if not _to_spend(target):
        return strength
    strengths = _within_reach(target, strength, -step, 1)
    offered = [hit.buys(each, target) for each in strengths]
    if _all_alike(offered):
        return strength
    told = hit.told(strength)
    if strength != hit.strength:
        told += " That includes the attacker’s Cool."
    return strengths[(yield from _ask(LESSEN, target, offered, told))]


def _to_spend(figure: Figure) -> int:
    return 0 if figure.out_of_action else figure.points(COOL)


def _within_reach(spender: Figure, strength: int, step: int, limit: int) -> list[int]:
    """The strength at each price from 0, until the Cool runs out or the limit is reached."""
    strengths, has = [strength], _to_spend(spender)
    while len(strengths) <= has and (limit - strength) * step > 0:
        strength = min(strength + step, limit) if step > 0 else max(strength + step, limit)
        strengths.append(strength)
    return strengths


def _all_alike(offered: Sequence[Buys]) -> bool:
    return len({each.outcome for each in offered}) == 1


def _way_out(hit: Hit, target: Figure, strength: int, step: int) -> str:
    """What the target would have to pay to change a hit of this strength."""
    unchanged = hit.buys(strength, target).outcome
    for price, lessened in enumerate(_within_reach(target, strength, -step, 1)):
        if hit.buys(lessened, target).outcome != unchanged:
            return f"{target.name} can lessen it for {price} Cool"
    return f"{target.name} cannot lessen it"


def _ask(key: str, spender: Figure, offered: Sequence[Buys], told: str) -> Steps[int]:
    """Returns the price paid."""
    options = _options(spender.key, spender.points(COOL), *offered)
    title = f"How much Cool, {spender.name}?"
    choice = yield from decide(Decision(key, spender.key, title, options, told))
    if price := int(choice.option):
        way = "make it worse" if key == WORSEN else "lessen it"
        yield Line(f"{spender.name} spends {price} Cool to {way}.", about=(spender.key,))
    return price


@lru_cache(maxsize=1024)
def _options(spender: str, has: int, *offered: Buys) -> tuple[Option, ...]:
    return tuple(
        Option(
            str(price),
            f"Spend {price} Cool" if price else "Spend none",
            f"{buys.damage} · keep {has - price}",
            buys.result,
            buys.chance,
            buys.aside,
            Spend(spender, COOL, price) if price else None,
        )
        for price, buys in enumerate(offered)
    )


def reference(house: House, moves: str) -> tuple[Reference, ...]:
    """`moves` names this game's measure of a hit: "the damage rating"."""
    rules = house.cool_rules
    table = Reference(
        "Cool",
        ("Rule", "Number"),
        (
            (f"1 Cool moves {moves} by", str(rules.step)),
            ("Agents and named opponents start with", str(rules.start)),
            ("Nameless opponents start with", "0"),
        ),
        "Once a hit is known, the attacker may pay to make it worse, and then the target to make "
        "it less, though never below 1. The GM awards Cool. It never refills by itself.",
        house=True,
    )
    return (table,) if house.cool else ()
