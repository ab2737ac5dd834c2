"""The part of a text around its first match, in its own spelling."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from rules.words import fold

LEAD_IN = 50
LENGTH = 180


class Piece(NamedTuple):
    text: str
    matches: bool = False


def snippet(text: str, words: Sequence[str]) -> list[Piece]:
    text = " ".join(text.split())
    # Folding changes lengths (ß becomes ss), so note where each letter ends up.
    letters = [_fold_letter(letter) for letter in text]
    ends = list(accumulate(map(len, letters)))
    pattern = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    spans = (
        (bisect_right(ends, match.start()), _past(ends, match.end()))
        for match in re.finditer(pattern, "".join(letters))
    )
    span = next(spans, None)
    start = _opening(text, span[0]) if span else 0
    stop = start + LENGTH
    pieces = [Piece("…" if start else "")]
    while span and span[0] < stop:
        pieces += [Piece(text[start : span[0]]), Piece(text[max(start, span[0]) : span[1]], True)]
        start, span = span[1], next(spans, None)
    pieces += [Piece(text[start:stop]), Piece("…" if max(start, stop) < len(text) else "")]
    return [piece for piece in pieces if piece.text]


@lru_cache(maxsize=4096)
def _fold_letter(letter: str) -> str:
    return letter if letter == " " else fold(letter)


def _past(ends: list[int], end: int) -> int:
    """The place after the letter in which a match ends, and after any accents on it."""
    return bisect_right(ends, ends[bisect_left(ends, end)])


def _opening(text: str, match: int) -> int:
    """A little before the match, at the start of a word if there is one."""
    if match <= LEAD_IN or len(text) <= LENGTH:
        return 0
    return text.find(" ", match - LEAD_IN, match) + 1 or match - LEAD_IN
