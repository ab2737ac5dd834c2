"""A building: one of six footprints, whose ranges are parted into rooms."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from missions.writer.drawing.doors import hang, hang_doors
from missions.writer.drawing.geometry import FAINT, INK, MARGIN, PAPER, Box, Layout, cuts
from missions.writer.drawing.lettering import Pen
from missions.writer.drawing.svg import placed, ring, stroke

WIDTH, CORRIDOR = 860, 52
NARROWEST = 136  # a room, along its range
SHALLOWEST = 158


class Range(NamedTuple):
    """A row of rooms, whose outer wall is the box's `front`."""

    box: Box
    front: str
    single: bool = False

    @property
    def upright(self) -> bool:
        return self.front in ("left", "right")

    @property
    def length(self) -> int:
        return self.box.height if self.upright else self.box.width

    @property
    def most(self) -> int:
        return 1 if self.single else self.length // NARROWEST


class Footprint(NamedTuple):
    ranges: list[Range]
    corridors: list[Box]
    court: Box | None = None


def lay_out_building(chance: Random, count: int) -> Layout:
    drawn = (each(chance) for each in chance.sample(_FOOTPRINTS, len(_FOOTPRINTS)))
    ranges, corridors, court = next(e for e in drawn if sum(r.most for r in e.ranges) >= count)
    rooms = list(rooms_in(chance, ranges, count))
    height = max(each.bottom for each in (*rooms, *corridors))
    mirrored, upturned = chance.random() < 0.5, chance.random() < 0.35

    def on_the_sheet(box: Box) -> Box:
        left = MARGIN + (WIDTH - box.right if mirrored else box.left)
        top = MARGIN + (height - box.bottom if upturned else box.top)
        return Box(left, top, left + box.width, top + box.height)

    layout = Layout("Floor plan", WIDTH + 2 * MARGIN, height + 2 * MARGIN - 12, [])
    layout.rooms, layout.corridors = [*map(on_the_sheet, rooms)], [*map(on_the_sheet, corridors)]
    if court:
        court = on_the_sheet(court)
        layout.solid.append(court)
        layout.scenery = _paving(court)
        hang(chance, layout, court.walls[chance.choice((0, 2))], double=True)
    hang_doors(chance, layout)
    layout.scenery += _dimensions(layout, metre=chance.randrange(26, 35))
    return layout


def rooms_in(chance: Random, ranges: Sequence[Range], count: int) -> Iterator[Box]:
    """Some are set back from the front, which breaks up the outline."""
    counts = [1] * len(ranges)
    for _ in range(count - len(ranges)):
        roomy = (each for each in range(len(ranges)) if counts[each] < ranges[each].most)
        counts[max(roomy, key=lambda each: ranges[each].length / (counts[each] + 0.5))] += 1
    for each, number in zip(ranges, counts, strict=True):
        box, front = each.box, each.front
        ends = ("top", "bottom") if each.upright else ("left", "right")
        deep = (box.width if each.upright else box.height) >= SHALLOWEST + 24
        low, high = getattr(box, ends[0]), getattr(box, ends[1])
        for piece in cuts(chance, low, high, number, min(NARROWEST, each.length)):
            edges = dict(zip(ends, piece, strict=True))
            if deep and number > 1 and chance.random() < 0.35:
                edges[front] = getattr(box, front) + (24 if front in ("left", "top") else -24)
            yield box._replace(**edges)


def _depth(chance: Random) -> int:
    return chance.randrange(166, 204)


