"""Passages of a text that only some of its readers may see: a report's ||marked ones||.

They are cut from the source before it is parsed, so no quirk of Markdown can uncover one.
"""

import re
from collections.abc import Collection
from hashlib import sha256
from itertools import groupby

MARK = "||"
BAR = "██████"  # the same for a word as for a page
# Around a passage for the GM. They are punctuation, so Markdown sees _emphasis_ next to them.
OPENS, CLOSES = "\N{TOP LEFT HALF BRACKET}", "\N{TOP RIGHT HALF BRACKET}"
_BLOCK_MARKERS = re.compile(r"\s*(?:(?:[-+*>#]+|\d+[.)])\s+)*")


def passages(text: str) -> dict[str, str]:
    """Each by a digest of its words, so that no edit can move a clearance to another passage."""
    return {_digest(each): each for each in text.split(MARK)[1::2] if each}


def black_out(text: str, cleared: Collection[str]) -> str:
    """A cleared passage loses its marks, which would show that others cannot read it."""
    parts = [
        part if place % 2 == 0 or _digest(part) in cleared else None
        for place, part in enumerate(text.split(MARK))
        if part
    ]
    return "".join(
        BAR if hidden else "".join(filter(None, run))
        for hidden, run in groupby(parts, lambda part: part is None)
    )


def highlight(text: str) -> str:
    """The whole text, with its passages bracketed for the renderer to highlight."""
    parts = text.split(MARK)
    parts[1::2] = map(_bracket, parts[1::2])
    return "".join(parts)


def _bracket(passage: str) -> str:
    """A list's bullet stays outside the brackets, since it has to begin its line."""
    markers = _BLOCK_MARKERS.match(passage)
    assert markers
    words = passage[markers.end() :].rstrip()
    after = passage[markers.end() + len(words) :]
    return f"{markers[0]}{OPENS}{words}{CLOSES}{after}" if words else passage


def _digest(passage: str) -> str:
    return sha256(passage.encode()).hexdigest()[:16]
