from io import BytesIO

from PIL import Image

from campaign.log.write import Draft, Write
from campaign.models import Campaign, Picture, Record
from campaign.texts.pictures.preparing import Prepared, prepare


def store(write: Write, prepared: Prepared) -> Picture:
    """The same file is stored once. Nothing is logged: undo takes away only what shows it."""
    columns = {name: value for name, value in vars(prepared).items() if name != "name"}
    same = (each for each in stored(write.campaign, prepared.digest) if each.page == prepared.page)
    if earlier := next(same, None):
        return earlier
    made = Picture.objects.create(campaign=write.campaign, stamp=write.stamp(), **columns)
    return Picture.objects.get(pk=made.pk)  # without its images, which a long write would pile up


def store_drawing(write: Write, svg: str) -> Picture:
    """It is checked like any file, so whatever is stored can be imported again."""
    (prepared,) = prepare(BytesIO(svg.encode()), "The drawing")
    return store(write, prepared)


def stored(campaign: Campaign, digest: str) -> list[Picture]:
    """What has been made of a file before, page by page."""
    made = Picture.objects.filter(campaign=campaign, digest=digest).exclude(digest="")
    return list(made.order_by("page"))


def set_portrait(draft: Draft, holder: Record, webp: bytes | None) -> None:
    """The holder keeps the key in its field `picture`. The old one stays, for undo."""
    key = ""
    if webp:
        width, height = Image.open(BytesIO(webp)).size
        key = store(draft.write, Prepared("", "", 0, width, height, webp, b"", b"")).key
    draft.set(holder, "picture", key)
