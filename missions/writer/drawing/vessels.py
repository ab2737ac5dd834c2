"""An airship's deck, bow upwards, and a train, folded into rows to fit the sheet."""

from math import ceil
from random import Random

from missions.writer.drawing.buildings import CORRIDOR, NARROWEST, Range, rooms_in
from missions.writer.drawing.doors import hang_doors
from missions.writer.drawing.geometry import FAINT, INK, MARGIN, PAPER, TINT, Box, Layout, cuts
from missions.writer.drawing.svg import oblong, placed, ring, stroke

KEEL = 400  # the middle of an airship's sheet
GANGWAY = 44
LEFT, RIGHT = MARGIN + 10, MARGIN + 850  # the ends of a row of cars
COMPARTMENT = 140  # from the corridor to the window
PITCH = 256  # from one row of cars to the next
COUPLING = 24
ENGINE = 190


def lay_out_airship(chance: Random, count: int) -> Layout:
    stern_room = count > 9 or chance.random() < 0.5
    abreast = ceil((count - 1 - stern_room) / 2)
    length = max(abreast * NARROWEST, chance.randrange(560, 640))
    top = (604 if stern_room else 630) - length // 2
    keel = Box(KEEL - CORRIDOR // 2, top, KEEL + CORRIDOR // 2, top + length)
    beam, bow, stern = (chance.randrange(*each) for each in ((194, 216), (105, 135), (95, 120)))
    ranges = [
        Range(keel._replace(left=KEEL - beam, right=keel.left), "left"),
        Range(keel._replace(left=keel.right, right=KEEL + beam), "right"),
        Range(Box(KEEL - bow, top - 150, KEEL + bow, top), "top", single=True),
        Range(Box(KEEL - stern, keel.bottom, KEEL + stern, keel.bottom + 146), "bottom", True),
    ]
    rooms = list(rooms_in(chance, ranges[: 3 + stern_room], count))
    layout = Layout("Deck plan", 2 * KEEL, 1250, rooms, [keel], scenery=_hull())
    return hang_doors(
        chance, layout, [e for e in rooms if keel.top < e.top < e.bottom < keel.bottom]
    )


def _hull() -> str:
    def both_sides(path: str) -> str:
        """In the path, + is away from the keel and ~ is towards it."""
        starboard, port = {ord("+"): "", ord("~"): "-"}, {ord("+"): "-", ord("~"): ""}
        return path.translate(starboard) + path.translate(port)

    def envelope(beam: int) -> str:
        bow = f"M0 34C+{beam * 3 // 4} 44 +{beam} 220 +{beam} 520"
        return both_sides(f"{bow}C+{beam} 860 +{beam * 2 // 3} 1090 0 1226")

    fins = both_sides("M+190 980L+280 1110V1196H0zM+280 1168H0")
    engines = "".join(
        both_sides(f"M+250 {y}H+322m0 -42c+20 8 +18 60 0 84c~18 -24 ~20 -76 0 -84m~30 88h+60")
        for y in (400, 720)
    )
    frames = ((130, 196), (250, 258), (400, 286), (560, 289), (720, 277), (880, 243), (1040, 174))
    girders = "".join(f"M-{half} {y}H{half}" for y, half in frames)
    return placed(
        KEEL,
        0,
        0,
        stroke(fins + engines, INK, 1.4, PAPER),
        stroke(envelope(290), INK, 1.8, TINT),
        stroke(f"{envelope(215)}{envelope(115)}M0 34V1226{girders}", FAINT, 0.8),
    )


def lay_out_train(chance: Random, count: int) -> Layout:
    """Its cars hold one or two rooms, with a corridor down one side."""
    counts = [0, 0, 0]
    for number in range(count):
        counts[(number + 1) % 3] += 1  # fewest in the first row, which has the engine
    layout = Layout("Plan of the cars", RIGHT + LEFT, 3 * PITCH + 62, [])
    for row, number in enumerate(counts):
        _couple(chance, layout, 62 + row * PITCH, LEFT if row else LEFT + ENGINE, number)
    for row, outer in enumerate((RIGHT + COUPLING, LEFT - COUPLING - GANGWAY)):
        top = 62 + row * PITCH
        near = RIGHT if outer > RIGHT else LEFT - COUPLING
        layout.gangways += [
            Box(outer, top, outer + GANGWAY, top + PITCH + GANGWAY),
            *(Box(near, y, near + COUPLING, y + GANGWAY) for y in (top, top + PITCH)),
        ]
    layout.solid.append(Box(LEFT - 60, 62, LEFT + ENGINE, 62 + GANGWAY + COMPARTMENT))
    layout.scenery = _rails() + _engine(LEFT - 60, 62 + (GANGWAY + COMPARTMENT) // 2)
    return hang_doors(chance, layout, layout.rooms[counts[0] : -counts[2]])


def _couple(chance: Random, layout: Layout, top: int, left: int, count: int) -> None:
    """Every row has a car of two, so that the inner room can be behind another."""
    cars = [2, *chance.choice(([2], [1, 1]) if count == 4 else ([1] * (count - 2),))]
    chance.shuffle(cars)
    pieces = cuts(chance, left, RIGHT - COUPLING * (len(cars) - 1), count, 180)
    for number, size in enumerate(cars):
        shift, floor = number * COUPLING, top + GANGWAY
        rooms = [Box(a + shift, floor, b + shift, floor + COMPARTMENT) for a, b in pieces[:size]]
        del pieces[:size]
        layout.rooms += rooms
        layout.corridors.append(Box(rooms[0].left, top, rooms[-1].right, floor))
        if number:
            layout.gangways.append(Box(rooms[0].left - COUPLING, top, rooms[0].left, floor))


def _rails() -> str:
    middles = [62 + row * PITCH + (GANGWAY + COMPARTMENT) // 2 for row in range(3)]
    spans = ((24, RIGHT), (LEFT, RIGHT), (LEFT, RIGHT + LEFT - 24))
    rails = (
        f"M{a} {y - 30}H{b}M{a} {y + 30}H{b}" for y, (a, b) in zip(middles, spans, strict=True)
    )
    sleepers = (oblong(x, middles[2] - 44, 8, 88) for x in range(RIGHT + 12, RIGHT + 70, 22))
    return stroke("".join(sleepers), FAINT, 1, TINT) + stroke("".join(rails), INK, 2)


def _engine(x: int, y: int) -> str:
    body = "M226 -84H110C30 -84 0 -40 0 0C0 40 30 84 110 84H226z"
    cab = "M78 -58Q40 0 78 58L94 50Q64 0 94 -50zM226 -8h24M226 8h24"
    fans = ring(134, 0, 24) + ring(190, 0, 24) + "M110 0h48M166 0h48M134 -24v48M190 -24v48"
    vents = "".join(f"M{each} -70v24M{each} 46v24" for each in range(118, 214, 10))
    return placed(x, y, 0, stroke(body, INK, 3, TINT), stroke(cab + fans + vents, INK, 1.2))
