"""Floor plans, checked against the lines that are drawn."""

import re
from functools import cache
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageDraw

from campaign.texts.pictures.drawings import check_drawing
from missions.writer.drawing.geometry import INK, Box
from tests.support.drawings import (
    ENTRANCE,
    INNER,
    ROOMS,
    SITES,
    SVG,
    WAY_IN,
    lettering,
    overlap,
    plan,
)

pytestmark = pytest.mark.parametrize("site", SITES)

SCALE = 4  # units to a pixel, so that the narrowest doorway is several pixels wide
OUTSIDE = (0, 0)


@cache
def plans(site):
    return [plan(seed, site) for seed in range(120)]


def paths(drawn):
    return ElementTree.fromstring(drawn.svg).findall(f"{SVG}path")


class Floor:
    """A plan's walls and fence, read from its SVG, for walking about in."""

    def __init__(self, drawn):
        self.width, height = (each // SCALE for each in check_drawing(drawn.svg.encode()))
        self.drawn, self.image = drawn, Image.new("1", (self.width, height))
        pen = ImageDraw.Draw(self.image)
        pen.rectangle((0, 0, self.width - 1, height - 1), outline=1)
        for path in paths(drawn):
            if (path.get("stroke"), path.get("stroke-linecap")) == (INK, "square"):
                for run in path.get("d").split("M")[1:]:
                    pen.line([int(each) // SCALE for each in re.findall(r"\d+", run)], 1)

    def walk(self, start, shut=()):
        """Returns whether a spot can be reached from the start, with some doors shut."""
        pen = ImageDraw.Draw(image := self.image.copy())
        for door in shut:
            pen.rectangle([each // SCALE for each in door.floor(0)], 1)
        # The whole floor is one number, with a bit for each pixel, so a step is a shift.
        free = int(image.convert("L").tobytes().translate(b"1" + b"0" * 255)[::-1], 2)
        reached, before = self.bit(start), 0
        while reached != before:
            before, across = reached, reached << 1 | reached >> 1
            reached |= (across | reached << self.width | reached >> self.width) & free
        return lambda spot: bool(reached & self.bit(spot))

    def bit(self, spot):
        return 1 << max(1, spot[1] // SCALE) * self.width + max(1, spot[0] // SCALE)


def beyond(door, steps):
    return door.x + steps * door.dx, door.y + steps * door.dy


def doors_of(drawn, name):
    return [e for e in drawn.doors if drawn.rooms[name].meets([e.floor(2, 2)])]


def swings_of(drawn):
    return [door.floor(door.width // (1 if door.hinge else 2)) for door in drawn.doors]


def outside_doors(floor):
    outside = floor.walk(OUTSIDE, shut=floor.drawn.doors)
    return [e for e in floor.drawn.doors if outside(beyond(e, 12)) or outside(beyond(e, -12))]


def test_every_room_is_reached_from_the_entrance_without_going_outside(site):
    for seed, drawn in enumerate(plans(site)[:40]):
        floor, middles = Floor(drawn), {name: box.middle for name, box in drawn.rooms.items()}
        outer = outside_doors(floor)
        reached = floor.walk(middles[ENTRANCE], shut=outer)
        assert all(map(reached, middles.values())), seed
        assert not reached(OUTSIDE), seed

        # The doors are the only gaps.
        reached = floor.walk(middles[INNER], shut=drawn.doors)
        assert [name for name in middles if reached(middles[name])] == [INNER], seed

        ways_in = {name for name in middles if set(doors_of(drawn, name)) & set(outer)}
        assert {ENTRANCE, WAY_IN} < ways_in, seed
        assert len(ways_in) in (3, 4), seed
        (door,) = doors_of(drawn, INNER)
        (anteroom,) = (e for e in middles if e != INNER and door in doors_of(drawn, e))
        assert not {INNER, anteroom} & ways_in, seed
        assert anteroom not in ("Stable yard", "Kitchen garden"), seed


def test_the_inner_room_is_far_from_the_entrance(site):
    for seed, drawn in enumerate(plans(site)):
        far = {e: dist(box.middle, drawn.rooms[ENTRANCE].middle) for e, box in drawn.rooms.items()}
        assert far[INNER] > 0.5 * max(far.values()), seed


def test_each_door_is_drawn_with_a_swing_that_meets_no_other(site):
    for seed, drawn in enumerate(plans(site)):
        swings = swings_of(drawn)
        arcs = re.findall(r"M(\d+) (\d+)A\d+ \d+ 0 0 [01] (\d+) (\d+)", drawn.svg)
        ends = [(Box(*map(int, e[:2] * 2)), Box(*map(int, e[2:] * 2))) for e in arcs]
        for door, swing in zip(drawn.doors, swings, strict=True):
            own = [tip for tip, shut in ends if shut.meets([door.floor(1, 1)])]
            assert len(swing.inset(-1).met_by(own)) == (1 if door.hinge else 2), seed
        assert not any(overlap(*each) for each in combinations(swings, 2)), seed


def test_names_are_whole_and_clear_of_walls_doors_and_pins(site):
    for seed, drawn in enumerate(plans(site)):
        width, height = check_drawing(drawn.svg.encode())
        lines, swings = lettering(drawn.svg), swings_of(drawn)
        assert not any(overlap(*each) for each in combinations(drawn.rooms.values(), 2)), seed
        for name, room in drawn.rooms.items():
            own = [each for each in lines if overlap(each[2], room)]
            assert " ".join(text for text, _, _ in own) == name.upper(), seed
            x, y = drawn.pins[name][0] * width / 100, drawn.pins[name][1] * height / 100
            pin = (x - 19, y - 19, x + 19, y + 19)
            for left, top, right, bottom in (pin, *(box for _, _, box in own)):
                assert min(left - room.left, room.right - right) > 5, (seed, name)
                assert min(top - room.top, room.bottom - bottom) > 5, (seed, name)
                assert not any(overlap((left, top, right, bottom), e) for e in swings), (seed, name)
            assert not any(overlap(pin, box) or size < 12 for _, size, box in own), (seed, name)


def test_the_way_in_changes_no_wall_or_door(site):
    for seed, drawn in enumerate(plans(site)[:20]):
        for other in ("", "Bar", ENTRANCE, INNER):
            twin = plan(seed, site, way_in=other)
            assert (twin.doors, [*twin.rooms.values()]) == (drawn.doors, [*drawn.rooms.values()])
            assert twin.rooms[INNER] == drawn.rooms[INNER]


def test_a_seed_always_gives_the_same_small_plan_and_no_other_seed_does(site):
    assert plan(7, site) == plans(site)[7]
    assert len({tuple(each.rooms.values()) for each in plans(site)}) == len(plans(site))
    assert max(len(each.svg.encode()) for each in plans(site)) < 16_000


@pytest.mark.parametrize(
    "name", ["W" * 120, "東京" * 60, "a\0\x1b\ufffe\ud800 </text>&", "\u0301" * 999]
)
def test_any_name_gives_a_drawing_that_can_be_stored_and_stays_in_its_room(site, name):
    drawn = plan(3, site, title=name, rooms=[*ROOMS[:8], name])
    check_drawing(drawn.svg.encode())
    room = drawn.rooms[name]
    own = [box for _, _, box in lettering(drawn.svg) if overlap(box, room)]
    assert own
    assert all(room.left < box[0] and box[2] < room.right and box[3] < room.bottom for box in own)


def test_a_drivers_cab_is_as_far_forward_as_the_plot_allows(site):
    for seed in range(10):
        rooms = plan(seed, site, rooms=[*ROOMS[:8], "Driver’s cab"]).rooms
        tops = [box.top for name, box in rooms.items() if name not in (ENTRANCE, INNER, WAY_IN)]
        assert rooms["Driver’s cab"].top == min(tops), seed


def test_too_few_rooms_are_a_fault(site):
    with pytest.raises(ValueError, match="8 to 11 different rooms"):
        plan(0, site, rooms=ROOMS[:7])
