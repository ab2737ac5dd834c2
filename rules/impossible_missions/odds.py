"""Exact odds, and the wound chart that they are read against."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from math import comb

from rules.impossible_missions.tables import PRINTED

HIGHEST_NUMBER = PRINTED.wounds[-1].highest


def is_success(face: int) -> bool:
    return face >= 4


@cache
def success_spread(pool: int) -> tuple[Fraction, ...]:
    """The chance of each number of successes, from none up."""
    return tuple(Fraction(comb(pool, successes), 2**pool) for successes in range(pool + 1))


@cache
def success_chance(pool: int, difficulty: int) -> Fraction:
    """The chance that `pool` dice show at least `difficulty` successes."""
    return sum(success_spread(pool)[max(0, difficulty) :], Fraction(0))


def wound_level(number: int) -> int:
    """The level of wound, 1 to 5, that a damage number deals; 0 for no number at all."""
    return sum(number >= wound.lowest for wound in PRINTED.wounds)


def wound_chances(rating: int, soak: int) -> dict[int, Fraction]:
    """The chance of each wound level from a damage rating, against STR plus armour dice."""
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for resisted, chance in enumerate(success_spread(soak)):
        for level, share in _level_spread(max(0, rating - resisted)):
            chances[level] += chance * share
    return dict(sorted(chances.items()))


@cache
def _level_spread(dice: int) -> tuple[tuple[int, Fraction], ...]:
    if dice == 0:
        return ((0, Fraction(1)),)
    return tuple(
        (level, _at_most(wound.highest) ** dice - _at_most(wound.lowest - 1) ** dice)
        for level, wound in enumerate(PRINTED.wounds, 1)
    )


def _at_most(number: int) -> Fraction:
    """The chance that one damage die, with its second roll on a 6, stays within `number`."""
    return Fraction(number, 6) if number < 6 else Fraction(5, 6) + Fraction(number - 6, 36)
