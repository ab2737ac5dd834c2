"""Passages of a report that are ||marked like this||, and so blacked out unless cleared."""

from collections.abc import Collection
from hashlib import sha256
from itertools import groupby

MARK = "||"
BAR = "██████"  # the same for a word as for a page


def passages(text: str) -> dict[str, str]:
    """Each by a digest of its words, so that no edit can move a clearance to another passage."""
    return {digest(each): each for each in text.split(MARK)[1::2] if each}


def black_out(text: str, cleared: Collection[str]) -> str:
    """A cleared passage loses its marks, which would show that others cannot read it."""
    parts = [
        part if place % 2 == 0 or digest(part) in cleared else None
        for place, part in enumerate(text.split(MARK))
        if part
    ]
    return "".join(
        BAR if hidden else "".join(filter(None, run))
        for hidden, run in groupby(parts, lambda part: part is None)
    )


def digest(passage: str) -> str:
    return sha256(passage.encode()).hexdigest()[:16]
