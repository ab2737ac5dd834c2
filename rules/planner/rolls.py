"""The planner's one kind of roll, from 00 to 99, and playing a procedure that asks for it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, TypeVar

from rules.dice import Dice, Faces
from rules.house import Band
from rules.procedure import GM, Roll, Steps, roll
from rules.refusal import Refusal
from rules.words import fold
from rules.working import Die, Line

PERCENTILE = Dice(1, 100)

B = TypeVar("B", bound=Band)
T = TypeVar("T")


def row_for(rows: Iterable[B], rolled: int) -> B:
    found = next((row for row in rows if row.lowest <= rolled <= row.highest), None)
    if found is None:
        raise Refusal(f"A roll is 00 to 99, not {rolled}.")
    return found


def percentile(why: str, tell: Callable[[int], str]) -> Steps[int]:
    """Roll, and show the result in the words that `tell` has for it."""
    faces = yield from roll(Roll(why, GM, PERCENTILE, why))
    rolled = faces.values[0] % 100
    yield Line(tell(rolled), lead=f"{why}.", dice=(Die(rolled, 100),), typed=faces.typed)
    return rolled


def look_up(why: str, rows: Sequence[B]) -> Steps[B]:
    return row_for(rows, (yield from percentile(why, lambda rolled: row_for(rows, rolled).name)))


def check(why: str, chance: int) -> Steps[bool]:
    """A chance of 10 is 00 to 09."""

    def tell(rolled: int) -> str:
        return f"{chance}% chance: {'yes' if rolled < chance else 'no'}"

    return (yield from percentile(why, tell)) < chance


def action_chance(base_odds: int, level: int) -> int:
    """Of an Action/Reaction roll, in which level 0 counts as 1."""
    return min(100, base_odds * max(1, level))


def read_rolls(text: str) -> list[Faces]:
    """Real dice, in the order in which they will be asked for: "34 07 92"."""
    return [PERCENTILE.read(word) for word in re.findall(r"[^\s,;]+", fold(text))]


@dataclass(frozen=True, slots=True)
class Played(Generic[T]):
    result: T
    lines: tuple[Line, ...]


def play_through(steps: Steps[T], typed: Iterable[Faces], source: Random) -> Played[T]:
    """Nobody is waited for: typed rolls are used first, and `source` makes up the rest."""
    waiting, lines, reply = iter(typed), [], None
    while True:
        try:
            step = steps.send(reply)
        except StopIteration as end:
            if spare := " ".join(f"{each.values[0] % 100:02}" for each in waiting):
                lines.append(Line(spare, lead="Rolls not needed."))
            return Played(end.value, tuple(lines))
        reply = None
        if isinstance(step, Roll):
            reply = next(waiting, None) or step.dice.roll(source)
        elif isinstance(step, Line):
            lines.append(step)
