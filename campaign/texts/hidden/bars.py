"""A report's ||marked passages||, which leave a black bar where others leave nothing."""

import re
from collections.abc import Collection
from itertools import groupby

from campaign.texts.hidden.parts import PLACEHOLDER, Parts, key_of

MARK = "||"
BAR = "██████"  # the same for a word as for a page
# Around a passage for the GM. They are punctuation, so Markdown sees _emphasis_ next to them.
OPENS, CLOSES = "\N{TOP LEFT HALF BRACKET}", "\N{TOP RIGHT HALF BRACKET}"
_BLOCK_MARKERS = re.compile(r"\s*(?:(?:[-+*>#]+|\d+[.)])\s+)*")


def marked(text: str, parts: Parts) -> list[str]:
    return [each for each in _split(text, parts)[1::2] if _has_words(each)]


def black_out(text: str, parts: Parts, cleared: Collection[str]) -> str:
    """A cleared passage loses its marks, which would show that others cannot read it."""
    pieces = [
        piece if place % 2 == 0 or key_of(piece) in cleared else None
        for place, piece in enumerate(_split(text, parts))
        if (_has_words(piece) if place % 2 else piece)
    ]
    return "".join(
        BAR if hidden else "".join(filter(None, run))
        for hidden, run in groupby(pieces, lambda piece: piece is None)
    )


def highlight(text: str, parts: Parts) -> str:
    """The whole text, with its passages bracketed for the renderer to highlight."""
    pieces = _split(text, parts)
    pieces[1::2] = map(_bracket, pieces[1::2])
    return "".join(pieces)


def _split(text: str, parts: Parts) -> list[str]:
    """Open and marked pieces by turns.

    A lone mark within a hidden part leaves it unclear which are which, so all that might be
    marked is then one passage.
    """
    for found in PLACEHOLDER.finditer(text):
        if parts.restored(found[0]).count(MARK) % 2:
            start = min(found.start(), text.index(MARK) if MARK in text else len(text))
            return [text[:start], text[start:].replace(MARK, "")]
    return text.split(MARK)


def _has_words(piece: str) -> bool:
    return bool(PLACEHOLDER.sub("", piece))


def _bracket(passage: str) -> str:
    """A list's bullet stays outside the brackets, since it has to begin its line."""
    markers = _BLOCK_MARKERS.match(passage)
    assert markers
    words = passage[markers.end() :].rstrip()
    after = passage[markers.end() + len(words) :]
    return f"{markers[0]}{OPENS}{words}{CLOSES}{after}" if words else passage
