"""Floor plans for the Vltava Desk."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from campaign.models import Seat
from campaign.reading.audiences import TABLE
from campaign.texts.pictures.preparing import Prepared, prepare
from missions.demo.stage import do
from missions.files.dossiers.operations import open_dossier
from missions.files.handouts.operations import add_pictures
from missions.files.handouts.pins import place_pin

# Each room's walls, and where its door is along the corridor.
Rooms = dict[str, tuple[int, int, int, int, int]]
ANNEX: Rooms = {
    "Guardroom": (60, 60, 560, 380, 300),
    "Typing pool": (560, 60, 1080, 380, 760),
    "Director": (1080, 60, 1540, 380, 1200),
    "Registry": (60, 560, 860, 940, 420),
    "Boiler room": (860, 560, 1540, 940, 1300),
}
CLINIC: Rooms = {
    "Women’s ward": (60, 60, 560, 380, 260),
    "Night sister": (560, 60, 900, 380, 680),
    "Room 11": (900, 60, 1220, 380, 1010),
    "Room 12": (1220, 60, 1540, 380, 1330),
    "Winter garden": (60, 560, 620, 940, 300),
    "Porter": (620, 560, 980, 940, 750),
    "Boiler": (980, 560, 1260, 940, 1070),
    "Rusk": (1260, 560, 1540, 940, 1350),
}


def pin_a_plan(gm: Seat) -> None:
    """It waits on the GM screen, and no player has seen it."""
    annex = do(gm, open_dossier, "place", "The records annex", "Two floors, one way in.")
    caption = "Plan of the records annex"
    (plan,) = do(gm, add_pictures, annex, _plan(), caption=caption, at_hand=True)
    do(gm, place_pin, plan, 19, 29, "Two guards at night", audience=TABLE)
    do(gm, place_pin, plan, 28, 83, "NIGHTJAR’s file")
    do(gm, place_pin, plan, 78, 83, "Coal chute")


@cache
def _plan() -> list[Prepared]:
    return list(prepare(BytesIO(drawn(ANNEX, "Street door")), "annex.png"))


def drawn(rooms: Rooms, way_in: str) -> bytes:
    """As a PNG."""
    image = Image.new("L", (1600, 1000), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(36)
    pen.rectangle((60, 60, 1540, 940), outline="black", width=12)
    pen.line((64, 420, 64, 520), "white", 24)
    pen.text((90, 470), way_in, "black", font, "lm")
    for name, (left, top, right, bottom, door) in rooms.items():
        pen.rectangle((left, top, right, bottom), outline="black", width=5)
        wall = bottom if top == 60 else top
        pen.line((door, wall, door + 90, wall), "white", 14)
        pen.text(((left + right) / 2, top + 110), name, "black", font, "mm")
    image.save(file := BytesIO(), "PNG")
    return file.getvalue()
