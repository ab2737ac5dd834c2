"""The one roll of the game: 00 to 99, at or under a target."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from rules.actions import Preview, Way
from rules.dice import Dice
from rules.figures import Figure, Gear
from rules.procedure import Roll, Steps, roll
from rules.top_secret import states as s
from rules.top_secret import techniques as t
from rules.top_secret.gear import BARE_HANDS, weapon_of
from rules.top_secret.grades import Grade, grade, odds, pass_chance
from rules.top_secret.house import HouseRules
from rules.top_secret.sheet import Rating, Sheet, part
from rules.top_secret.states import has
from rules.words import percent
from rules.working import Die, Line, Term, added

D100 = Dice(1, 100)
HALF, QUARTER = 2, 4


class Check(NamedTuple):
    rating: Rating
    divisor: int = 1
    cause: str = ""  # of the half or quarter
    modifiers: tuple[tuple[int, str], ...] = ()

    def cut(self, divisor: int, cause: str, *, when: bool = True) -> "Check":
        """Halves and quarters do not multiply: the worst one counts."""
        worse = when and divisor > self.divisor
        return Check(self.rating, divisor, cause, self.modifiers) if worse else self

    def plus(self, amount: int, cause: str) -> "Check":
        return self._replace(modifiers=(*self.modifiers, (amount, cause))) if amount else self

    @property
    def target(self) -> int:
        return part(self.rating.score, self.divisor) + sum(by for by, _ in self.modifiers)

    @property
    def chance(self) -> Fraction:
        return pass_chance(self.target)

    @property
    def spread(self) -> tuple[tuple[str, Fraction], ...]:
        return tuple((each.label, chance) for each, chance in odds(self.target))

    @property
    def terms(self) -> tuple[Term, ...]:
        terms = [Term(str(self.rating))]
        if self.divisor > 1:
            share = "half" if self.divisor == HALF else "quarter"
            terms.append(Term(f"at {share} ({self.cause})", harm=True))
        terms += [added(by, why) for by, why in self.modifiers]
        return (*terms, Term(f"= {self.target}")) if terms[1:] else tuple(terms)

    def way(self, label: str, key: str = "") -> Way:
        return Way(label, key, self.terms, self.chance)

    def preview(self, label: str = "", *more: Way) -> Preview:
        first = self.way(label or f"Roll {self.rating.name}")
        return Preview((first, *more), "The four outcomes", self.spread)


def check_of(figure: Figure, rating: Rating) -> Check:
    return Check(rating, modifiers=tuple([(-(c.value or 0), c.label) for c in figure.handicaps]))


def fighting_check(
    figure: Figure, house: HouseRules, technique: t.Technique | None, gear: Gear = BARE_HANDS
) -> Check:
    """A check of the fighting style, or of a weapon's own skill, by someone who can see."""
    sheet, weapon = Sheet(figure.ratings, house), weapon_of(gear)
    multiple = technique in (t.MULTIPLE_ATTACKS, t.MULTIPLE_DEFENSE)
    own = sheet.rating(weapon.skill) if weapon else None
    check = check_of(figure, own or sheet.style(t.MULTIPLE_LEVEL * multiple))
    check = check.cut(HALF, "prone", when=has(figure, s.PRONE) and technique != t.INSTANT_STAND)
    check = check.cut(HALF, "held", when=has(figure, s.HELD))
    return check.plus(house.modifier(technique), technique.name) if technique else check


def attack_check(
    figure: Figure,
    house: HouseRules,
    technique: t.Technique | None = None,
    gear: Gear = BARE_HANDS,
    *,
    split: bool = False,
) -> Check:
    check = _divided(figure, fighting_check(figure, house, technique, gear), split=split)
    if not figure.conditions:
        return check
    if not has(figure, s.KEEN):
        check = _blind(figure, check)
    if has(figure, s.AMBUSH):
        check = check._replace(divisor=1)
    if technique == t.MULTIPLE_ATTACKS:
        further = figure.value_of(s.FLURRY.name) - has(figure, s.EASY_ATTACK)
        check = check.plus(-t.FURTHER * max(0, further), "for a further attack")
    return check


def defence_check(
    figure: Figure, house: HouseRules, technique: t.Technique | None = None, *, split: bool = False
) -> Check:
    check = _blind(figure, _divided(figure, fighting_check(figure, house, technique), split=split))
    if technique == t.MULTIPLE_DEFENSE:
        further = figure.value_of(s.PARRIES.name) - has(figure, s.EASY_DEFENCE)
        check = check.plus(-t.FURTHER * max(0, further), "for a further defence")
    return check


def technique_check(figure: Figure, house: HouseRules, technique: t.Technique) -> Check:
    if technique in t.STRIKES:
        return attack_check(figure, house, technique)
    return (defence_check if technique in t.DEFENCES else fighting_check)(figure, house, technique)


def escape_check(figure: Figure, house: HouseRules) -> Check:
    check = fighting_check(figure, house, None)
    return check.cut(QUARTER, "held fast", when=has(figure, s.HELD_FAST))


def _divided(figure: Figure, check: Check, *, split: bool) -> Check:
    return check.cut(HALF, "attacking and defending", when=split or has(figure, s.SPLIT, s.TANGLED))


def _blind(figure: Figure, check: Check) -> Check:
    divisor = HALF if has(figure, s.SENSING) else QUARTER
    return check.cut(divisor, "cannot see", when=has(figure, s.BLINDED))


class Result(NamedTuple):
    grade: Grade
    roll: int | None  # None if the grade was ruled
    target: int
    roller: str


def make(
    figure: Figure, check: Check, why: str, ruled: Grade | None = None, key: str = "check"
) -> Steps[Result]:
    """Roll and show the working, unless the result has been ruled."""
    if ruled:
        yield Line(f"{figure.name}’s roll {why} was settled without dice", f"{ruled.label}.")
        return Result(ruled, None, check.target, figure.key)
    target = check.target
    faces = yield from roll(Roll(key, figure.key, D100, why, pass_chance(target)))
    number = faces.values[0] % 100
    result = grade(number, target)

    def working() -> Iterator[Line]:
        about, dice = (figure.key,), (Die(number, 100, result.passed),)
        whose = f"{figure.name}’s roll {why}"
        yield Line(whose, f"{result.label}.", dice, faces.typed, about=about)
        yield Line(f"odds were {percent(check.chance)}", terms=check.terms, about=about)

    yield working
    return Result(result, number, target, figure.key)
