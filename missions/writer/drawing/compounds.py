"""A compound: three rows of huts inside a fence, with a lane between each row and the next.

Its outside is beyond the fence. So a room with an outside door backs on to that.
"""

from itertools import pairwise
from math import dist
from random import Random

from missions.writer.drawing.doors import hang, open_to_the_outside
from missions.writer.drawing.geometry import (
    FAINT,
    FLOOR,
    INK,
    MARGIN,
    TINT,
    Box,
    Door,
    Layout,
    cuts,
)
from missions.writer.drawing.svg import filled, placed, stroke

LEFT, RIGHT = MARGIN - 30, MARGIN + 890
ROWS = ((66, 236), (326, 476), (566, 720))  # the top and bottom of each
TOP, BOTTOM = ROWS[0][0], ROWS[2][1]
ALLEY = 64  # between two huts
SET_BACK = 30  # of the inner room's hut, from the fence
BUSH = (
    "M0 -18a9 9 0 0 1 14 7a9 9 0 0 1 3 15a9 9 0 0 1 -9 12a9 9 0 0 1 -16 0a9 9 0 0 1 -9 -12"
    "a9 9 0 0 1 3 -15a9 9 0 0 1 14 -7M-4 0h8M0 -4v8"
)

Point = tuple[int, int]


def lay_out_compound(chance: Random, count: int) -> Layout:
    counts = [3, 2, 3]
    for row in chance.sample((0, 1, 2), count - 8):
        counts[row] += 1
    rows = [_huts(chance, row, number) for row, number in enumerate(counts)]
    back, middle, front = rows
    strong = next(hut for hut in back if len(hut) == 2)
    strong[:] = [room._replace(top=room.top + SET_BACK) for room in strong]
    inner, anteroom = chance.sample(strong, 2)
    rooms = [room for huts in rows for hut in huts for room in hut]
    entrance = max(
        (room for hut in front for room in hut),
        key=lambda room: abs(room.left - inner.left) + chance.randrange(400),
    )
    layout = Layout("Site plan", RIGHT + LEFT, BOTTOM + MARGIN - 12, rooms)
    layout.entrance, layout.inner = rooms.index(entrance), rooms.index(inner)
    layout.anteroom = rooms.index(anteroom)
    on_the_fence = {
        number: room.walls[1 if room.top == TOP else 3]
        for number, room in enumerate(rooms)
        if room.top == TOP or room.bottom == BOTTOM
    }
    open_to_the_outside(chance, layout, on_the_fence)

    lanes: tuple[list[Door], list[Door]] = ([], [])
    for row, huts in enumerate(rows):
        for hut in huts:
            for room in hut:
                if room != inner:
                    lane = chance.randrange(2) if row == 1 else row // 2
                    wall = room.walls[3 if lane == row else 1]
                    hang(chance, layout, wall, double=room == entrance)
                    lanes[lane].append(layout.doors[-1])
            if len(hut) == 2:
                hang(chance, layout, hut[1].walls[0] if hut[1] == inner else hut[0].walls[2])
    corners = _corners(chance, back, front)
    layout.fence = _fence(corners, layout.rooms)
    ground = "M" + "L".join(f"{x} {y}" for x, y in corners) + "z"
    paths, bare = _paths(chance, lanes, middle)
    layout.scenery = filled(ground, TINT) + paths + _barbs(corners, layout.rooms)
    layout.scenery += _bushes(chance, corners, [*layout.rooms, *bare])
    return layout


def _huts(chance: Random, row: int, count: int) -> list[list[Box]]:
    """The back row always has a hut of two rooms, for the inner room to be behind the other."""
    choices = {2: [[1, 1]], 3: [[2, 1], [1, 1, 1]], 4: [[2, 2], [2, 1, 1]]}[count]
    sizes = list(chance.choice([each for each in choices if row or 2 in each]))
    chance.shuffle(sizes)
    widths = [chance.randrange(150, 176 if count == 4 else 226) for _ in range(count)]
    spare = RIGHT - LEFT - sum(widths) - ALLEY * (len(sizes) - 1)
    gaps = [high - low for low, high in cuts(chance, 0, spare, len(sizes) + 1, 20)]
    (top, bottom), x, huts = ROWS[row], LEFT - ALLEY, list[list[Box]]()
    for size, gap in zip(sizes, gaps, strict=False):
        x += gap + ALLEY
        huts.append([])
        drift = chance.randrange(-8, 9) if row == 1 else 0
        for _ in range(size):
            huts[-1].append(Box(x, top + drift, x + widths[-1], bottom + drift))
            x += widths.pop()
    return huts