def _slab(chance: Random) -> Footprint:
    """Two ranges, which may be staggered."""
    back = _depth(chance) + 20
    front, start, end = back + CORRIDOR, chance.choice((0, 150)), chance.choice((0, 150))
    return Footprint(
        [
            Range(Box(start, 0, WIDTH, back), "top"),
            Range(Box(0, front, WIDTH - end, front + _depth(chance) + 30), "bottom"),
        ],
        [Box(start // 3, back, WIDTH - end // 3, front)],
    )


def _winged(chance: Random) -> Footprint:
    """An L, or a T."""
    back, left, right = _depth(chance), _depth(chance), _depth(chance)
    front = back + CORRIDOR
    start = chance.choice((0, 0, (WIDTH - left - right - CORRIDOR) // 2))
    spine, end = start + left, front + chance.choice((300, 410))
    return Footprint(
        [
            Range(Box(0, 0, WIDTH, back), "top"),
            Range(Box(start, front, spine, end), "left"),
            Range(Box(spine + CORRIDOR, front, spine + CORRIDOR + right, end), "right"),
        ],
        [Box(0, back, WIDTH, front), Box(spine, front, spine + CORRIDOR, end)],
    )


def _horseshoe(chance: Random) -> Footprint:
    back, wing, start = _depth(chance), _depth(chance), chance.choice((0, 80))
    front, far = back + CORRIDOR, WIDTH - wing
    left, right = (front + chance.choice((280, 330, 410)) for _ in range(2))
    return Footprint(
        [
            Range(Box(start, 0, WIDTH - start, back), "top"),
            Range(Box(0, front, wing, left), "left"),
            Range(Box(far, front, WIDTH, right), "right"),
        ],
        [
            Box(start, back, WIDTH - start, front),
            Box(wing, front, wing + CORRIDOR, left),
            Box(far - CORRIDOR, front, far, right),
        ],
    )


def _cloister(chance: Random) -> Footprint:
    back, side = _depth(chance), _depth(chance)
    walk = Box(side, back, WIDTH - side, back + chance.randrange(230, 270))
    court = walk.inset(CORRIDOR)
    top, bottom = chance.choice((0, 80)), chance.choice((0, 80))
    return Footprint(
        [
            Range(Box(top, 0, WIDTH - top, back), "top"),
            Range(Box(bottom, walk.bottom, WIDTH - bottom, walk.bottom + back), "bottom"),
            Range(Box(0, back, side, walk.bottom), "left"),
            Range(Box(walk.right, back, WIDTH, walk.bottom), "right"),
        ],
        [
            walk._replace(bottom=court.top),
            walk._replace(top=court.bottom),
            court._replace(left=walk.left, right=court.left),
            court._replace(left=court.right, right=walk.right),
        ],
        court,
    )


def _great_hall(chance: Random) -> Footprint:
    back, side, start = _depth(chance), chance.randrange(230, 290), chance.choice((0, 45))
    front = back + CORRIDOR
    end = front + chance.randrange(280, 330)
    return Footprint(
        [
            Range(Box(0, 0, WIDTH, back), "top"),
            Range(Box(start, front, side, end), "left"),
            Range(Box(WIDTH - side, front, WIDTH - start, end), "right"),
            Range(Box(side, front, WIDTH - side, end + 50), "bottom", single=True),
        ],
        [Box(start, back, WIDTH - start, front)],
    )


def _pavilions(chance: Random) -> Footprint:
    """An H."""
    wing, back = chance.randrange(166, 190), chance.randrange(260, 300)
    front, end, far = back + CORRIDOR, chance.randrange(600, 640), WIDTH - wing
    link = Box(wing + CORRIDOR, back, far - CORRIDOR, front)
    start = chance.choice((0, 0, back - 166))
    return Footprint(
        [
            Range(Box(0, 0, wing, end), "left"),
            Range(Box(far, start, WIDTH, end), "right"),
            Range(link._replace(top=back - 166, bottom=back), "top"),
            Range(link._replace(top=front, bottom=front + 176), "bottom"),
        ],
        [Box(wing, 0, link.left, end), Box(link.right, start, far, end), link],
    )


_FOOTPRINTS: tuple[Callable[[Random], Footprint], ...] = (
    *(_slab, _winged, _horseshoe),
    *(_cloister, _great_hall, _pavilions),
)


def _paving(court: Box) -> str:
    x, y = court.middle
    across = (f"M{court.left} {each}H{court.right}" for each in range(court.top, court.bottom, 21))
    down = (f"M{each} {court.top}V{court.bottom}" for each in range(court.left, court.right, 21))
    pool = ring(x, y, 36) + ring(x, y, 29) + ring(x, y, 5)
    return stroke("".join((*across, *down)), FAINT, 0.6) + stroke(pool, INK, 1.2, PAPER)


def _dimensions(layout: Layout, metre: int) -> str:
    """The building's width and depth, along two sides that the entrance does not face."""
    entrance, pen = layout.outside[layout.entrance], Pen("sans-serif", 13, INK)
    bottom = max(each.bottom for each in layout.rooms)

    def measure(length: int) -> str:
        ticks = f"M-8 0h{length + 16}M0 -8v16m-5 -3l10 -10M{length} -8v16m-5 -3l10 -10"
        figure = pen.line(f"{length / metre:.2f}", length / 2, -5, 0.5)
        return stroke(ticks, INK, 0.7) + pen.write(figure)

    y = bottom + 60 if entrance.dy < 0 else MARGIN - 48
    x = MARGIN + WIDTH + 60 if entrance.dx < 0 else MARGIN - 48
    return placed(MARGIN, y, 0, measure(WIDTH)) + placed(x, bottom, -90, measure(bottom - MARGIN))
