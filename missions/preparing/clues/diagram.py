"""Where the boxes and arrows of a mission's diagram go. Plain Python.

fast-sugiyama chooses each scene's column and height, and the points that long arrows go through.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise

MOST_SCENES = 14  # past either of these it is a tangle, and the list does better
MOST_ARROWS = 26
BOX_WIDTH, BOX_HEIGHT = 132, 58
COLUMN, ROW, MARGIN = 184, 78, 4
_LANE = 0.3  # the share of a row that an arrow takes as it passes a column

Pair = tuple[int, int]  # two scenes, by their places in the mission
Point = tuple[int, int]
Bends = dict[Pair, list[Point]]  # for each arrow, the places in other columns that it passes


@dataclass(frozen=True)
class Arrow:
    start: int
    end: int
    path: str  # for SVG. It always runs from left to right.
    forwards: int  # how many clues lead from `start` to `end`
    backwards: int


@dataclass(frozen=True)
class Layout:
    width: int
    height: int
    corners: tuple[Point, ...]  # the top left of each scene's box
    arrows: tuple[Arrow, ...]


@lru_cache(maxsize=100)
def lay_out(scenes: int, leads: tuple[Pair, ...]) -> Layout | None:
    """Scene 0 is the opening. None if there is nothing to draw, or too much."""
    leads = tuple((start, end) for start, end in leads if start != end)
    if not leads or scenes > MOST_SCENES:
        return None
    # Pointing every pair the same way through one order breaks the cycles, and keeps 0 first.
    order = _as_reached(scenes, leads)
    pairs = sorted({(a, b) if order.index(a) < order.index(b) else (b, a) for a, b in leads})
    if len(pairs) > MOST_ARROWS:
        return None
    corners, bends = _place(scenes, pairs)
    paths = _paths(corners, bends)
    points = list(chain(corners, *bends.values()))
    return Layout(
        width=max(x for x, _ in points) + BOX_WIDTH + MARGIN,
        height=max(y for _, y in points) + BOX_HEIGHT + MARGIN,
        corners=tuple(corners),
        arrows=tuple(
            Arrow(a, b, paths[a, b], leads.count((a, b)), leads.count((b, a))) for a, b in pairs
        ),
    )


def _as_reached(scenes: int, leads: Sequence[Pair]) -> list[int]:
    """The GM's order, except that a scene waits for one that leads to it."""
    order, left = [0], list(range(1, scenes))
    while left:
        led_to = {end for start, end in leads if start in order}
        order.append(min(led_to.intersection(left), default=left[0]))
        left.remove(order[-1])
    return order


def _place(scenes: int, pairs: list[Pair]) -> tuple[list[Point], Bends]:
    """Groups of scenes that no clue joins go one under another, and lone scenes last."""
    corners: dict[int, Point] = {}
    bends: Bends = {}
    top = MARGIN
    for group in _groups(pairs):
        own_corners, own_bends = _place_group(group, top)
        corners |= own_corners
        bends |= own_bends
        top = max(y for _, y in chain(corners.values(), *bends.values())) + ROW
    columns = max(4, max(x for x, _ in corners.values()) // COLUMN + 1)
    for place, scene in enumerate(sorted(set(range(scenes)) - corners.keys())):
        corners[scene] = (MARGIN + place % columns * COLUMN, top + place // columns * ROW)
    return [corners[each] for each in range(scenes)], bends


def _place_group(pairs: list[Pair], top: int) -> tuple[dict[int, Point], Bends]:
    from fast_sugiyama import from_edges

    # It numbers the points that it adds from the count of scenes, so ours must leave no gap.
    own = sorted(set(chain(*pairs)))
    numbered = [(own.index(a), own.index(b)) for a, b in pairs]
    ((placed, _, _, edges),) = from_edges(
        numbered, vertex_spacing=ROW, dummy_vertices=True, dummy_size=_LANE
    )
    # It lays out from the top down, and we draw from left to right.
    first, least = max(y for _, (_, y) in placed), min(x for _, (x, _) in placed)
    at = {
        int(node): (MARGIN + round((first - y) / ROW) * COLUMN, top + round(x - least))
        for node, (x, y) in placed
    }
    steps = sorted((int(a), int(b)) for a, b in edges or ())
    onward, bends = dict(steps), {}
    for start, node in (step for step in steps if step[0] < len(own)):
        through = []
        while node >= len(own):
            through.append(at[node])
            node = onward[node]
        bends[own[start], own[node]] = through
    return {scene: at[number] for number, scene in enumerate(own)}, bends


def _groups(pairs: list[Pair]) -> Iterator[list[Pair]]:
    while pairs:
        joined = set(pairs[0])
        while more := {end for pair in pairs if joined & set(pair) for end in pair} - joined:
            joined |= more
        yield [pair for pair in pairs if pair[0] in joined]
        pairs = [pair for pair in pairs if pair[0] not in joined]


def _paths(corners: list[Point], bends: Bends) -> dict[Pair, str]:
    """Arrows share out a box's side in the order of where they go, so that their heads part."""
    leaving, arriving = defaultdict(list), defaultdict(list)
    for (a, b), through in bends.items():
        route = [corners[a], *through, corners[b]]
        leaving[a].append((route[1][1], b))
        arriving[b].append((route[-2][1], a))

    def height(scene: int, side: list[tuple[int, int]], other: int) -> int:
        place = [each for _, each in sorted(side)].index(other)
        return corners[scene][1] + BOX_HEIGHT * (place + 1) // (len(side) + 1)

    paths = {}
    for (a, b), through in bends.items():
        points = [(corners[a][0] + BOX_WIDTH, height(a, leaving[a], b))]
        for x, y in through:
            points += [(x, y + BOX_HEIGHT // 2), (x + BOX_WIDTH, y + BOX_HEIGHT // 2)]
        points.append((corners[b][0], height(b, arriving[b], a)))
        paths[a, b] = "M{} {}".format(*points[0]) + "".join(map(_curve, pairwise(points)))
    return paths


def _curve(ends: tuple[Point, Point]) -> str:
    """It is level at both ends, for long enough to hold an arrow's head."""
    (x1, y1), (x2, y2) = ends
    middle = (x1 + x2) // 2
    return f"H{x2}" if y1 == y2 else f"h7C{middle} {y1} {middle} {y2} {x2 - 7} {y2}h7"
