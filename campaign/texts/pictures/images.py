"""Making an image fit to store: upright, in sRGB, opaque, no larger than needed, and as WebP."""

from contextlib import suppress
from io import BytesIO
from threading import RLock

from PIL import Image, ImageCms, ImageOps, ImageStat

LONGEST_SIDE = 4000
# The longest side of each smaller copy, by its column: one for a page, and one for a list.
COPIES = {"medium": 1600, "small": 320}
LIGHT = 215  # of 255: a drawing this pale would vanish on white

# Held while an image is decoded. One can take 300 MB, and PDFium must not run in two threads.
decoding = RLock()


def fit(image: Image.Image, longest_side: int) -> Image.Image:
    """Returns an RGB image with no metadata. It may change the one that it is given."""
    profile = image.info.get("icc_profile")
    scale = min(1, longest_side / max(image.size))
    # A JPEG can be decoded at half its size or less, which saves most of the time and memory.
    image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    image = _blendable(image)
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    ImageOps.exif_transpose(image, in_place=True)
    alpha = image.getchannel("A") if image.mode in ("LA", "RGBA") else None
    image = _in_srgb(image.convert(image.mode[:-1]) if alpha else image, profile)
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
    """For one that comes in an archive, and should already be as `encode` leaves them."""
    with suppress(OSError, SyntaxError, ValueError, Image.DecompressionBombError), decoding:
        image = Image.open(BytesIO(webp), formats=["WEBP"])
        if max(image.size) <= LONGEST_SIDE:
            image.load()
            return webp
    raise ValueError(f"it is not a whole WebP picture of at most {LONGEST_SIDE} pixels a side")


def _blendable(image: Image.Image) -> Image.Image:
    """Pillow shrinks a 1-bit or palette image by dropping pixels, and thin lines go with them."""
    if image.mode.startswith(("I", "F")):
        return _in_8_bits(image)
    if image.has_transparency_data:
        mode = "LA" if image.mode in ("1", "L", "LA") else "RGBA"
    else:
        mode = {"1": "L", "L": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
    return image if image.mode == mode else image.convert(mode)


def _in_8_bits(grey: Image.Image) -> Image.Image:
    """Pillow's own conversion makes every value above 255 white."""
    sixteen = grey.mode.startswith("I;16")
    grey = grey if grey.mode == "F" else grey.convert("I")
    _, brightest = grey.getextrema()
    assert isinstance(brightest, int | float)
    # Wider formats do not say which value is white.
    white = 65535 if sixteen else max(brightest, 1)
    grey.info.pop("transparency", None)
    return grey.point(lambda value: value * (255 / white) + 0.5).convert("L")


def _in_srgb(image: Image.Image, profile: object) -> Image.Image:
    if isinstance(profile, bytes):
        with suppress(ImageCms.PyCMSError):  # browsers also ignore a profile that is broken
            srgb = ImageCms.createProfile("sRGB")
            return (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
            )
    return image if image.mode == "RGB" else image.convert("RGB")


def _on_a_ground(image: Image.Image, alpha: Image.Image) -> Image.Image:
    """So that it reads in either theme and on paper: white, unless the drawing itself is."""
    drawn = ImageStat.Stat(image.convert("L"), alpha)
    ground = "#21201e" if drawn.count[0] and drawn.mean[0] > LIGHT else "white"
    image.paste(ground, mask=ImageOps.invert(alpha))
    return image
