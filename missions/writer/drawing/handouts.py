"""A paper to hand to the players, drawn as SVG.

It shows no date, number or mark that it was not given, as players would take that for a clue.
"""

import re
from collections.abc import Callable, Sequence
from random import Random

from missions.writer.drawing.columns import MOST_LINES, Rows, set_table
from missions.writer.drawing.lettering import Pen, fitted, legible
from missions.writer.drawing.svg import filled, oblong, placed, rect, ring, sheet, stroke

WIDTH = 600  # so lettering of 24 is 14 pixels high on a phone of 360
MIDDLE = WIDTH // 2
BLACK, BLUE_BLACK = "#26241f", "#1f2c55"
_SENTENCE = re.compile(r"^P\.?S\b|\w\w[.!?…]”?$|:")  # and so no signature


def draw_handout(form: str, heading: str, rows: Sequence[Sequence[str]]) -> str:
    return _FORMS[form](legible(heading), [[legible(cell) for cell in row] for row in rows])


def _telegram(heading: str, rows: Rows) -> str:
    """Strips of tape, gummed a little crookedly to a printed form."""
    printed, violet = "#7a2a1e", "#6d5a9c"
    tape, small = Pen("monospace", 24, BLACK), Pen("sans-serif", 13, printed)
    texts = [" ".join(filter(None, row)).upper() for row in rows]
    chance, y, strips = Random(" ".join(texts)), 212, ""
    for text in texts:
        for line in tape.wrap(text, 505, MOST_LINES):
            width = round(tape.width_of(line)) + 20
            strip = stroke(oblong(0, -25, width, 35), "#c9b987", 1, "#fffcee")
            tilt = chance.randrange(-6, 7) / 10
            words = tape.write(tape.line(line, 10, 1))
            strips += placed(34 + chance.randrange(9), y, tilt, strip, words)
            y += 42
        y += 9
    height = max(y + 44, 420)
    office = fitted(Pen("serif", 21, printed), heading.upper(), 400, 46)
    title = Pen("serif", 50, printed, "bold")
    bolt = "M7 -24L-12 4H-1L-7 24L12 -5H1z"
    count = str(sum(len(each.split()) for each in texts))
    return sheet(
        WIDTH,
        height,
        "#eddfae",
        stroke(oblong(14, 14, WIDTH - 28, height - 28), printed, 2.5),
        stroke(f"M14 126H586M14 166H586M170 126v40M400 126v40M14 {height - 46}H586", printed),
        office.at(236, 46 - office.height / 2),
        title.write(title.line("TELEGRAM", 236, 110, 0.5)),
        small.write(
            small.line("WORDS", 26, 151),
            small.line("CHARGES", 182, 151),
            small.line("CLERK", 412, 151),
            small.line("ANY ENQUIRY SHOULD BE MADE WITH THIS FORM", MIDDLE, height - 25, 0.5),
        ),
        tape.write(tape.line(count, 96, 155), tape.line("PAID", 280, 155)),
        stroke("M478 154q14 -28 16 -14q-4 22 10 4q8 -10 10 2q6 6 34 -6", BLUE_BLACK, 1.5),
        placed(
            524, 72, -14, stroke(ring(0, 0, 42) + ring(0, 0, 34), violet, 2), filled(bolt, violet)
        ),
        strips,
    )


def _ledger(heading: str, rows: Rows) -> str:
    """A page of a ruled book, written up in ink."""
    red, step, top = "#b5483c", 38, 116
    table = set_table(Pen("serif", 24, BLUE_BLACK, "italic"), rows, 70, 572, top, step)
    height = max(table.bottom + 2 * step + 14, 440)
    title = fitted(Pen("serif", 32, BLACK, "bold"), heading, 490, 76)
    ruled = "".join(f"M30 {y}H{WIDTH}" for y in range(top + step, height - 8, step))
    # A rule stops for a line that is written across it.
    columns = "".join(
        f"M{x} {start}V{end}"
        for x in table.gutters
        for start, end in table.clear_of_words(x, height)
    )
    stitches = "".join(f"M13 {y}v26" for y in range(30, height - 40, 64))
    return sheet(
        WIDTH,
        height,
        "#eef0d9",
        rect(0, 0, 30, height, "#d9dbbf"),
        rect(0, 0, 13, height, "#c2c4a6"),
        stroke(stitches, "#faf8ec", 2.5, cap="round"),
        stroke(ruled, "#9dbccb"),
        stroke(f"M30 {top}H{WIDTH}M30 {top - 5}H{WIDTH}M53 0V{height}M58 0V{height}{columns}", red),
        title.at(322, 60 - title.height / 2),
        table.svg,
    )


