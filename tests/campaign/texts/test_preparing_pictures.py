"""What people upload, and what it must look like afterwards."""

import random
import subprocess
import sys
import zlib
from contextlib import suppress
from itertools import groupby
from struct import pack

import pytest
from PIL import Image, ImageChops, ImageCms, ImageDraw

from campaign import limits
from campaign.texts.pictures.images import fit
from rules.refusal import Refusal
from tests.support.pictures import decoded, encoded, pdf, png, prepared


def seen(content):
    (only,) = prepared("file", content)
    return decoded(only.webp)


def near(*colour):
    return pytest.approx(colour, abs=5)


@pytest.mark.parametrize(
    ("mode", "kind", "grey", "white"),
    [
        ("I;16", "PNG", 16448, 65535),
        ("I;16", "TIFF", 16448, 65535),
        ("I;16B", "TIFF", 16448, 65535),
        ("I", "TIFF", 2**20, 2**22),
        ("F", "TIFF", 0.25, 1.0),
    ],
)
def test_a_deep_grey_scan_keeps_its_greys(mode, kind, grey, white):
    scan = Image.new(mode, (64, 32))
    for x in range(64):
        for y in range(32):
            scan.putpixel((x, y), grey if x < 32 else white)
    image = seen(encoded(scan, kind))
    assert image.getpixel((8, 8)) == near(64, 64, 64)
    assert image.getpixel((56, 8)) == near(255, 255, 255)


def test_shrinking_in_bands_leaves_no_seam():
    noise = Image.frombytes("L", (90, 1531), random.Random(1).randbytes(90 * 1531))
    banded, at_once = fit(noise, 700), noise.resize((41, 700), Image.Resampling.LANCZOS)
    assert ImageChops.difference(banded.convert("L"), at_once).getextrema()[1] <= 1


@pytest.mark.parametrize("mode", ["1", "P"])
def test_a_wide_line_drawing_keeps_every_line(mode):
    drawing = Image.new("L", (4800, 90), "white")
    for x in range(50, 4800, 100):
        ImageDraw.Draw(drawing).line((x, 0, x, 90), "black")
    (made,) = prepared("plan.png", encoded(drawing.convert(mode)))
    assert made.width == 4000
    for webp in (made.webp, made.medium):
        image = decoded(webp).convert("L")
        dark = [image.getpixel((x, 10)) < 230 for x in range(image.width)]
        assert sum(is_line for is_line, _ in groupby(dark)) == 48


