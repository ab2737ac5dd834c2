"""Drawing a layout's floors, walls, windows and doors. A doorway is a true gap in its wall."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise

from missions.writer.drawing.geometry import FLOOR, INK, TINT, Box, Door, Layout, Wall
from missions.writer.drawing.svg import filled, placed, stroke

OUTER, PARTITION, RAILING = 9, 4, 2  # how thick each is
WINDOW = 38
ARROW = "M0 0l-11 18h22z"  # it points at the entrance

Line = tuple[bool, int]  # whether it runs down the sheet, and where it stands


def draw_floors(layout: Layout) -> str:
    ribs = (
        f"M{box.left} {y}H{box.right}"
        for box in layout.gangways
        if box.height > 2 * box.width
        for y in range(box.top + 50, box.bottom - 45, 10)
    )
    steps = (door.floor(37).inset(-2).path for door in layout.outside.values())
    return (
        stroke("".join(steps), INK, 0.7, FLOOR)
        + filled("".join(each.path for each in layout.rooms), FLOOR)
        + filled("".join(each.path for each in (*layout.corridors, *layout.gangways)), TINT)
        + stroke("".join(ribs), INK, 0.6)
    )


def draw_walls(layout: Layout, open_air: Collection[Box]) -> str:
    """A yard has a railing where a room would have an outer wall."""
    doorways: dict[Line, list[tuple[int, int]]] = defaultdict(list)
    for door in sorted(layout.doors):
        along, at = (door.y, door.x) if door.dx else (door.x, door.y)
        doorways[bool(door.dx), at].append((along - door.width // 2, along + door.width // 2))
    paths = {RAILING: layout.fence, PARTITION: "", OUTER: ""}
    windows = ""
    for line, low, high, thickness, lit in _stretches(layout, open_air):
        pieces, half = [], thickness // 2  # a square end reaches half its thickness further
        for start, end in doorways.get(line, ()):
            if low < start < high:
                pieces.append((low, start - half))
                low = end + half
        for start, end in (*pieces, (low, high)):
            paths[thickness] += _along(line, start, end)
            count = (end - start + 36) // 104 if lit else 0
            for number in range(count):
                middle = start + (end - start) * (2 * number + 1) // (2 * count)
                windows += _along(line, middle - WINDOW // 2, middle + WINDOW // 2)
    walls = (stroke(path, INK, thickness, cap="square") for thickness, path in paths.items())
    return "".join(walls) + stroke(windows, FLOOR, OUTER - 3) + stroke(windows, INK, 0.9)


def draw_doors(layout: Layout) -> str:
    leaves, swings = "", ""
    for door in layout.doors:
        for hinge in (door.hinge,) if door.hinge else (-1, 1):
            leaf, swing = _leaf(door, hinge)
            leaves, swings = leaves + leaf, swings + swing
    door = layout.outside[layout.entrance]
    turn = {(0, 1): 0, (-1, 0): 90, (0, -1): 180, (1, 0): 270}[door.dx, door.dy]
    arrow = placed(door.x + 43 * door.dx, door.y + 43 * door.dy, turn, filled(ARROW, INK))
    return stroke(swings, INK, 0.9) + stroke(leaves, INK, 2.4) + arrow


def _stretches(
    layout: Layout, open_air: Collection[Box]
) -> Iterator[tuple[Line, int, int, int, bool]]:
    """Each length of wall with the same spaces beside it, its thickness, and if it has windows."""
    lines: dict[Line, list[tuple[Wall, Box]]] = defaultdict(list)
    passages, light = {*layout.corridors, *layout.gangways}, {*open_air, *layout.gangways}
    for box in (*layout.rooms, *layout.corridors, *layout.gangways):
        for wall in box.walls:
            lines[bool(wall.dx), wall.at].append((wall, box))
    inner = layout.rooms[layout.inner]
    for line, walls in lines.items():
        for low, high in pairwise(sorted({end for wall, _ in walls for end in wall[3:]})):
            beside = {box for wall, box in walls if wall.low <= low < wall.high}
            if not beside or (len(beside) == 2 and beside <= passages):
                continue
            roofed = len(beside - light)
            thickness = OUTER if inner in beside else (RAILING, OUTER, PARTITION)[roofed]
            yield line, low, high, thickness, roofed == 1 and inner not in beside


def _along(line: Line, low: int, high: int) -> str:
    upright, at = line
    return f"M{at} {low}L{at} {high}" if upright else f"M{low} {at}L{high} {at}"


def _leaf(door: Door, hinge: int) -> tuple[str, str]:
    """The leaf, standing open, and the quarter circle that it sweeps."""
    reach, half = door.width if door.hinge else door.width // 2, door.width // 2
    across, down = abs(door.dy) * hinge, abs(door.dx) * hinge
    x, y = door.x + across * half, door.y + down * half
    tip = f"{x + door.dx * reach} {y + door.dy * reach}"
    clockwise = int(door.dy * across - door.dx * down > 0)
    shut = f"{x - across * reach} {y - down * reach}"
    return f"M{x} {y}L{tip}", f"M{tip}A{reach} {reach} 0 0 {clockwise} {shut}"
