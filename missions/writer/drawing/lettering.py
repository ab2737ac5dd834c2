"""Text that stays where it is put, whichever font the reader has.

SVG wraps nothing. So each line's width is reckoned here, and the browser is told to keep to it.
"""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import product
from math import inf
from typing import NamedTuple
from unicodedata import category, east_asian_width

LONGEST = 400  # characters of one text
LEADING = 1.15
SQUEEZE = 0.82  # lettering is narrowed this far before it is made smaller
SMALLEST = 12
JOINERS = "\u200c\u200d"  # invisible, but some scripts are spelt with them
# In ems, for an ordinary face. Other capitals are 0.7, and the rest 0.55.
_WIDTHS = {
    **dict.fromkeys(" .,:;!|'‘’Iijl", 0.3),
    **dict.fromkeys('()[]-/"“”Jfrt', 0.4),
    **dict.fromkeys("EFLPSTZ", 0.62),
    **dict.fromkeys("MWmw@%—…", 0.87),
}
_STYLED = {"": 1, "bold": 1.08, "italic": 0.94}


class Pen(NamedTuple):
    family: str
    size: int
    ink: str
    style: str = ""  # "bold" or "italic"

    def width_of(self, text: str) -> float:
        even = self.family == "monospace"
        return _ems(text, even) * self.size * (1 if even else _STYLED[self.style])

    def wrap(self, text: str, width: float, most: int, squeeze: float = 1) -> list[str]:
        """A word is broken only if it would not fit even squeezed. Lines past `most` become “…”."""
        lines, space, left = list[str](), self.width_of(" "), 0.0
        for word in text.split():
            needed = self.width_of(word)
            if space + needed <= left + 0.01:
                lines[-1] += f" {word}"
                left -= space + needed
            else:
                lines += self._broken(word, width) if needed * squeeze > width + 0.01 else [word]
                left = width - self.width_of(lines[-1])
        return lines if len(lines) <= most else [*lines[: most - 1], f"{lines[most - 1][:-2]}…"]

    def line(self, text: str, x: float, y: float, align: float = 0, within: float = inf) -> str:
        """For `write`. `align` is 0 to start at x, 0.5 to be centred on it and 1 to end there."""
        width = min(self.width_of(text), within)
        return text and (
            f'<text x="{x - align * width:.0f}" y="{y:.0f}" textLength="{width:.0f}"'
            f' lengthAdjust="spacingAndGlyphs">{escape(text, quote=False)}</text>'
        )

    def write(self, *lines: str) -> str:
        style = {"bold": ' font-weight="bold"', "italic": ' font-style="italic"', "": ""}
        return (
            f'<g font-family="{self.family}" font-size="{self.size}" fill="{self.ink}"'
            f"{style[self.style]}>{''.join(lines)}</g>"
        )

    def _broken(self, word: str, width: float) -> list[str]:
        pieces, left = [""], width
        for letter in word:
            needed = self.width_of(letter)
            if needed > left and pieces[-1]:
                pieces.append("")
                left = width
            pieces[-1] += letter
            left -= needed
        return pieces


class Block(NamedTuple):
    """Lines that are centred one above another."""

    pen: Pen
    lines: Sequence[str]
    width: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.pen.size * LEADING

    def at(self, middle: float, top: float) -> str:
        pen, step = self.pen, self.pen.size * LEADING
        lines = (
            pen.line(line, middle, top + (number + 0.8) * step, 0.5, self.width)
            for number, line in enumerate(self.lines)
        )
        return pen.write(*lines)


def fitted(pen: Pen, text: str, width: float, height: float) -> Block:
    """At the pen's size, or the largest below it at which whole words fit."""
    longest = max(text.split(), key=pen.width_of, default="")
    for size, reach in product(range(pen.size, SMALLEST - 1, -1), (width, width / SQUEEZE)):
        pen, most = pen._replace(size=size), max(1, int(height / size / LEADING))
        if pen.width_of(longest) <= reach and len(pen.wrap(text, reach, most + 1)) <= most:
            break
    lines = pen.wrap(text, reach, most, SQUEEZE)
    return Block(pen, lines, min(width, max(map(pen.width_of, lines), default=0)))


def legible(text: str) -> str:
    """On one line, and without control characters, which XML cannot hold even when escaped."""
    text = " ".join(text.split())
    if not text.isprintable():
        text = " ".join("".join(e for e in text if e.isprintable() or e in JOINERS).split())
    return text if len(text) <= LONGEST else f"{text[: LONGEST - 1]}…"


@lru_cache(maxsize=4096)
def _ems(text: str, even: bool) -> float:
    total = 0.0
    for letter in text:
        if category(letter) in ("Mn", "Me", "Cf"):  # an accent or a joiner
            continue
        if east_asian_width(letter) in "WF":
            total += 1
        else:
            total += 0.6 if even else _WIDTHS.get(letter, 0.7 if letter.isupper() else 0.55)
    return total
