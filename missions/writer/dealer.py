"""Choices dealt like cards, because plain chance repeats itself sooner than listeners forgive."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from missions.writer.rows import AnyRow
from rules.refusal import Refusal

T = TypeVar("T")


def narrow(options: Sequence[T], suits: Callable[[T], object]) -> Sequence[T]:
    """A preference: the options that suit, or all of them if none does."""
    return [option for option in options if suits(option)] or options


def unused(keys: Iterable[str], used: Iterable[object]) -> list[str]:
    """Drop what was `used`, the newest first, but always leave a reroll something to find."""
    left = list(dict.fromkeys(keys))
    fewest = 1 + len(left) // 8
    for key in used:
        if len(left) > fewest and key in left:
            left.remove(str(key))
    return left


@dataclass(frozen=True)
class Dealer:
    rng: Random
    struck: frozenset[str]

    def allowed(self, rows: Sequence[AnyRow]) -> list[AnyRow]:
        return [row for row in rows if not row.tags & self.struck]

    def word(self, words: Iterable[str], used: Iterable[object], turn: int | None = None) -> str:
        """With nothing to remember, a `turn` goes round the deck, so that near seeds differ."""
        deck = list(words)
        left = unused(deck, used)
        if turn is not None and len(left) == len(set(deck)):
            return deck[turn % len(deck)]
        return self.rng.choice(left)

    def row(
        self, label: str, rows: Sequence[AnyRow], used: Iterable[object], turn: int | None = None
    ) -> AnyRow:
        """One that has not been heard lately."""
        if not (rows := self.allowed(rows)):
            raise Refusal(f"So much is struck that no {label.lower()} is left. Allow a subject.")
        return find(rows, self.word((row.key for row in rows), used, turn))

    def hand(
        self, rows: Sequence[AnyRow], size: int, held: Sequence[str], used: Sequence[str], turn: int
    ) -> tuple[str, ...]:
        """The keys of several rows, starting with any that are `held` already."""
        left = [row.key for row in self.allowed(rows)]
        hand = [key for key in dict.fromkeys(held) if key in left][:size]
        while len(hand) < size:
            left = [key for key in left if key not in hand]
            if not left:
                raise Refusal("So much is struck that too few clues are left. Allow a subject.")
            hand.append(self.word(left, used, turn * size % len(rows)))
        return tuple(hand)


def find(rows: Iterable[AnyRow], key: str) -> AnyRow:
    return next(row for row in rows if row.key == key)


def misfit(label: str) -> Refusal:
    return Refusal(
        f"“{label}” is locked, and does not fit the tone, the struck subjects or the other"
        " locked facts. Unlock it."
    )
