"""When two names are the same, and the ways in which a link may spell one."""

import re
import unicodedata
from functools import lru_cache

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
