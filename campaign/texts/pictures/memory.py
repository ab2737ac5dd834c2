"""The memory that decoding a picture will take, worked out from its header.

A file of a few kilobytes can hold a huge picture, and only JPEG can be shrunk as it is decoded.
"""

import re
from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from PIL import ExifTags, Image, JpegImagePlugin, TiffImagePlugin

from campaign import limits
from campaign.texts.pictures.images import within
from rules.refusal import Refusal

# Bytes a pixel, as measured. These two decoders hold several copies of the whole picture.
_COPIED = {"WEBP": 16, "AVIF": 20}
_IN_A_PDF = {"CCITTFaxDecode": 1, "JBIG2Decode": 1, "JPXDecode": 24}
_USUAL = 4

_Tag = ExifTags.Base


def check_image(image: Image.Image, name: str, longest_side: int) -> None:
    """The image is open but not loaded. A JPEG is set to shrink towards `longest_side`."""
    width, height = image.size
    if width * height > limits.PICTURE_PIXELS:
        raise too_many_pixels(name)
    if max(width, height) > limits.PICTURE_SIDE:
        raise Refusal(f"{name} is too large. A side has at most {limits.PICTURE_SIDE:,} pixels.")
    needed = _beside(image)
    image.draft(None, within(image.size, longest_side))
    needed += image.width * image.height * _COPIED.get(image.format or "", _pixel_bytes(image))
    if needed > limits.PICTURE_MEMORY:
        most = int(width * height * limits.PICTURE_MEMORY / needed) // 10**6
        raise Refusal(
            f"{name} is too large to open. A {image.format} like this one has at most {most}"
            " megapixels. Make it smaller, or save it as an ordinary JPEG."
        )


def check_pdf(content: bytes, name: str) -> None:
    """PDFium does not list a page's masks and patterns, but every picture's size is plain text."""
    widths, heights = (
        re.findall(rb"/%b\s+(\d{1,9})" % side, content) for side in (b"Width", b"Height")
    )
    if any(int(w) * int(h) > limits.PICTURE_PIXELS for w, h in zip(widths, heights, strict=False)):
        raise too_many_pixels(name)


def check_pdf_page(pictures: Iterable[Any], name: str, number: int, most: int) -> None:
    """PDFium keeps all of a page's pictures, but one that is drawn twice only once."""
    needed = {}
    for picture in pictures:
        width, height = picture.get_px_size()
        rate = max((_IN_A_PDF.get(each, _USUAL) for each in picture.get_filters()), default=_USUAL)
        needed[width, height, sha256(picture.get_data()).digest()] = width * height * rate
    if sum(needed.values()) > most:
        raise Refusal(
            f"{name} is too large to open: the pictures on page {number} have too many pixels."
            " Save it at a lower resolution, such as 300 dots an inch."
        )


def too_many_pixels(name: str) -> Refusal:
    most = limits.PICTURE_PIXELS // 10**6
    return Refusal(f"{name} is too large. A picture has at most {most} megapixels.")


def _pixel_bytes(image: Image.Image) -> int:
    return 1 if image.mode in ("1", "L", "P") else _USUAL


def _beside(image: Image.Image) -> float:
    """What a decoder holds as well as the picture that it makes."""
    pixels = image.width * image.height
    if isinstance(image, JpegImagePlugin.JpegImageFile) and image.info.get("progressive"):
        # Two bytes for every sample, however far it is shrunk. Colours may have fewer samples.
        samples = [int(across * down) for _, across, down, _ in image.layer]
        return 2 * pixels * sum(samples) / max(1, *samples)
    if isinstance(image, TiffImagePlugin.TiffImageFile):
        tags = image.tag_v2
        rows = min(tags.get(_Tag.RowsPerStrip, image.height), image.height)
        piece = tags.get(_Tag.TileWidth, image.width) * tags.get(_Tag.TileLength, rows)
        packed = tags.get(_Tag.Compression, 1) != 1  # it is unpacked a strip or a tile at a time
        bits = max(tags.get(_Tag.BitsPerSample, (1,))) * tags.get(_Tag.SamplesPerPixel, 1)
        turned = tags.get(_Tag.Orientation, 1) != 1  # Pillow turns a TIFF before we can shrink it
        return float(packed * piece * bits / 8 + turned * pixels * _pixel_bytes(image))
    return 0
