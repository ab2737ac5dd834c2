"""The one roll of the game: a rating against a rating, on percentile dice."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.actions import Way
from rules.classified import wounds
from rules.classified.gear import Weapon
from rules.classified.house import HouseRules
from rules.classified.odds import success_chance, target_number, within_scale
from rules.classified.sheet import Rating, Sheet
from rules.dice import Dice
from rules.figures import Figure
from rules.procedure import Roll, Steps, roll
from rules.refusal import Refusal
from rules.results import LEADS, Throw
from rules.settled import once
from rules.words import percent
from rules.working import Line, Term, added, show

D100 = Dice(1, 100)
USUAL_DIFFICULTY = 5


class Modifier(NamedTuple):
    amount: int  # added to the rating
    cause: str
    harm: bool = False

    @property
    def term(self) -> Term:
        return added(self.amount, self.cause, self.harm)


class Opposition(NamedTuple):
    value: int
    terms: tuple[Term, ...]
    rests_on: Figure | None = None  # someone else whose numbers set it

    @property
    def unknown(self) -> bool:
        return self.rests_on is not None and self.rests_on.veiled


class Check(NamedTuple):
    """A figure's skill, with all that counts for or against it."""

    rating: Rating
    modifiers: tuple[Modifier, ...]

    @property
    def total(self) -> int:
        return self.rating.value + sum(each.amount for each in self.modifiers)

    @property
    def value(self) -> int:
        return within_scale(self.total)

    @property
    def pool(self) -> str:
        return self.rating.skill.pool if self.rating.skill else "insight"

    def terms(self, lead: str = "") -> tuple[Term, ...]:
        terms = [Term(f"{lead}{self.rating}"), *(each.term for each in self.modifiers)]
        if self.modifiers:
            limit = "" if self.value == self.total else " (the limit)"
            terms.append(Term(f"= {self.value}{limit}"))
        return tuple(terms)

    def way(self, against: Opposition) -> Way:
        chance = None if against.unknown else self.chance(against.value)
        terms = self.terms() + against.terms
        return Way(f"Roll {self.rating}", terms=terms, chance=chance, unknown=against.unknown)

    def chance(self, opposing: int) -> Fraction:
        return success_chance(self.value, opposing)


def hindrances(figure: Figure, house: HouseRules) -> tuple[Modifier, ...]:
    worst = wounds.worst(figure)
    modifiers = [Modifier(-(each.value or 0), each.label) for each in figure.handicaps]
    if penalty := house.injuries.penalty(worst):
        modifiers.insert(0, Modifier(-penalty, f"for a {wounds.degree_name(worst)}", harm=True))
    return tuple(modifiers)


def _rating(figure: Figure, house: HouseRules, skill: str) -> Rating | None:
    ratings = figure.ratings
    return once(ratings, (Rating, skill), lambda: Sheet.read(ratings).skill(house, skill))


def check_for(figure: Figure, house: HouseRules, skill: str, *more: Modifier) -> Check:
    rating = _rating(figure, house, skill)
    if rating is None:
        raise Refusal(f"{figure.name} has no such skill.", "subject")
    return Check(rating, (*hindrances(figure, house), *[each for each in more if each.amount]))


def weapon_check(figure: Figure, house: HouseRules, weapon: Weapon, *more: Modifier) -> Check:
    known = _rating(figure, house, weapon.skill)
    return check_for(figure, house, weapon.skill if known else weapon.printed_skill, *more)


@lru_cache
def difficulty(value: int, where: str = "") -> Opposition:
    return Opposition(value, (Term(f"against difficulty {value} {where}".rstrip()),))


def opposed_by(other: Figure, house: HouseRules, skill: str) -> Opposition:
    if other.veiled:
        return Opposition(0, (Term(f"against {other.name}’s {skill}"),), other)
    # Refusing a skill that they lack would tell the roller something of their sheet.
    rating = _rating(other, house, skill) or Rating(skill, 0, 0, None)
    check = Check(rating, hindrances(other, house))
    return Opposition(check.value, check.terms(f"against {other.name}’s "), other)


def defence(target: Figure, house: HouseRules) -> Opposition:
    """The target's best melee or dodging skill. Martial Arts is printed, so there is always one."""
    if target.veiled:
        return opposed_by(target, house, "defence")
    return opposed_by(target, house, once(target.ratings, "defence", _best_defence, target, house))


def _best_defence(target: Figure, house: HouseRules) -> str:
    skills = Sheet.read(target.ratings).skills(house)
    return max((s for s in skills if s.skill and s.skill.defends), key=lambda each: each.value).name


def roll_against(
    roller: Figure, check: Check, against: Opposition, why: str, leads: tuple[str, str] = LEADS
) -> Steps[Throw]:
    """Roll and show the working, under the lead for success or the one for failure."""
    other, value = against.rests_on, check.value
    chance = success_chance(value, against.value)
    faces = yield from roll(Roll("check", roller.key, D100, why, None if other else chance))
    needed = target_number(value, against.value)
    passed = faces.values[0] <= needed

    def working() -> Iterator[Line]:
        # Two lines, so that a roller who may not know the opposition still sees their own die.
        yield Line(
            "" if other else f"Needed {needed:02} or less",
            leads[0] if passed else leads[1],
            show(faces, 100, lambda _: passed),
            faces.typed,
            about=(roller.key,),
        )
        yield Line(
            f"odds were {percent(chance)}",
            terms=check.terms() + against.terms,
            about=(roller.key, other.key) if other else (roller.key,),
        )

    yield working
    rolled, others = f"Rolled {faces.values[0]:02}", (other.key,) if other else ()
    return Throw(passed, roller.key, rolled, f"{needed:02} or less", others)
