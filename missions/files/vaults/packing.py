"""The zip of an export: paths that every system allows, and its pictures."""

import re
from io import BytesIO
from itertools import count
from posixpath import basename
from tempfile import TemporaryFile
from unicodedata import normalize
from zipfile import ZIP_STORED, ZipFile

from PIL import Image

from campaign.models import Picture
from campaign.texts.pictures import pdfs
from campaign.texts.pictures.drawings import is_drawing
from campaign.texts.pictures.images import decoding
from campaign.texts.pictures.preparing import digest_of

# What Windows allows in no file's name, and what Obsidian allows in no link.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*#^\[\]`\x00-\x1f]|%%')
_DEVICES = re.compile(r"(?i)^(con|prn|aux|nul|com\d|lpt\d|__macosx)(?=\.|$)")
NAME_BYTES = 240


class Package:
    def __init__(self, archive: ZipFile, root: str) -> None:
        self._archive, self._root = archive, file_name(root)
        self._taken: set[str] = set()
        self._pictures: dict[tuple[str, tuple[int, ...]], tuple[str, str]] = {}

    def reserve(self, folder: str, name: str, suffix: str) -> str:
        """A path that no other file has, even on a disk that ignores case."""
        stem = "/".join(map(file_name, (*filter(None, folder.split("/")), name)))
        paths = (f"{stem} {number}{suffix}" if number > 1 else stem + suffix for number in count(1))
        path = next(each for each in paths if each.casefold() not in self._taken)
        self._taken.add(path.casefold())
        return path

    @property
    def pages(self) -> int:
        """Of all its pictures so far."""
        return sum(len(pages) for _, pages in self._pictures)

    def write(self, path: str, text: str) -> None:
        self._archive.writestr(f"{self._root}/{path}", text)

    def picture(self, name: str, pages: tuple[int, ...]) -> tuple[str, str]:
        """Its path and digest. `pages` are primary keys. One that many notes show goes in once."""
        if (name, pages) not in self._pictures:
            content, suffix = _file_of(pages)
            stem = re.sub(r"\.\w{3,4}$", "", basename(name))
            path = self.reserve("Pictures", stem, suffix)
            self._archive.writestr(f"{self._root}/{path}", content, ZIP_STORED)
            self._pictures[name, pages] = path, digest_of(BytesIO(content))
        return self._pictures[name, pages]


def file_name(name: str) -> str:
    allowed = _FORBIDDEN.sub("-", normalize("NFC", name))
    short = allowed.encode()[:NAME_BYTES].decode(errors="ignore").strip(". ")
    return _DEVICES.sub(r"\1-", short) or "Untitled"


def _file_of(pages: tuple[int, ...]) -> tuple[bytes, str]:
    """Its content and suffix. A drawing is never a page, even if undo has left it a namesake."""
    if drawing := next(filter(is_drawing, map(_webp, pages)), None):
        return drawing, ".svg"
    return (_pdf(pages), ".pdf") if len(pages) > 1 else (_webp(pages[0]), ".webp")


def _webp(picture: int) -> bytes:
    return bytes(Picture.objects.values_list("webp", flat=True).get(pk=picture))


def _decoded(webp: bytes) -> Image.Image:
    image = Image.open(BytesIO(webp))
    try:
        return image.convert("RGB")
    except OSError:  # one from an archive may be damaged within, and the other pages are wanted
        return Image.new("RGB", image.size, "white")


def _pdf(pages: tuple[int, ...]) -> bytes:
    """A page at a time, as each takes tens of megabytes to draw."""
    undated = {"creationDate": None, "modDate": None, "title": None}
    with TemporaryFile() as file:
        for place, page in enumerate(pages):
            with decoding:
                image = _decoded(_webp(page))
                image.save(file, "PDF", append=place > 0, resolution=pdfs.DPI, **undated)
        file.seek(0)
        return file.read()
