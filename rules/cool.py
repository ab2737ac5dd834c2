"""Cool, from [CLASSIFIED]: the attacker pays to make a hit worse, the target to make it less."""

from collections.abc import Callable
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
LESSEN = "cool_down"  # the key of the target's decision
FATAL = "Fatal: the GM decides"
POOL = PoolRule(COOL, "Cool", awarded=True)


class Buys(NamedTuple):
    """What a hit does at one strength."""

    damage: str  # "Damage rating 4"; shown to anyone
    result: str = ""  # "2nd degree"; this and the rest only to those who may know the target
    aside: str = ""
    chance: Fraction | None = None


class Hit(NamedTuple):
    attacker: Figure | None  # None for a hazard
    target: Figure
    strength: int  # the number that Cool moves
    told: str  # "A shot to the head (15), at Damage Factor 3."
    buys: Callable[[int, Figure], Buys]  # given a strength, and the target as it now is
    strongest: int = 99


def declare(hit: Hit, house: House) -> Steps[int]:
    """Ask the attacker and then the target. Returns the strength that the hit lands with."""
    if not house.cool:
        return hit.strength
    step = house.cool_rules.step
    # A hazard has nobody to make it worse: with no room above, only its victim is asked.
    if hit.attacker is None:
        hit = hit._replace(strongest=hit.strength)
    raised = yield from _ask("cool_up", hit, hit.attacker or hit.target, hit.strength, step, "")
    told = "The attacker spent " + ("Cool." if raised != hit.strength else "no Cool.")
    return (yield from _ask(LESSEN, hit, hit.target, raised, -step, told))


def _ask(key: str, hit: Hit, spender: Figure, strength: int, step: int, told: str) -> Steps[int]:
    spender = yield from look(f"{key}_spender", spender)
    if spender.out_of_action or not (has := spender.points(COOL)):
        return strength
    strengths = [strength]
    while len(strengths) <= has:
        moved = max(1, min(strengths[-1] + step, hit.strongest))
        if (moved - strengths[-1]) * step <= 0:  # a further point would buy nothing
            break
        strengths.append(moved)
    if len(strengths) == 1:
        return strength

    target = yield from look(f"{key}_target", hit.target)
    offered = [hit.buys(each, target) for each in strengths]
    if not spender.may_know(target):
        offered = [Buys(each.damage) for each in offered]
    options = _options(spender.key, has, *offered)
    title, detail = f"How much Cool, {spender.name}?", f"{hit.told} {told}".strip()
    choice = yield from decide(Decision(key, spender.key, title, options, detail))
    if price := int(choice.option):
        way = "worse" if step > 0 else "less"
        yield Line(f"{spender.name} spends {price} Cool to make it {way}.", about=(spender.key,))
    return strengths[price]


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
