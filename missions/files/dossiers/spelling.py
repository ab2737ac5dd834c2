"""When two names are the same, and the ways in which a link may spell one."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from campaign import limits
from campaign.texts.links import split_target
from rules.words import fold

# These would end a link, or begin code or a comment inside it, so a link has the others instead.
_STAND_INS = str.maketrans("[]|\\█`", "()---'")
# What keyboards and phones put in for one another, and what they put in unseen.
_SWAPPED = (
    dict.fromkeys(map(ord, "‘’‚‛′´ʼʻ‹›"), "'")
    | dict.fromkeys(map(ord, "“”„‟″«»"), '"')
    | dict.fromkeys(map(ord, "‐‑‒–—―−"), "-")
    | dict.fromkeys(map(ord, "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"))
)
_DOUBLED = re.compile(r"([-%])\1+")
_SIGNED = re.compile(r"(.+) \((.+)\)")
MOST_CUTS = 3  # of the "#" and "/" in a link, how many may turn out to be part of a name


@lru_cache(maxsize=20_000)
def exact(name: str) -> str:
    """Without case or typography. Accents stay, since Peña and Pena are two people."""
    plain = unicodedata.normalize("NFKC", name.translate(_SWAPPED)).casefold()
    return " ".join(_DOUBLED.sub(r"\1", plain.translate(_STAND_INS).translate(_SWAPPED)).split())


@lru_cache(maxsize=20_000)
def loose(name: str) -> str:
    return fold(exact(name))


def identity(folder: str, name: str) -> tuple[str, str]:
    """One writer's dossiers must differ in this."""
    return exact(folder), exact(name)


def linkable(name: str) -> str:
    """A spelling of the name that can stand between [[ and ]]."""
    return re.sub("%+", "%", name.translate(_STAND_INS)).replace("<!--", "<!–")


def part(words: str) -> str:
    """A folder's or a player's name as one part of a link, without the signs that divide parts."""
    return " ".join(re.sub("[#/]", " ", linkable(words)).split())


@lru_cache(maxsize=5_000)
def steps(folder: str) -> tuple[str, ...]:
    """A folder's path, in the form in which paths are compared."""
    return tuple(filter(None, (loose(part(each)) for each in folder.split("/"))))


def stem(name: str) -> str:
    """What a name has in common with every link to it, so that a query can find those links."""
    last = loose(name).partition("#")[0].rpartition("/")[2].partition("(")[0].strip()
    return re.sub(r"(\.md)+$", "", last[:100].strip()).strip()


@dataclass(frozen=True)
class Reading:
    """One way to understand a link: `folder/name (author)#heading`."""

    name: str
    folder: str = ""
    author: str = ""
    heading: str = ""

    def folder_from(self, start: str) -> str:
        """The folder that it names from a text in `start`, or `start` if it names none."""
        relative = not self.folder or self.folder.startswith(".")
        return posixpath.normpath(
            f"/{start}/{self.folder}" if relative else f"/{self.folder}"
        ).strip("/")


def plain_reading(target: str) -> Reading:
    """What a link most likely means, when no dossier's name settles it."""
    folder, name, heading = split_target(target)
    return Reading(name, folder, heading=heading)


def readings(target: str) -> Iterator[Reading]:
    """The longest name first, since "Agent #9" and "AC/DC" may be whole names."""
    if len(target) > limits.LINK:
        return
    hashes, slashes = target.split("#"), MOST_CUTS + 1
    for count in sorted({len(hashes), *range(1, min(len(hashes), MOST_CUTS + 1))}, reverse=True):
        path, heading = "#".join(hashes[:count]).split("/"), "#".join(hashes[count:]).strip()
        for start in sorted({0, *range(max(len(path) - slashes, 0), len(path))}):
            folder, last = "/".join(path[:start]), "/".join(path[start:]).strip()
            for name in dict.fromkeys((last, re.sub(r"(?i)\.md$", "", last))):
                yield Reading(name, folder, heading=heading)
                if signed := _SIGNED.fullmatch(name):
                    yield Reading(signed[1], folder, signed[2], heading)