def _list(heading: str, rows: Rows) -> str:
    """A printed card, which could as well be a guest list as a roster."""
    green = "#2f4a3c"
    title = fitted(Pen("serif", 30, green, "bold"), heading.upper(), 480, 106)
    rule = round(76 + title.height)
    table = set_table(Pen("serif", 24, BLACK), rows, 52, 548, rule + 22, 32, gap=18)
    height = table.bottom + 52
    between = "".join(f"M52 {y - 7}H548" for y in table.tops[1:])
    corners = (oblong(x, y, 12, 12) for x in (17, WIDTH - 29) for y in (17, height - 29))
    return sheet(
        WIDTH,
        height,
        "#fbf7ea",
        stroke(oblong(16, 16, WIDTH - 32, height - 32), green, 3),
        stroke(oblong(23, 23, WIDTH - 46, height - 46), green),
        filled("".join(corners), green),
        title.at(MIDDLE, 56),
        _ornament(rule, green),
        stroke(between, "#d3ccb4"),
        table.svg,
    )


def _letter(heading: str, rows: Rows) -> str:
    """Headed paper that has been folded in three. A last line that is a name is signed."""
    printed, hand = "#5a2d2a", Pen("serif", 25, BLUE_BLACK, "italic")
    title = fitted(Pen("serif", 24, printed), heading.upper(), 470, 84)
    rule = round(68 + title.height)
    texts = [", ".join(filter(None, row)) for row in rows]
    last = texts[-1] if texts else ""
    signed = 0 < hand.width_of(last) < 300 and not _SENTENCE.search(last)
    body = [[each] for each in (texts[:-1] if signed else texts)]
    table = set_table(hand, body, 56, 548, rule + 34, 35, gap=14)
    height, signature = max(table.bottom + 56 + 70 * signed, 600), ""
    if signed:
        pen = hand._replace(size=30)
        width = round(pen.width_of(last))
        flourish = f"M-10 18q{width // 2} -14 {width + 26} -6q-{width // 3} 0 -{width // 2} 14"
        name = pen.write(pen.line(last, 0, 0))
        signature = placed(510 - width, table.bottom + 46, -3, name, stroke(flourish, hand.ink))
    folds = [height // 3, 2 * height // 3]
    return sheet(
        WIDTH,
        height,
        "#f8f1df",
        rect(0, folds[0], WIDTH, folds[1] - folds[0], "#f5edd8"),
        stroke("".join(f"M0 {y}H{WIDTH}" for y in folds), "#e6dcc1", 1.5),
        title.at(MIDDLE, 50),
        _ornament(rule, printed),
        table.svg,
        signature,
    )


def _screen(heading: str, rows: Rows) -> str:
    """A green terminal in its case."""
    glass, glow = "#0a1a10", "#7df29b"
    title = fitted(Pen("monospace", 24, glass, "bold"), heading.upper(), 484, 84)
    bar = round(title.height) + 14
    pen = Pen("monospace", 23, glow)
    table = set_table(pen, rows, 48, 552, 66 + bar, 30, gap=12)
    height = max(table.bottom + 116, 450)
    scan = "".join(f"M28 {y}H572" for y in range(44, height - 72, 6))
    vents = "".join(f"M{x} {height - 38}v22" for x in range(44, 170, 12))
    return sheet(
        WIDTH,
        height,
        "#b9b5a6",
        rect(12, 12, WIDTH - 24, height - 60, "#4a4942", 34),
        rect(22, 22, WIDTH - 44, height - 80, glass, 28),
        stroke(scan, "#11291a", 2),
        rect(48, 48, 504, bar, glow),
        title.at(MIDDLE, 55),
        table.svg,
        pen.write(pen.line(">", 48, table.bottom + 24)),
        rect(70, table.bottom + 5, 14, 23, glow),
        stroke(vents, "#7d7a6e", 4, cap="round"),
        stroke(ring(500, height - 26, 10), "#4a4942", 2, "#8d8a7d"),
        filled(ring(546, height - 26, 6), "#d9482f"),
    )


def _ornament(y: int, ink: str) -> str:
    diamond = f"M{MIDDLE - 9} {y}l9 -6l9 6l-9 6z"
    return stroke(f"M150 {y}H{MIDDLE - 18}M{MIDDLE + 18} {y}H450", ink) + filled(diamond, ink)


_FORMS: dict[str, Callable[[str, Rows], str]] = {
    "telegram": _telegram,
    "ledger": _ledger,
    "list": _list,
    "letter": _letter,
    "screen": _screen,
}
