"""The two printed formulas: the chance of a roll, and the injury that damage leaves."""

from fractions import Fraction
from functools import lru_cache

HIGHEST_RATING = 20
WORST_DEGREE = 3


def within_scale(rating: int) -> int:
    return max(1, min(rating, HIGHEST_RATING))


@lru_cache
def target_number(skill: int, opposing: int) -> int:
    """The highest d100 that succeeds: X/(X+Y) as a whole percentage, halves up."""
    skill, opposing = within_scale(skill), within_scale(opposing)
    return (200 * skill + skill + opposing) // (2 * (skill + opposing))


@lru_cache
def success_chance(skill: int, opposing: int) -> Fraction:
    """The chance of a skill against an opposing skill or a difficulty."""
    return Fraction(target_number(skill, opposing), 100)


def degree_of(damage: int, toughness: int) -> int:
    """The degree of one injury by itself. 0 is none."""
    if damage > 7 * toughness:
        return WORST_DEGREE
    if damage >= 3 * toughness:
        return 2
    return 1 if damage >= toughness else 0


def injury_after(damage: int, toughness: int, existing: int = 0) -> int:
    """The degree that a location is left with, given the one that it already had."""
    degree = degree_of(damage, toughness)
    if degree == 0:
        return existing
    return degree if degree > existing else min(existing + 1, WORST_DEGREE)
