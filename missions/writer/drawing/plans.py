"""A floor plan, drawn as SVG in the manner of an architect's sheet."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from missions.writer.drawing.buildings import lay_out_building
from missions.writer.drawing.compounds import lay_out_compound
from missions.writer.drawing.furniture import furnish, use_of
from missions.writer.drawing.geometry import DOOR, FLOOR, INK, PAPER, Box, Door, Layout
from missions.writer.drawing.lettering import Pen, fitted, legible
from missions.writer.drawing.svg import filled, oblong, placed, ring, sheet, stroke
from missions.writer.drawing.vessels import lay_out_airship, lay_out_train
from missions.writer.drawing.walls import ARROW, draw_doors, draw_floors, draw_walls

FEWEST_ROOMS, MOST_ROOMS = 8, 11
BORDER, TITLE_BLOCK = 14, 88
PIN = 22  # the clear space round one. A pin's label hangs below it, so the room's name is above
NAMES = Pen("sans-serif", 20, INK)
_OF_A_TRAIN = re.compile(r"\b(train|express|cars?|carriage|coach|wagon|van|locomotive)\b", re.I)
_OF_AN_AIRSHIP = re.compile(r"\b(airship|zeppelin|gondola|gasbag|mooring|ballast)\b", re.I)


@dataclass(frozen=True)
class Plan:
    svg: str
    pins: Mapping[str, tuple[float, float]]  # where one goes in each room, in per cent
    # The rest are in the units of the SVG.
    rooms: Mapping[str, Box]
    doors: Sequence[Door]


def draw_plan(
    seed: int, *, title: str, layout: str, rooms: Sequence[str], inner: str, way_in: str
) -> Plan:
    """The first room is the entrance. `way_in`, if there is one, is a room with an outside door.

    The walls and doors are settled before any room is named, so they cannot give the way in away.
    """
    if not FEWEST_ROOMS <= len(set(rooms)) == len(rooms) <= MOST_ROOMS:
        raise ValueError(f"A plan has {FEWEST_ROOMS} to {MOST_ROOMS} different rooms: {rooms}")
    if inner not in rooms[1:]:
        raise ValueError(f"The inner room, “{inner}”, is not among {rooms[1:]}")
    chance, words = Random(seed), " ".join((title, *rooms))
    on_rails = len(_OF_A_TRAIN.findall(words)) > 2 * len(_OF_AN_AIRSHIP.findall(words))
    laid = {
        "building": lay_out_building,
        "vessel": lay_out_train if on_rails else lay_out_airship,
        "compound": lay_out_compound,
    }[layout](chance, len(rooms))
    number = chance.randrange(100, 1000)
    boxes = _named(chance, laid, rooms, inner, way_in)
    width, height = laid.width, laid.height + TITLE_BLOCK + BORDER

    pins, names, furniture = {}, "", ""
    doorways = [door.floor(DOOR + 2, 12) for door in laid.doors]
    swings = [door.floor(DOOR if door.hinge else door.width // 2) for door in laid.doors]
    for name, box in boxes.items():
        clear = _clear_part(box.inset(10), box.met_by(swings))
        block = fitted(NAMES, legible(name.upper()), clear.width, clear.height - 2 * PIN)
        x, y = clear.middle
        top, half = round(y - PIN - block.height / 2), round(block.width / 2) + 4
        y = round(top + block.height + PIN)
        names += block.at(x, top)
        pins[name] = round(100 * x / width, 2), round(100 * y / height, 2)
        taken = [Box(x - half, top - 3, x + half, y - PIN), Box(x, y, x, y).inset(-PIN + 4)]
        taken += box.met_by(doorways)
        furniture += furnish(chance, box, use_of(name).furniture, taken)

    open_air = [box for name, box in boxes.items() if name != inner and use_of(name).open_air]
    svg = sheet(
        width,
        height,
        PAPER,
        laid.scenery,
        draw_floors(laid),
        f'<g fill="none" stroke="#6b6759" stroke-width="1.1">{furniture}</g>',
        draw_walls(laid, open_air),
        draw_doors(laid),
        names,
        _title_block(laid, legible(title.upper()), number, chance.randrange(-8, 9) * 5),
    )
    return Plan(svg, {name: pins[name] for name in rooms}, boxes, laid.doors)


def _named(
    chance: Random, layout: Layout, rooms: Sequence[str], inner: str, way_in: str
) -> dict[str, Box]:
    """In the layout's order, so that not even the file's source tells which rooms matter."""
    names = {layout.entrance: rooms[0], layout.inner: inner}
    side_door = chance.choice([each for each in layout.outside if each != layout.entrance])
    if way_in in rooms and way_in not in names.values():
        names[side_door] = way_in
    others = [each for each in rooms if each not in names.values()]
    others.sort(key=lambda name: use_of(name).size + chance.random())
    free = [each for each in range(len(rooms)) if each not in names]
    free.sort(key=lambda each: layout.rooms[each].area)

    def move(name: str, number: int) -> None:
        others.remove(name)
        free.remove(number)
        names[number] = name

    for name in [each for each in others if use_of(each).forward]:
        move(name, min(free, key=lambda each: (layout.rooms[each].top, layout.rooms[each].left)))
    # Behind a yard, the inner room would open to the air.
    roofed = [each for each in others if not use_of(each).open_air]
    if roofed and layout.anteroom in free:
        move(roofed[free.index(layout.anteroom) * len(roofed) // len(free)], layout.anteroom)
    names |= zip(free, others, strict=True)
    return {names[number]: box for number, box in enumerate(layout.rooms)}


def _clear_part(room: Box, swings: Sequence[Box]) -> Box:
    """The part that no door sweeps and that best suits a name with a pin below it."""
    parts = [room]
    for left, top, right, bottom in swings:
        before, parts = parts, []
        for a, b, c, d in before:
            cut = (
                Box(max(a, right + 2), b, c, d),
                Box(a, max(b, bottom + 2), c, d),
                Box(a, b, min(c, left - 2), d),
                Box(a, b, c, min(d, top - 2)),
            )
            parts += (e for e in cut if e[2] - e[0] > 2 * PIN and e[3] - e[1] > 2 * PIN)

    def fitness(part: Box) -> tuple[bool, int, int]:
        width, height = part.width, part.height - 2 * PIN
        # Any name fits whole in the first of these, and at full size in the second.
        return width >= 84 and height >= 28, min(width, 150) * min(height, 52), part.area

    return max(parts, key=fitness)


def _title_block(layout: Layout, title: str, number: int, north: int) -> str:
    left, top, right = BORDER, layout.height, layout.width - BORDER
    compass, key = left + TITLE_BLOCK, right - 190
    frame = oblong(left, left, right - left, top + TITLE_BLOCK - left) + f"M{left} {top}H{right}"
    rules = f"M{compass} {top}v88M{key} {top}v88M{compass} {top + 60}H{right}"
    small, middle = Pen("sans-serif", 14, INK), (compass + key) / 2
    name = fitted(Pen("sans-serif", 30, INK, "bold"), title, key - compass - 32, 52)
    return "".join(
        (
            filled(oblong(left, top, right - left, TITLE_BLOCK), FLOOR),
            stroke(frame, INK, 2.5),
            stroke(rules, INK),
            name.at(middle, top + 31 - name.height / 2),
            placed(key + 26, top + 21, 0, filled(ARROW, INK)),
            small.write(
                small.line(layout.view.upper(), middle, top + 79, 0.5),
                small.line("MAIN ENTRANCE", key + 48, top + 36),
                small.line(f"DRAWING No. {number}", key + 95, top + 79, 0.5),
            ),
            placed(
                left + TITLE_BLOCK / 2,
                top + TITLE_BLOCK / 2,
                north,
                stroke(ring(0, 7, 23) + "M0 -20L11 26L0 17", INK, 1.2),
                filled("M0 -20L-11 26L0 17z", INK),
                small.write(small.line("N", 0, -24, 0.5)),
            ),
        )
    )
