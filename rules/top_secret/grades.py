"""The four ways in which a check can go."""

from collections import Counter
from enum import StrEnum
from fractions import Fraction
from functools import cache, cached_property

ROLLS = range(100)
LUCKY_BREAKS, BAD_BREAKS = ROLLS[:5], ROLLS[-5:]


class Grade(StrEnum):
    LUCKY_BREAK = "lucky_break"
    SUCCESS = "success"
    FAILURE = "failure"
    BAD_BREAK = "bad_break"

    @cached_property
    def label(self) -> str:
        return self.replace("_", " ").title()

    @property
    def passed(self) -> bool:
        return self in (Grade.LUCKY_BREAK, Grade.SUCCESS)


def grade(roll: int, target: int) -> Grade:
    """How a roll of 0 to 99 fares against a target."""
    if roll not in ROLLS:
        raise ValueError(f"A check rolls 0 to 99, not {roll}.")
    if roll in LUCKY_BREAKS:
        return Grade.LUCKY_BREAK
    if roll in BAD_BREAKS:
        return Grade.BAD_BREAK
    return Grade.SUCCESS if roll <= target else Grade.FAILURE


@cache
def pass_chance(target: int) -> Fraction:
    return sum((chance for each, chance in odds(target) if each.passed), Fraction())


@cache
def odds(target: int) -> tuple[tuple[Grade, Fraction], ...]:
    counts = Counter(grade(roll, target) for roll in ROLLS)
    return tuple((each, Fraction(counts[each], len(ROLLS))) for each in Grade)
