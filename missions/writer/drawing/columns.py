"""Setting a handout's rows in columns, with each cell wrapped within its own."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from missions.writer.drawing.geometry import Box
from missions.writer.drawing.lettering import SQUEEZE, Pen

Rows = Sequence[Sequence[str]]

GUTTER = 22
MOST_LINES = 10  # of one cell, which keeps the tallest handout within a picture's size
_FIGURE = re.compile(r"\D{0,3}\d[\d ,.:/]*\S{0,3}")


class Table(NamedTuple):
    svg: str
    tops: list[int]  # of each row
    bottom: int
    gutters: list[int]  # the middle of each
    cells: list[Box]

    def clear_of_words(self, x: int, bottom: int) -> Iterator[tuple[int, int]]:
        """The stretches of a rule down the page at x that cross no cell."""
        top = self.tops[0]
        for cell in self.cells:
            if cell.left < x < cell.right:
                yield top, cell.top
                top = cell.bottom
        yield top, bottom


def set_table(
    pen: Pen, rows: Rows, left: int, right: int, top: int, step: int, gap: int = 0
) -> Table:
    """`step` is from line to line, and `gap` is added between rows."""
    count = max(map(len, rows), default=1)
    last = [row[-1] for row in rows if len(row) == count and row[-1]]
    figures = count > 1 and 2 * sum(bool(_FIGURE.fullmatch(each)) for each in last) > len(last)
    spans = [_spans(row, count, figures) for row in rows]
    columns: list[list[str]] = [[] for _ in range(count)]
    for text, first, end in chain(*spans):
        if end - first == 1:
            columns[first].append(text)
        elif end - first < count:
            columns[1] += text.split()  # it wraps as it must, so only its words need room
    widths = _widths(pen, columns, right - left - GUTTER * (count - 1))
    starts = [left + sum(widths[:each]) + GUTTER * each for each in range(count)]
    stops = [*(each - GUTTER for each in starts[1:]), right]
    lines, tops, cells = list[str](), list[int](), list[Box]()
    for row in spans:
        tops.append(top)
        tallest = 1
        for text, first, end in row:
            start, width = starts[first], stops[end - 1] - starts[first]
            wrapped = pen.wrap(text, width, MOST_LINES, SQUEEZE)
            align = int(figures and first == count - 1)
            for number, line in enumerate(wrapped):
                y = top + (number + 0.75) * step
                lines.append(pen.line(line, start + align * width, y, align, width))
            reach = start + min(width, round(max(map(pen.width_of, wrapped), default=0)))
            cells.append(Box(start, top, reach, top + len(wrapped) * step))
            tallest = max(tallest, len(wrapped))
        top += tallest * step + gap
    return Table(pen.write(*lines), tops, top, [x - GUTTER // 2 for x in starts[1:]], cells)


def _spans(row: Sequence[str], count: int, figures: bool) -> list[tuple[str, int, int]]:
    """Each cell, with its first column and the one after its last.

    In a short row the last cell spreads, unless it is a sum, which keeps to the last column.
    """
    edges = [*range(len(row)), count]
    if figures and len(row) > 1 and _FIGURE.fullmatch(row[-1]):
        edges[-2] = count - 1
    return [(text, *span) for text, span in zip(row, pairwise(edges), strict=True)]


def _widths(pen: Pen, columns: Rows, room: int) -> list[int]:
    """Each gets its longest word if it can. The rest goes to those that have most to say."""
    wanted = [max(map(pen.width_of, column), default=0) + 1 for column in columns]
    if sum(wanted) <= room:
        wanted[wanted.index(max(wanted))] += room - sum(wanted)
        return [int(each + 0.5) for each in wanted]
    words = [" ".join(column).split() for column in columns]
    least = [max(map(pen.width_of, each), default=0) + 1 for each in words]
    # A short column, such as a date or a sum, is not worth wrapping.
    roomier = [want if want <= room / 4 else low for want, low in zip(wanted, least, strict=True)]
    least = roomier if sum(roomier) <= room else least
    if sum(least) > room:
        cap = max(
            (room - sum(sorted(least)[:kept])) / (len(least) - kept) for kept in range(len(least))
        )
        return [int(min(each, cap) + 0.5) for each in least]
    more = [(want - low) ** 0.5 for want, low in zip(wanted, least, strict=True)]
    share = (room - sum(least)) / sum(more)
    return [int(low + each * share + 0.5) for low, each in zip(least, more, strict=True)]
