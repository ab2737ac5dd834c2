"""Rooms, walls and doors, in the units of the sheet. y runs down it."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from missions.writer.drawing.svg import oblong

DOOR = 34
DOUBLE_DOOR = 56
MARGIN = 90  # from the edge of the sheet: room for its border, and for steps to a door
PAPER, FLOOR, TINT, FAINT, INK = "#f3eddc", "#fffdf5", "#e3dbc3", "#a39b85", "#26282b"


class Wall(NamedTuple):
    """It faces along (dx, dy). `at` is where it stands, and it runs from `low` to `high`."""

    dx: int
    dy: int
    at: int
    low: int
    high: int

    def door(self, along: int, hinge: int, *, outwards: bool = False) -> "Door":
        x, y = (self.at, along) if self.dx else (along, self.at)
        way = 1 if outwards else -1
        return Door(x, y, way * self.dx, way * self.dy, hinge)

    @property
    def length(self) -> int:
        return self.high - self.low

    @property
    def middle(self) -> int:
        return (self.low + self.high) // 2


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def middle(self) -> tuple[int, int]:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def path(self) -> str:
        return oblong(self.left, self.top, self.width, self.height)

    @property
    def walls(self) -> tuple[Wall, Wall, Wall, Wall]:
        """Facing left, up, right and down."""
        left, top, right, bottom = self
        return (
            Wall(-1, 0, left, top, bottom),
            Wall(0, -1, top, left, right),
            Wall(1, 0, right, top, bottom),
            Wall(0, 1, bottom, left, right),
        )

    def inset(self, by: int) -> "Box":
        return Box(self.left + by, self.top + by, self.right - by, self.bottom - by)

    def meets(self, others: "list[Box]") -> bool:
        """Whether it overlaps any. To touch is not to overlap."""
        left, top, right, bottom = self
        for other in others:  # any() would take twice as long
            if left < other[2] and other[0] < right and top < other[3] and other[1] < bottom:
                return True
        return False

    def met_by(self, others: "list[Box]") -> "list[Box]":
        left, top, right, bottom = self
        return [e for e in others if left < e[2] and e[0] < right and top < e[3] and e[1] < bottom]

    def wall_with(self, other: "Box") -> Wall | None:
        """The part of its wall that is also the other's, if there is room in that for a door."""
        left, top, right, bottom = self
        if right == other[0] or left == other[2]:
            dx, at = (1, right) if right == other[0] else (-1, left)
            wall = Wall(dx, 0, at, max(top, other[1]), min(bottom, other[3]))
        elif bottom == other[1] or top == other[3]:
            dy, at = (1, bottom) if bottom == other[1] else (-1, top)
            wall = Wall(0, dy, at, max(left, other[0]), min(right, other[2]))
        else:
            return None
        return wall if wall.length >= DOOR + 14 else None


class Door(NamedTuple):
    """Its middle is at (x, y), and it swings towards (dx, dy)."""

    x: int
    y: int
    dx: int
    dy: int
    hinge: int  # -1 at its left or upper end, 1 at the other, and 0 for a double door

    @property
    def width(self) -> int:
        return DOOR if self.hinge else DOUBLE_DOOR

    def floor(self, before: int, behind: int = 0) -> Box:
        """The floor on the side that it swings to, and on the other, to these depths."""
        x, y, half = self.x, self.y, self.width // 2 + 3
        if self.dx + self.dy < 0:
            before, behind = behind, before
        if self.dx:
            return Box(x - behind, y - half, x + before, y + half)
        return Box(x - half, y - behind, x + half, y + before)


@dataclass
class Layout:
    """A plan before its rooms have names, which is why no name can show in its shape."""

    view: str  # what the title block calls it
    width: int
    height: int  # without the title block
    rooms: list[Box]
    corridors: list[Box] = field(default_factory=list)
    gangways: list[Box] = field(default_factory=list)  # corridors with light walls
    solid: list[Box] = field(default_factory=list)  # where no outside door may lead
    scenery: str = ""  # SVG, drawn under the rest
    fence: str = ""  # a path
    doors: list[Door] = field(default_factory=list)
    # The rest are set as the doors are hung. Rooms go by their place in `rooms`.
    entrance: int = 0
    inner: int = 0
    anteroom: int = 0  # the only way to the inner room
    outside: dict[int, Door] = field(default_factory=dict)


def cuts(chance: Random, low: int, high: int, count: int, least: int) -> list[tuple[int, int]]:
    """Parts a length unevenly into pieces of at least `least`."""
    shares = [0.15 + chance.random() ** 2 for _ in range(count)]
    spare, ends = (high - low - count * least) / sum(shares), [float(low)]
    for share in shares:
        ends.append(ends[-1] + least + share * spare)
    return [(round(ends[each]), round(ends[each + 1])) for each in range(count)]
