"""Choices dealt like cards, because plain chance repeats itself sooner than listeners forgive."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from missions.writer.tone import AnyRow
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

    def word(self, words: Iterable[str], used: Iterable[object]) -> str:
        return self.rng.choice(unused(words, used))

    def row(self, label: str, rows: Sequence[AnyRow], kept: str, used: Iterable[object]) -> AnyRow:
        """The row whose key is `kept`, or failing that one that has not been heard lately."""
        deck = {row.key: row for row in self.allowed(rows)}
        if kept and kept not in deck:
            raise misfit(label)
        if not deck:
            raise Refusal(f"So much is struck that no {label.lower()} is left. Allow a subject.")
        return deck[kept or self.word(deck, used)]


def misfit(label: str) -> Refusal:
    return Refusal(
        f"“{label}” is locked, and does not fit the tone, the struck subjects or the other"
        " locked facts. Unlock it."
    )
