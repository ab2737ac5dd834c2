"""Making an image fit to store: upright, in sRGB, opaque, no larger than needed, and as WebP."""

from contextlib import suppress
from io import BytesIO
from math import ceil
from threading import RLock

from PIL import ExifTags, Image, ImageOps, ImageStat

LONGEST_SIDE = 4000
# The longest side of each smaller copy, by its column: one for a page, and one for a list.
COPIES = {"medium": 1600, "small": 320}
BAND = 256  # rows of the original
ORIENTATION = ExifTags.Base.Orientation
LIGHT = 215  # of 255: a drawing this pale would vanish on white

# Held while an image is decoded. One can take 400 MB.
decoding = RLock()

# A large image in one block goes back to the system when it is freed. In Pillow's usual 16 MB
# blocks it stays with the process, and the next picture's memory comes on top of it.
Image.core.set_block_size(2**27)  # type: ignore[attr-defined]


def fit(image: Image.Image, longest_side: int) -> Image.Image:
    """Returns an RGB image with no metadata."""
    # A JPEG can be decoded at half its size or less, which saves most of the time and memory.
    image.draft(None, within(image.size, longest_side))
    image.load()
    profile, turn = image.info.get("icc_profile"), image.getexif().get(ORIENTATION, 1)
    image = _resized(image, within(image.size, longest_side))
    image.getexif()[ORIENTATION] = turn  # only now, as turning it makes a copy
    ImageOps.exif_transpose(image, in_place=True)
    alpha = image.getchannel("A") if image.mode in ("LA", "RGBA") else None
    image = image.convert(image.mode[:-1]) if alpha else image
    image = _in_srgb(image, profile)
    image.info.clear()
    return _on_a_ground(image, alpha) if alpha else image


def encode(image: Image.Image) -> bytes:
    encoded = BytesIO()
    image.save(encoded, "WEBP", quality=82, method=2)
    return encoded.getvalue()


def shrink(image: Image.Image, copy: str) -> bytes:
    """Shrinks the image itself. One that is small enough already needs no copy."""
    side = COPIES[copy]
    if max(image.size) <= side:
        return b""
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    return encode(image)


def check_stored(webp: bytes) -> bytes:
    """For one that comes in an archive, and should already be as `encode` leaves them.

    Opening it checks its frame and its length. To decode it as well would take 200 MB.
    """
    with suppress(OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        image = Image.open(BytesIO(webp), formats=["WEBP"])
        if max(image.size) <= LONGEST_SIDE:
            return webp
    raise ValueError(f"it is not a whole WebP picture of at most {LONGEST_SIDE} pixels a side")


def within(size: tuple[int, int], longest_side: int) -> tuple[int, int]:
    scale = min(1, longest_side / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _resized(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A band at a time, as converting all of a large image would take several times its memory."""
    if image.size == size and image.mode == "RGB" and not image.has_transparency_data:
        return image
    (width, height), white = size, _white_of(image)
    resized = Image.new(_blendable(image.crop((0, 0, 1, 1)), white).mode, size)
    scale = image.height / height
    margin = ceil(3 * scale)  # how far the filter reaches
    step = ceil(BAND / scale)
    for row in range(0, height, step):
        rows = min(step, height - row)
        top, bottom = row * scale, min((row + rows) * scale, image.height)
        first, last = max(0, int(top) - margin), min(ceil(bottom) + margin, image.height)
        band = _blendable(image.crop((0, first, image.width, last)), white)
        box = (0, top - first, image.width, bottom - first)
        resized.paste(band.resize((width, rows), Image.Resampling.LANCZOS, box), (0, row))
    return resized


def _white_of(image: Image.Image) -> float:
    """For greys of more than 8 bits, else 0. Those of 32 do not say which value is white."""
    if image.mode in ("I", "F"):
        _, brightest = image.getextrema()
        assert isinstance(brightest, int | float)
        return max(brightest, 1)
    return 65535 if image.mode.startswith("I;16") else 0


def _blendable(image: Image.Image, white: float) -> Image.Image:
    """Pillow shrinks a 1-bit or palette image by dropping pixels, and thin lines go with them."""
    if white:  # Pillow's own conversion makes every value above 255 white
        image.info.clear()
        grey = image if image.mode == "F" else image.convert("I")
        return grey.point(lambda value: value * (255 / white) + 0.5).convert("L")
    if image.has_transparency_data:
        return image.convert("LA" if image.mode in ("1", "L", "LA") else "RGBA")
    return image.convert({"1": "L", "L": "L", "CMYK": "CMYK"}.get(image.mode, "RGB"))


def _in_srgb(image: Image.Image, profile: object) -> Image.Image:
    if isinstance(profile, bytes):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):  # browsers also ignore a profile that is broken
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB")
            return converted or image
    return image if image.mode == "RGB" else image.convert("RGB")


def _on_a_ground(image: Image.Image, alpha: Image.Image) -> Image.Image:
    """So that it reads in either theme and on paper: white, unless the drawing itself is."""
    if alpha.getextrema() == (255, 255):
        return image
    drawn = ImageStat.Stat(image.convert("L"), alpha)
    ground = "#21201e" if drawn.count[0] and drawn.mean[0] > LIGHT else "white"
    image.paste(ground, mask=ImageOps.invert(alpha))
    return image
