"""The steps from a Damage Factor to an injury, whatever dealt it."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from rules import cool
from rules.classified.checks import D100
from rules.classified.house import HouseRules
from rules.classified.odds import WORST_DEGREE, degree_of, injury_after
from rules.classified.sheet import Sheet
from rules.classified.tables import HIGHEST_DF, VITAL, Location
from rules.classified.wounds import degree_at, degree_name, treated
from rules.effects import Effect, Harm, Start, lift
from rules.fate import Fate
from rules.figures import Figure, Status
from rules.procedure import Roll, Steps, look, roll
from rules.results import felled
from rules.working import Line, result, show, summed


class Injury(NamedTuple):
    """What one hit does to one figure."""

    damage: int
    dealt: int  # the degree of this injury by itself
    before: int
    after: int
    fatal: bool

    @property
    def degree(self) -> int:
        """What the location is left with, or 0 if this hit added nothing."""
        return self.after if self.dealt else 0


def injury_of(location: Location, df: int, victim: Figure) -> Injury:
    key, toughness = location.key, Sheet.read(victim.ratings).toughness
    return _injury(location.number * df, toughness, degree_at(victim, key), key in VITAL)


@lru_cache(maxsize=1024)
def _injury(damage: int, toughness: int, before: int, vital: bool) -> Injury:
    dealt, after = degree_of(damage, toughness), injury_after(damage, toughness, before)
    deadly = before == WORST_DEGREE or (after == WORST_DEGREE and vital)
    return Injury(damage, dealt, before, after, dealt > 0 and deadly)


class Blow(NamedTuple):
    victim: Figure
    df: int  # with any bonus for Brawn; before armour and Cool
    attacker: Figure | None = None
    location: Location | None = None  # if it is not to be rolled for

    def through_armour(self, location: Location, house: HouseRules) -> int:
        worn, rules = self.victim.best_armour, house.armour
        if worn is None or not rules.protects(location):
            return self.df
        return min(self.df, max(self.df - worn.armour * rules.step, rules.lowest))

    def spread(self, house: HouseRules) -> tuple[tuple[str, Fraction], ...]:
        """The chance of each degree, before Cool."""
        if self.victim.veiled:
            return ()
        chances: dict[int, Fraction] = defaultdict(Fraction)
        for face in range(1, D100.sides + 1):
            location = self.location or house.location_at(face)
            injury = injury_of(location, self.through_armour(location, house), self.victim)
            chances[injury.degree] += Fraction(1, D100.sides)
        return tuple((degree_name(degree), chance) for degree, chance in sorted(chances.items()))


def injure(blow: Blow, house: HouseRules, deed: str) -> Steps[tuple[Effect, ...]]:
    """`deed` begins the result: "shoots Vera"."""
    location = yield from _locate(blow, house)
    place, armoured = location.name.lower(), blow.through_armour(location, house)

    def told(df: int) -> str:
        return f"A hit to {blow.victim.name}’s {place} ({location.number}), at Damage Factor {df}."

    buys = partial(_what_cool_buys, location)
    hit = cool.Hit(blow.attacker, blow.victim, armoured, told, buys, HIGHEST_DF, blow.df - armoured)
    df = yield from cool.declare(hit, house)

    victim = yield from look("victim", blow.victim)
    injury = injury_of(location, df, victim)

    def working() -> Iterator[Line]:
        changes = {"armour": armoured - blow.df, "by Cool": df - armoured}
        yield Line(
            f"{_sum(location.number, df)} against Toughness {Sheet.read(victim.ratings).toughness}",
            terms=summed("Damage Factor", blow.df, changes),
            about=(blow.attacker.key, victim.key) if blow.attacker else (victim.key,),
        )
        if not injury.dealt:
            yield result(deed, f"{location.name}, no injury")
            return
        on_top = f"A {degree_name(injury.dealt)} on top of a {degree_name(injury.before)}."
        yield Line(
            on_top if injury.before else "", f"{degree_name(injury.after)}.", about=(victim.key,)
        )
        yield result(deed, f"Hurt in the {place}", harm=True)
        upshot = f"{location.name}, {degree_name(injury.after)}"
        yield result(deed, upshot, harm=True, about=(victim.key,))

    yield working
    if not injury.dealt:
        return ()
    # The same as `injury_after`: one degree worse, and no less than this hit by itself.
    effects: list[Effect] = [Harm(victim.key, 1, location.key, at_least=injury.dealt)]
    effects += lift(victim, treated(location.key).name)  # a new injury gets a new try
    if injury.fatal and victim.status != Status.DEAD:
        yield Line(f"The GM decides {victim.name}’s fate.", about=(victim.key,))
        yield felled(deed, victim)
        effects.append(Start(victim.key, Fate.key))
    return tuple(effects)


def _locate(blow: Blow, house: HouseRules) -> Steps[Location]:
    if blow.location:
        yield Line(lead=f"{blow.location.name}.")
        return blow.location
    owner = blow.attacker or blow.victim
    faces = yield from roll(Roll("location", owner.key, D100, "for the hit location"))
    location = house.location_at(faces.values[0])
    yield lambda: [Line("", f"{location.name}.", show(faces, 100, bool), faces.typed)]
    return location


def _what_cool_buys(location: Location, df: int, victim: Figure) -> cool.Buys:
    return _worded(location.number, df, injury_of(location, df, victim))


@lru_cache(maxsize=1024)
def _worded(number: int, df: int, injury: Injury) -> cool.Buys:
    aside = ""
    if injury.fatal:
        aside = cool.FATAL
    elif injury.degree > injury.dealt:
        aside = f"Already a {degree_name(injury.before)} there"
    return cool.Buys(_sum(number, df), degree_name(injury.degree), aside)


def _sum(number: int, df: int) -> str:
    return f"{number} × {df} = {number * df}"
