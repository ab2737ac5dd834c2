"""One stat, two approaches and a ladder of three difficulties."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from rules.refusal import Refusal
from rules.words import fold

Approach = Literal["subterfuge", "submachine_guns"]
Difficulty = Literal["real_trouble", "normal", "piece_of_cake"]

SUBTERFUGE: Approach = "subterfuge"
GUNS: Approach = "submachine_guns"
APPROACHES: dict[Approach, str] = {SUBTERFUGE: "Subterfuge", GUNS: "Submachine Guns"}
DIFFICULTIES: dict[Difficulty, str] = {
    "real_trouble": "Real Trouble",
    "normal": "Normal",
    "piece_of_cake": "Piece of Cake",
}
LADDER = tuple(DIFFICULTIES)  # the hardest first
LOWEST_STAT, HIGHEST_STAT = 2, 9
SIDES = 10


def approach_named(name: str) -> Approach:
    for approach in APPROACHES:
        if approach == fold(name).replace(" ", "_"):
            return approach
    raise Refusal("The approach is Subterfuge or Submachine Guns.")


def difficulty_named(name: str) -> Difficulty:
    for difficulty in LADDER:
        if difficulty == fold(name).replace(" ", "_"):
            return difficulty
    raise Refusal("The difficulty is Real Trouble, Normal or Piece of Cake.", "difficulty")


def eased(difficulty: Difficulty, steps: int) -> Difficulty:
    return LADDER[max(0, min(LADDER.index(difficulty) + steps, len(LADDER) - 1))]


def hardest(difficulties: Iterable[Difficulty]) -> Difficulty:
    return min(difficulties, key=LADDER.index)


def succeeds(stat: int, approach: Approach, face: int) -> bool:
    return face <= stat if approach == SUBTERFUGE else face >= stat


@lru_cache
def success_chance(stat: int, approach: str, difficulty: str = "normal") -> Fraction:
    if not LOWEST_STAT <= stat <= HIGHEST_STAT:
        raise Refusal(f"The stat is from {LOWEST_STAT} to {HIGHEST_STAT}.")
    way = approach_named(approach)
    one = Fraction(sum(succeeds(stat, way, face) for face in range(1, SIDES + 1)), SIDES)
    chances = {"real_trouble": one**2, "normal": one, "piece_of_cake": 1 - (1 - one) ** 2}
    return chances[difficulty_named(difficulty)]
