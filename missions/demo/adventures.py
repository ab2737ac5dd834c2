"""The demos' missions. Each is a file in `shelf/`, which is read as any upload would be."""

from functools import cache
from pathlib import Path

from missions.demo.handouts import CLINIC, drawn
from missions.demo.notes import vault_of
from missions.outlines import Outline
from missions.preparing.documents.reading import read
from missions.preparing.documents.unpacking import Parcel, unpack

SHELF = Path(__file__).with_name("shelf")


def adventure(name: str) -> Outline:
    return read((SHELF / f"{name}.md").read_text("utf-8"))


@cache
def glass_orchard() -> Parcel:
    """With its plan, and the one person in it who is not yet on file."""
    files = {
        "Glass Orchard.md": (SHELF / "glass-orchard.md").read_bytes(),
        "Cast/Emil Kadlec.md": (SHELF / "emil-kadlec.md").read_bytes(),
        "clinic.png": drawn(CLINIC, "From the drive"),
    }
    return unpack(vault_of(files))
