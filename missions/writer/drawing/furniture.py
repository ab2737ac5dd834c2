"""What a room's name says of it: its furniture, its size, and whether it has a roof."""

import re
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from missions.writer.drawing.geometry import Box
from missions.writer.drawing.svg import oblong, ring

PILLARED = 250  # a room this wide and deep


class Piece(NamedTuple):
    """Drawn from its top left corner, with its back to the top."""

    width: int
    depth: int
    path: str


DESK = Piece(54, 38, f"M19 14V5q8 -7 16 0v9{oblong(0, 14, 54, 24)}{oblong(18, 18, 18, 12)}")
TABLE = Piece(72, 38, oblong(0, 8, 72, 22) + "M7 8V1h14v7m8 0V1h14v7m8 0V1h14v7"
    "M7 30v7h14v-7m8 0v7h14v-7m8 0v7h14v-7")  # fmt: skip
ROUND_TABLE = Piece(44, 30, ring(22, 15, 14) + "M8 8H0v14h8M36 8h8v14h-8")
SOFA = Piece(60, 24, oblong(0, 0, 60, 24) + "M7 24V7h46v17M30 7v17")
BED = Piece(62, 30, oblong(0, 0, 62, 30) + oblong(4, 5, 10, 20) + "M19 0v30l12 -30")
SHELVES = Piece(80, 14, oblong(0, 0, 80, 14) + "M0 14l20 -14v14l20 -14v14l20 -14v14l20 -14")
CRATES = Piece(50, 26, "M0 0h26v26h-26zl26 26m0 -26l-26 26M30 0h20v20h-20zl20 20m0 -20l-20 20")
BARRELS = Piece(46, 22, ring(11, 11, 11) + ring(35, 11, 11) + "M3 11h16M27 11h16")
CONSOLE = Piece(70, 30, "M0 0h70v16h-70zM6 4h14v8h-14zM28 4h14v8h-14zM50 4h14v8h-14z"
    "M28 20v7q7 6 14 0v-7z")  # fmt: skip
MACHINE = Piece(66, 30, oblong(0, 0, 44, 30) + ring(22, 15, 10) + "M44 8h22v14h-22m7 0v-14m7 0v14")
STOVE = Piece(64, 22, oblong(0, 0, 64, 22) + ring(11, 11, 6) + ring(27, 11, 6) + "M42 5h17v12h-17z")
COUNTER = Piece(76, 28, oblong(0, 0, 76, 14) + "".join(ring(x, 23, 5) for x in (14, 38, 62)))
BENCH = Piece(64, 13, oblong(0, 0, 64, 13) + "M0 4h64M0 9h64")
SAFE = Piece(30, 28, oblong(0, 0, 30, 28) + oblong(4, 4, 22, 20) + ring(15, 14, 4))
STAIRS = Piece(63, 30, oblong(0, 0, 63, 30) + "M9 0v30m9 0v-30m9 0v30m9 0v-30m9 0v30m9 0v-30"
    "M4 15h54l-6 -4m6 4l-6 4")  # fmt: skip
PLANT = Piece(24, 24, ring(12, 12, 12) + "M12 3v18M3 12h18M6 6l12 12M18 6l-12 12")