def _corners(chance: Random, back: list[list[Box]], front: list[list[Box]]) -> list[Point]:
    """Clockwise. Where a row stops short of a corner, the fence cuts it off or steps round it."""

    def corner(side: int, hut: int, end: int, level: int) -> list[Point]:
        near = hut - 24 if side == LEFT else hut + 24
        if abs(near - side) < 40:
            return [(side, end)]
        step = [(near, level)] if chance.random() < 0.4 else []
        return [(side, level), *step, (near, end)]

    high, low = ROWS[0][1] - 10, ROWS[2][0] + 10
    return [
        *corner(LEFT, back[0][0].left, TOP, high),
        *corner(RIGHT, back[-1][-1].right, TOP, high)[::-1],
        *corner(RIGHT, front[-1][-1].right, BOTTOM, low),
        *corner(LEFT, front[0][0].left, BOTTOM, low)[::-1],
    ]


def _fence(corners: list[Point], rooms: list[Box]) -> str:
    """It stops at each hut that backs on to it."""
    path = ""
    for start, end in pairwise([*corners, corners[0]]):
        (x, y), (far_x, far_y) = sorted((start, end))
        path += f"M{x} {y}"
        if y == far_y:
            huts = sorted(each for each in rooms if y in (each.top, each.bottom))
            path += "".join(f"L{each.left} {y}M{each.right} {y}" for each in huts)
        path += f"L{far_x} {far_y}"
    return path


def _barbs(corners: list[Point], rooms: list[Box]) -> str:
    marks, huts = [], [each.inset(-8) for each in rooms]
    for start, end in pairwise([*corners, corners[0]]):
        steps = max(1, round(dist(start, end) / 42))
        for step in range(steps):
            x = start[0] + (end[0] - start[0]) * step // steps
            y = start[1] + (end[1] - start[1]) * step // steps
            if y not in (TOP, BOTTOM) or not Box(x, y, x, y).meets(huts):
                marks.append(f"M{x - 5} {y - 5}l10 10m0 -10l-10 10")
    return stroke("".join(marks), INK, 1.4)


def _paths(
    chance: Random, lanes: tuple[list[Door], list[Door]], middle: list[list[Box]]
) -> tuple[str, list[Box]]:
    """A lane runs past every door, and the two are joined between the middle row's huts."""
    alleys = [(a[-1].right + b[0].left) // 2 for a, b in pairwise(middle)]
    alleys = chance.sample(alleys, chance.randint(1, len(alleys)))
    levels = [(above[1] + below[0]) // 2 for above, below in pairwise(ROWS)]
    runs = [Box(x, levels[0], x, levels[1]) for x in alleys]
    for y, doors in zip(levels, lanes, strict=True):
        stops = [*alleys, *(each.x for each in doors)]
        runs.append(Box(min(stops), y, max(stops), y))
        for door in doors:
            step = door.y - door.dy * 15  # a path's square end reaches this much further
            runs.append(Box(door.x, min(y, step), door.x, max(y, step)))
    path = "".join(f"M{run.left} {run.top}L{run.right} {run.bottom}" for run in runs)
    drawn = stroke(path, FAINT, 32, cap="square") + stroke(path, FLOOR, 29, cap="square")
    return drawn, [run.inset(-16) for run in runs]


def _bushes(chance: Random, corners: list[Point], taken: list[Box]) -> str:
    fence = [
        Box(min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1])).inset(-4)
        for a, b in pairwise([*corners, corners[0]])
    ]
    taken, bushes = [*taken, *fence], list[str]()
    for _ in range(36):
        x, y = chance.randrange(LEFT, RIGHT), chance.randrange(TOP, BOTTOM)
        spot = Box(x - 27, y - 27, x + 27, y + 27)
        if len(bushes) < 6 and not spot.meets(taken):
            taken.append(spot)
            bushes.append(placed(x, y, chance.randrange(90), stroke(BUSH, INK, 0.9)))
    return "".join(bushes)
