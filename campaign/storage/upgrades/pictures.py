"""Pictures from when a dossier or report had one, in a column. Each becomes an attachment.

A migration and the reader of version 1 archives both use it, so it works on plain rows.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from io import BytesIO

from PIL import Image

from campaign.keys import new_key
from campaign.reading.audiences import GM
from campaign.storage.upgrades.replays import Row

HOLDERS = ("dossier", "report")


def size_of(webp: bytes) -> dict[str, int]:
    with suppress(OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        width, height = Image.open(BytesIO(webp), formats=["WEBP"]).size
        return {"width": width, "height": height}
    return {"width": 1, "height": 1}  # a damaged picture must not stop an upgrade


def attach_pictures(holders: Mapping[str, Iterable[Row]], changes: Iterable[Row]) -> list[Row]:
    """Returns an attachment for each picture that a holder has had, with keys for relations.

    `changes` are oldest first. One that set a holder's picture now brings its attachment or takes
    it away, and `Attachment.replayed_with` keeps it to one at a time.
    """
    by_key = {(name, row["key"]): row for name, rows in holders.items() for row in rows}
    made: dict[tuple[str, str], Row] = {}

    def attachment(name: str, holder: Row, picture: str, stamp: int) -> Row:
        row = dict.fromkeys(HOLDERS) | {name: holder["key"], "author": holder.get("author")}
        row |= {"key": new_key(), "stamp": stamp, "audience": GM, "picture": picture}
        row |= {"name": "", "page": 0, "caption": "", "listed": True, "at_hand": False}
        row["archived"] = picture != holder["picture"]
        return made.setdefault((holder["key"], picture), row)

    for change in changes:
        name, key = change["record_type"], change["record_key"]
        if change["path"] == "picture" and (holder := by_key.get((name, key))):
            picture, gone = change["after"] or change["before"], not change["after"]
            first = (key, picture) not in made and not gone
            change.update(
                record_type="attachment",
                record_key=attachment(name, holder, picture, change["stamp"])["key"],
                verb="create" if first else "archive",
                path="archived",
                before=not gone,
                after=gone,
            )
    for (name, _), holder in by_key.items():
        if holder["picture"]:
            attachment(name, holder, holder["picture"], holder["stamp"])
    return sorted(made.values(), key=lambda row: row["stamp"])
