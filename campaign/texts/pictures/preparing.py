"""From a file to pictures that are ready to store. It is slow, so do it before taking the lock."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import file_digest
from io import SEEK_END
from struct import error as struct_error
from typing import IO, Any, cast

from PIL import Image

from campaign import limits
from campaign.storage.faults.disks import is_disk_fault
from campaign.texts.pictures import memory, pdfs
from campaign.texts.pictures.drawings import check_drawing, is_drawing
from campaign.texts.pictures.images import LONGEST_SIDE, decoding, encode, fit, shrink
from rules.refusal import Refusal

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "TIFF", "BMP")
SUFFIXES = (
    *(".jpg", ".jpeg", ".png", ".webp", ".gif", ".avif", ".tif", ".tiff", ".bmp"),
    *(".pdf", ".svg"),
)
HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"hevx", b"mif1", b"msf1")
TOO_LARGE = f"A picture or PDF is at most {limits.PICTURE_BYTES // 10**6} MB."
_NO_PICTURE = "is not a whole JPEG, PNG, WebP, GIF, AVIF, TIFF, BMP or PDF"
# What Pillow's readers raise for a damaged file.
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError, struct_error)

Pages = Iterator[tuple[int, Image.Image]]  # each with its number


@dataclass(frozen=True)
class Prepared:
    """The name of its file, and the columns of a `Picture`."""

    name: str
    digest: str
    page: int
    width: int
    height: int
    webp: bytes
    medium: bytes
    small: bytes


def digest_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file_digest(cast(Any, file), "sha256").hexdigest()


def prepare(
    file: IO[bytes], name: str, longest_side: int = LONGEST_SIDE, skip: int = 0
) -> Iterator[Prepared]:
    """One picture, or one for each page of a PDF or TIFF past `skip`. A refusal names the file."""
    if file.seek(0, SEEK_END) > limits.PICTURE_BYTES:
        raise Refusal(f"{name} is too large. {TOO_LARGE}")
    # A digest stands for the whole picture, so one that is cut down to a portrait gets none.
    digest = digest_of(file) if longest_side == LONGEST_SIDE else ""
    file.seek(0)
    head = file.read(12)
    file.seek(0)
    if is_drawing(head) and longest_side == LONGEST_SIDE:  # a portrait is always a WebP
        yield from [_drawing(file.read(), name, digest)][skip:]
        return
    pages = (_pdf_pages if head.startswith(b"%PDF") else _image_pages)(
        file, name, longest_side, skip
    )
    try:
        while True:
            with decoding:  # for a page at a time, so that a long PDF holds up nobody else's
                page, image = next(pages, (0, None))
                if image is None:
                    return
                size, webp = image.size, encode(image)
                copies = shrink(image, "medium"), shrink(image, "small")
            yield Prepared(name, digest, page, *size, webp, *copies)
    except Refusal:  # which is a ValueError too
        raise
    except Image.DecompressionBombError:
        raise memory.too_many_pixels(name) from None
    except (*_DAMAGE, RuntimeError) as error:
        if is_disk_fault(error):
            raise
        raise _unreadable(name, head) from None


def _drawing(svg: bytes, name: str, digest: str) -> Prepared:
    try:
        return Prepared(name, digest, 0, *check_drawing(svg), svg, b"", b"")
    except ValueError as error:
        raise Refusal(f"{name} {_NO_PICTURE}, nor an SVG that Backchannel drew: {error}.") from None


def _image_pages(file: IO[bytes], name: str, longest_side: int, skip: int) -> Pages:
    def frame(index: int) -> Image.Image:
        image = Image.open(file, formats=FORMATS)
        image.seek(index)
        memory.check_image(image, name, longest_side)
        return image

    # The frames of any other format are an animation, of which the first is kept.
    header = frame(0)
    count = getattr(header, "n_frames", 1) if header.format == "TIFF" else 1
    for index, page in _numbered(name, count)[skip:]:
        yield page, fit(frame(index), longest_side)  # which frees the large original when it can


def _pdf_pages(file: IO[bytes], name: str, longest_side: int, skip: int) -> Pages:
    content = file.read()
    memory.check_pdf(content, name)
    count, first = pdfs.draw(content, name, skip, longest_side)
    for index, page in _numbered(name, count)[skip:]:
        image = first if index == skip else pdfs.draw(content, name, index, longest_side).image
        assert image
        yield page, image


def _numbered(name: str, count: int) -> list[tuple[int, int]]:
    """Each page's index, and its number. The only page of a file has none."""
    if count > limits.PICTURE_PAGES:
        raise Refusal(f"{name} has {count} pages, and the most is {limits.PICTURE_PAGES}.")
    return [(index, index + 1 if count > 1 else 0) for index in range(count)]


def _unreadable(name: str, head: bytes) -> Refusal:
    if head[4:8] == b"ftyp" and head[8:] in HEIC_BRANDS:
        return Refusal(
            f"{name} is a HEIC photo. Save it as JPEG: on an iPhone, choose it from the Photo"
            " Library and not from Files; on a computer, open it and use Export or Save As."
        )
    return Refusal(f"{name} {_NO_PICTURE}.")
