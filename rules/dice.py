"""Dice: rolled from a given source, or read from what a person typed."""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from random import Random

from rules.refusal import Refusal
from rules.words import counted, fold

MOST_DICE = 100
MOST_SIDES = 100

_NOTATION = re.compile(r"([0-9]{0,9})d([0-9]{1,9}|%)(?:([+-][0-9]{1,6}))?")


@dataclass(frozen=True, slots=True)
class Faces:
    values: tuple[int, ...]
    typed: bool = False


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int = 6

    def __post_init__(self) -> None:
        if not 0 <= self.count <= MOST_DICE:
            raise Refusal(f"A roll has at most {MOST_DICE} dice; this one has {self.count}.")
        if not 2 <= self.sides <= MOST_SIDES:
            raise Refusal(f"A die has 2 to {MOST_SIDES} sides.")

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    def roll(self, source: Random) -> Faces:
        return Faces(tuple([source.randint(1, self.sides) for _ in range(self.count)]))

    def read(self, text: str) -> Faces:
        """Read real dice: "5 2 1", "5, 2, 1" or "521". A 0 on a d10 or d100 is its top face."""
        words = re.findall(r"[^\s,;./+]+", fold(text))
        if len(words) == 1 and self.count > 1 and self.sides <= 10 and words[0].isdecimal():
            words = list(words[0])
        if (self.count, self.sides) == (1, 100) and len(words) == 2:  # the tens die, then the units
            tens, units = words
            if re.fullmatch("[0-9]0?", tens) and re.fullmatch("[0-9]", units):
                words = [tens[0] + units]
        values = tuple(self._face(word) for word in words)
        if len(values) != self.count:
            wanted = counted(self.count, "face")
            raise Refusal(f"This roll is {self}: type {wanted}, not {len(values)}.", "faces")
        return Faces(values, typed=True)

    def _face(self, word: str) -> int:
        if word.isdecimal() and len(word) <= 3:
            face = int(word) or (self.sides if self.sides in (10, 100) else 0)
            if 1 <= face <= self.sides:
                return face
        raise Refusal(f"A d{self.sides} cannot show “{word[:12]}”.", "faces")

    def could_show(self, faces: Faces) -> bool:
        return len(faces.values) == self.count and all(1 <= v <= self.sides for v in faces.values)

    def chance_of_total(self, at_least: int) -> Fraction:
        ways = [1]  # ways[n]: how many rolls come to n more than the lowest total
        for _ in range(self.count):
            running = [0] * self.sides + list(accumulate(ways + [0] * (self.sides - 1)))
            ways = [high - low for low, high in zip(running, running[self.sides :], strict=False)]
        return Fraction(sum(ways[max(0, at_least - self.count) :]), self.sides**self.count)


def read_notation(text: str) -> tuple[Dice, int]:
    """Read "3d6", "d20" or "2D10 + 4" as dice and a number to add."""
    match = _NOTATION.fullmatch(fold(text).replace(" ", "").replace("−", "-"))
    if not match or (match[1] and int(match[1]) == 0):
        raise Refusal("Write the dice like 3d6, d20 or 2d10+4.")
    count, sides, bonus = match.groups()
    return Dice(int(count or 1), 100 if sides == "%" else int(sides)), int(bonus or 0)
