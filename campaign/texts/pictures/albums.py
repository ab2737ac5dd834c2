"""Which pictures an embed means: `![[annex.png]]`, `![](img/annex.png)`, `![[a.pdf#page=2]]`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, Protocol, TypeVar
from unicodedata import normalize

from campaign.texts.markdown import embeds_in

_PAGE = re.compile(r"#page=([0-9]{1,4})")


class Named(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def page(self) -> int: ...


P = TypeVar("P", bound=Named)


def spelling(name: str) -> str:
    """Equal for two names that mean the same file. A Mac stores accents apart from letters."""
    return normalize("NFC", name).strip().casefold()


class Album(Generic[P]):
    """Finds pictures by their whole name or, failing that, by its part after any folders."""

    def __init__(self, pictures: Iterable[P]) -> None:
        self._whole: dict[str, list[P]] = defaultdict(list)
        for each in pictures:
            if each.name:
                self._whole[spelling(each.name)].append(each)
        self._last = {_last_part(name): found for name, found in reversed(self._whole.items())}

    def find(self, target: str) -> list[P]:
        """Several, if they are the pages of one file."""
        name = spelling(target.partition("#")[0])
        found = self._whole.get(name) or self._last.get(_last_part(name), [])
        page = _PAGE.search(target)
        return [each for each in found if not (page and each.page) or each.page == int(page[1])]


def embedded(texts: Iterable[str], pictures: Iterable[P]) -> set[P]:
    album = Album(pictures)
    return {each for text in texts for target in embeds_in(text) for each in album.find(target)}


def _last_part(name: str) -> str:
    return name.rpartition("/")[2]