# By the words that call for them.
_FURNISHINGS = {
    "vault strongroom safe treasury counting cage": (SAFE, SHELVES, SAFE),
    "stair staircase stairwell landing tower steps escape": (STAIRS,),
    "office study lodge bureau writing consulting": (DESK, SHELVES, PLANT),
    "kitchen galley scullery cookhouse bakehouse laboratory lab": (STOVE, SHELVES, TABLE),
    "bar taproom reception casino buffet cabaret": (COUNTER, ROUND_TABLE, ROUND_TABLE),
    "dining breakfast canteen mess restaurant refectory": (TABLE, TABLE, PLANT),
    "boardroom conference roulette baccarat": (TABLE, PLANT, PLANT),
    "bedroom suite cabin stateroom sleeping quarters": (BED, ROUND_TABLE, PLANT),
    "ward infirmary barrack bunkhouse bunk dormitory cell": (BED, BED),
    "library archive record ledger post linen pantry cloakroom": (SHELVES, SHELVES, SHELVES),
    "armoury gun pharmacy dispensary locker dressing": (SHELVES, SHELVES, BENCH),
    "control radio wireless telex switchboard exchange signal": (CONSOLE, CONSOLE, SHELVES),
    "computer server bridge cab security monitor": (CONSOLE, CONSOLE, CONSOLE),
    "boiler engine generator pump reactor machine turbine power": (MACHINE, MACHINE, BARRELS),
    "laundry workshop shop forge mill furnace cooling": (MACHINE, SHELVES, BARRELS),
    "store storeroom cellar warehouse hold baggage luggage cargo": (CRATES, BARRELS, CRATES),
    "bay dock shed barn van granary loft garage hangar yard quay": (CRATES, BARRELS),
    "lounge parlour salon saloon lobby foyer observation ballroom": (SOFA, ROUND_TABLE, PLANT),
    "garden terrace conservatory orchard courtyard orangery palm": (PLANT, BENCH, PLANT),
    "hall gallery chapel nave theatre": (BENCH, BENCH, PLANT),
    "guardroom guard guardhouse gatehouse": (TABLE, SHELVES),
}
_FURNITURE = {word: pieces for words, pieces in _FURNISHINGS.items() for word in words.split()}
_LARGE = {"hall", "ballroom", "hangar", "warehouse", "yard", "floor", "gallery", "dining", "barn"}
_LARGE |= {"restaurant", "canteen", "lounge", "salon", "saloon", "theatre", "garden", "square"}
_SMALL = {"cloakroom", "cupboard", "closet", "pantry", "booth", "cell", "chute", "shaft", "lift"}
_SMALL |= {"store", "hatch", "duct", "stair", "lodge", "cage", "box"}
_OPEN_AIR = {"yard", "courtyard", "garden", "terrace", "orchard", "paddock", "square", "ground"}
_OPEN_AIR |= {"pad", "helipad", "quay", "jetty", "balcony", "lawn", "park", "pen", "fold", "green"}


class Use(NamedTuple):
    furniture: tuple[Piece, ...]
    size: int  # -1 for a small room, and 1 for a large one
    open_air: bool
    forward: bool  # a vessel is driven from it


@lru_cache(maxsize=1024)
def use_of(name: str) -> Use:
    """The last word says most: a kitchen garden is a garden."""
    words = re.findall(r"\w\w+", name.lower())
    forms = [each for word in reversed(words) for each in (word, word.removesuffix("s"))]
    furniture = next((_FURNITURE[each] for each in forms if each in _FURNITURE), (BENCH, SHELVES))
    size = bool(_LARGE.intersection(forms)) - bool(_SMALL.intersection(forms))
    forward = not {"cab", "bridge", "cockpit", "wheelhouse"}.isdisjoint(forms[:1])
    return Use(furniture, size, bool(_OPEN_AIR.intersection(forms[:2])), forward)


def furnish(chance: Random, room: Box, pieces: tuple[Piece, ...], taken: list[Box]) -> str:
    """Each piece stands against a wall, if there is a place that is not `taken`."""
    left, top, right, bottom = room.inset(10)
    drawn, taken, first = "", list(taken), chance.randrange(12)
    if min(room.width, room.height) >= PILLARED:
        x, y = room.middle
        for across, down in product((-room.width // 4, room.width // 4), (-3, 3)):
            pillar = x + across, y + down * room.height // 11
            if not (box := Box(*pillar, *pillar).inset(-11)).meets(taken):
                taken.append(box)
                drawn += f'<path d="{box.path}{ring(*pillar, 7)}"/>'
    for width, depth, path in pieces * (2 if room.area > 45_000 else 1):
        for spot in range(first, first + 12):
            side, share = spot % 4, (0, 2, 1)[spot // 4 % 3]
            across, down = (depth, width) if side % 2 else (width, depth)
            x = left + (right - left - across) * (share, 2, share, 0)[side] // 2
            y = top + (bottom - top - down) * (0, share, 2, share)[side] // 2
            box = Box(x, y, x + across, y + down)
            if not box.meets(taken):
                taken.append(box.inset(-6))
                x, y = x + across * (side in (1, 2)), y + down * (side in (2, 3))
                drawn += f'<path transform="translate({x} {y})rotate({90 * side})" d="{path}"/>'
                break
    return drawn