def display_p3():
    """Little CMS's sRGB profile, with Display P3's red, green and blue."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.2920, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        row = profile.index(tag)
        start = int.from_bytes(profile[row + 4 : row + 8]) + 8
        profile[start : start + 12] = pack(">3i", *(round(each * 65536) for each in xyz))
    return bytes(profile)


@pytest.mark.parametrize(("mode", "kind"), [("RGB", "JPEG"), ("RGBA", "PNG"), ("P", "PNG")])
def test_display_p3_is_converted_to_srgb(mode, kind):
    red_in_p3 = Image.new(mode, (32, 32), (234, 51, 35))
    image = seen(encoded(red_in_p3, kind, icc_profile=display_p3()))
    assert image.getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=9)


def test_a_broken_profile_is_ignored_and_cmyk_is_converted():
    blue = Image.new("RGB", (32, 32), (20, 60, 200))
    assert seen(encoded(blue, icc_profile=b"junk")).getpixel((9, 9)) == near(20, 60, 200)
    assert seen(encoded(blue.convert("CMYK"), "JPEG")).getpixel((9, 9)) == near(20, 60, 200)


def test_a_50_megapixel_photo_is_accepted_with_two_smaller_copies():
    (made,) = prepared("photo.jpg", encoded(Image.new("L", (8160, 6144), 90), "JPEG"))
    sizes = [decoded(each).size for each in (made.webp, made.medium, made.small)]
    assert sizes == [(4000, 3012), (1600, 1205), (320, 241)]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "AVIF", "TIFF", "BMP"])
def test_each_format_is_accepted(kind):
    image = seen(encoded(Image.new("RGB", (48, 32), (0, 102, 204)), kind))
    assert (image.size, image.getpixel((9, 9))) == ((48, 32), near(0, 102, 204))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "TIFF"])
def test_each_format_is_turned_upright_once(kind):
    assert seen(encoded(Image.new("RGB", (48, 32)), kind, exif=turned())).size == (32, 48)
    assert seen(encoded(Image.new("RGB", (4800, 60)), kind, exif=turned())).size == (50, 4000)


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_a_document_comes_in_as_its_pages(kind):
    first, second = (Image.new("RGB", (100, 140), each) for each in ("red", "blue"))
    pages = prepared("letter", encoded(first, kind, save_all=True, append_images=[second]))
    assert [each.page for each in pages] == [1, 2]
    colours = [decoded(each.webp).getpixel((50, 50)) for each in pages]
    assert colours == [near(255, 0, 0), near(0, 0, 255)]


def test_a_pdfs_page_is_sharp_whatever_its_size():
    sizes = ((60, 84), (595, 842), (3370, 300))
    heights = [max(seen(pdf("white", size=each)).size) for each in sizes]
    assert heights == [2000, 2339, 4000]


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
@pytest.mark.parametrize(("ink", "ground"), [(0, (255, 255, 255)), (255, (33, 32, 30))])
def test_lines_on_a_transparent_ground_get_one_that_shows_them(mode, ink, ground):
    drawing = Image.new("RGBA", (64, 64))
    ImageDraw.Draw(drawing).line((0, 8, 64, 8), (ink, ink, ink, 255), 8)
    image = seen(encoded(drawing.convert(mode)))
    assert (image.getpixel((30, 8)), image.getpixel((30, 50))) == (near(*[ink] * 3), near(*ground))


LOCKED = pdf("red").replace(
    b"/Root",
    b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O (%s) /U (%s) >> /Root" % ((b"x" * 32,) * 2),
)


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "HEIC photo. Save it as JPEG"),
        (lambda: b"<svg onload='x'/>", "not a whole JPEG"),
        (lambda: png(size=(400, 400))[:200], "not a whole JPEG"),
        (lambda: b"%PDF-1.4 and no more", "not a whole PDF"),
        (lambda: LOCKED, "locked with a password"),
        (lambda: pdf(*["red"] * 41, size=(9, 9)), "has 41 pages, and the most is 40"),
        (lambda: b"x" * (limits.PICTURE_BYTES + 1), "at most 30 MB"),
        (lambda: encoded(Image.new("1", (9000, 8000))), "at most 70 megapixels"),
        (lambda: encoded(Image.new("1", (20_001, 9))), "at most 20,000 pixels"),
        (lambda: pdf("red") + b"9 0 obj <</Width 9000 /Height 8000>>", "at most 70 megapixels"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(content, told):
    with pytest.raises(Refusal, match=rf"^IMG_7 .*{told}"):
        prepared("IMG_7", content())


def hatched(lines):
    """A small PDF of one page, which draws the same line again and again."""
    drawing = zlib.compress(b"10 10 m 500 700 l S\n" * lines)
    objects = (
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R>>",
        b"<</Length %d/Filter/FlateDecode>>stream\n%b\nendstream" % (len(drawing), drawing),
    )
    numbered = (b"%d 0 obj%b endobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + b"".join(numbered) + b"trailer<</Root 1 0 R>>"


@pytest.mark.slow
def test_a_page_that_would_take_minutes_to_draw_is_stopped(monkeypatch):
    assert prepared("Plan", hatched(10))
    monkeypatch.setattr(limits, "PDF_PAGE_SECONDS", 2)
    with pytest.raises(Refusal, match=r"^Plan is too intricate: page 1 takes over 2 seconds"):
        prepared("Plan", hatched(1_000_000))


def turned():
    exif = Image.Exif()
    exif[0x0112] = 6
    return exif


@pytest.mark.parametrize(
    ("kind", "options", "bytes_a_pixel"),
    [
        ("PNG", {}, 4),
        ("WEBP", {}, 16),
        ("AVIF", {}, 20),
        ("JPEG", {}, 4),
        ("JPEG", {"progressive": True, "subsampling": "4:2:0"}, 7),
        ("JPEG", {"progressive": True, "subsampling": "4:4:4"}, 10),
        ("TIFF", {}, 4),
        ("TIFF", {"exif": turned()}, 8),
        ("TIFF", {"compression": "tiff_lzw"}, 7),  # so small a one is a single strip
        ("PDF", {}, 4),
    ],
)
def test_each_format_is_held_to_the_memory_that_it_needs(monkeypatch, kind, options, bytes_a_pixel):
    content = encoded(Image.new("RGB", (100, 100)), kind, **options)
    monkeypatch.setattr(limits, "PICTURE_MEMORY", 10_000 * bytes_a_pixel)
    assert prepared("IMG_7", content)
    monkeypatch.setattr(limits, "PICTURE_MEMORY", 10_000 * bytes_a_pixel - 1)
    with pytest.raises(Refusal, match=r"^IMG_7 is too large to open"):
        prepared("IMG_7", content)


PEAK = """
import re, sys
from campaign.texts.pictures.preparing import prepare
try:
    print([each.width for each in prepare(open(sys.argv[1], "rb"), "It")])
except ValueError as refusal:
    print(refusal)
print(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="It reads the peak from /proc")
@pytest.mark.parametrize(
    ("kind", "options", "told", "most_mb"),
    [
        ("WEBP", {"method": 0}, "at most 17 megapixels", 100),
        ("JPEG", {"exif": turned()}, "[3012]", 220),
    ],
)
def test_50_megapixels_take_little_memory(tmp_path, kind, options, told, most_mb):
    Image.new("RGB", (8160, 6144), "olive").save(photo := tmp_path / "photo", kind, **options)
    printed = subprocess.check_output([sys.executable, "-c", PEAK, photo], text=True)
    assert told in printed
    assert int(printed.split()[-1]) / 1000 < most_mb


@pytest.mark.filterwarnings("ignore")  # Pillow's, of what it skips
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "AVIF", "TIFF", "BMP"])
def test_a_damaged_file_is_read_or_refused_and_raises_nothing_else(kind):
    whole, chance, read = encoded(Image.new("RGB", (24, 16), "red"), kind), random.Random(1), 0
    for _ in range(40):
        damaged = bytearray(whole)
        damaged[chance.randrange(min(len(whole), 300))] ^= 1 << chance.randrange(8)
        with suppress(Refusal):
            read += len(prepared("file", bytes(damaged)))
    assert read
