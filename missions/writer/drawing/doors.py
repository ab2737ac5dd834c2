"""Hanging a layout's doors, and with them choosing its entrance and its inner room."""

from collections.abc import Collection, Mapping
from math import dist
from random import Random

from missions.writer.drawing.geometry import DOOR, Box, Layout, Wall

APPROACH = 62  # clear ground before an outside door


def hang_doors(chance: Random, layout: Layout, midway: Collection[Box] = ()) -> Layout:
    """For rooms along corridors that all join. One that touches none opens off a neighbour.

    No room that is `midway` becomes the entrance, as none could be far from it.
    """
    rooms = layout.rooms
    to_corridor = {
        number: max(shared, key=lambda wall: wall.length)
        for number, room in enumerate(rooms)
        if (shared := list(filter(None, map(room.wall_with, layout.corridors))))
    }
    beside = [
        {other: wall for other, box in enumerate(rooms) if (wall := room.wall_with(box))}
        for room in rooms
    ]
    facing_out = _facing_out(chance, layout)
    entrance = layout.entrance = max(
        (each for each in to_corridor if each in facing_out and rooms[each] not in midway),
        key=lambda each: rooms[each].area * chance.uniform(1, 1.3),
    )
    through = {
        number: max(beside[number].keys() & to_corridor.keys(), key=lambda each: rooms[each].area)
        for number in range(len(rooms))
        if number not in to_corridor
    }
    inner, anteroom = max(
        (
            (number, other)
            for number in range(len(rooms))
            for other in beside[number]
            if other in to_corridor
            and entrance not in (number, other)
            and number not in through.values()
        ),
        key=lambda pair: (
            dist(rooms[pair[0]].middle, rooms[entrance].middle) * chance.uniform(1, 1.5)
        ),
    )
    layout.inner, layout.anteroom, through[inner] = inner, anteroom, anteroom

    walls = to_corridor | {number: beside[number][other] for number, other in through.items()}
    # The shortest wall has the least choice of places, so it chooses first.
    for number in sorted(walls, key=lambda each: (each != entrance, walls[each].length)):
        hang(chance, layout, walls[number], double=number == entrance)
    # A second way round makes a chase worth having.
    pairs = [
        (number, other)
        for number in range(len(rooms))
        for other, wall in beside[number].items()
        if wall.length > 3 * DOOR
        and rooms[number].area > rooms[other].area
        and not {number, other} & {*through, anteroom}
    ]
    for number, other in chance.sample(pairs, min(2, len(pairs))):
        hang(chance, layout, beside[number][other])
    facing_out.pop(anteroom, None)
    open_to_the_outside(chance, layout, facing_out)
    return layout


def hang(chance: Random, layout: Layout, wall: Wall, *, double: bool = False) -> None:
    """It swings into the room whose wall this is, near a corner that no other door has taken."""
    if double and wall.length > 3 * DOOR:
        layout.doors.append(wall.door(wall.middle, 0))
        return
    corner = min(DOOR // 2 + 14, wall.length // 2)
    doors = [wall.door(wall.low + corner, -1), wall.door(wall.high - corner, 1)]
    chance.shuffle(doors)
    near = (e for e in layout.doors if abs((e.x if wall.dx else e.y) - wall.at) < 3 * DOOR)
    taken = [each.floor(DOOR, 8) for each in near]
    free = (each for each in doors if not each.floor(DOOR, 8).meets(taken))
    layout.doors.append(next(free, wall.door(wall.middle, 1)))


def open_to_the_outside(chance: Random, layout: Layout, walls: Mapping[int, Wall]) -> None:
    """The entrance and two or three other rooms get a door, whether or not one is the way in."""
    others = [each for each in walls if each not in (layout.entrance, layout.inner)]
    for number in (layout.entrance, *chance.sample(others, min(chance.randint(2, 3), len(others)))):
        hinge = 0 if number == layout.entrance else chance.choice((-1, 1))
        layout.outside[number] = walls[number].door(walls[number].middle, hinge, outwards=True)
    layout.doors += layout.outside.values()


def _facing_out(chance: Random, layout: Layout) -> dict[int, Wall]:
    built = [*layout.rooms, *layout.corridors, *layout.gangways, *layout.solid]
    found = {}
    for number, room in enumerate(layout.rooms):
        for wall in sorted(room.walls, key=lambda e: -e.length * chance.uniform(1, 1.5)):
            if not wall.door(wall.middle, 0, outwards=True).floor(APPROACH).meets(built):
                found[number] = wall
                break
    return found
