"""What a text links to, embeds and is tagged with. Code counts for nothing."""

import re
from functools import lru_cache
from typing import NamedTuple

from campaign.texts.hidden import properties
from campaign.texts.hidden.bars import CLOSES, OPENS
from campaign.texts.hidden.parts import PLACEHOLDER
from campaign.texts.markdown.parser import every, parse
from campaign.texts.markdown.rewriting import targets_in
from campaign.texts.markdown.wikilinks import is_picture
from campaign.texts.sources import Text

_MIGHT_HAVE_ANY = re.compile(r"\[|#\w")


class _Contents(NamedTuple):
    links: tuple[str, ...] = ()
    embeds: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()


def links_in(source: str) -> list[str]:
    """The targets as written, each once. Those in comments are left out."""
    return list(_contents(source).links)


def embeds_in(source: str) -> list[str]:
    """The targets as written, each once. Those in comments count too."""
    return list(_contents(source).embeds)


def tags_in(source: str) -> list[str]:
    """From the front matter and from #tags, each once whatever its case."""
    listed = [tag for each in _listed(source, "tags", "tag") for tag in re.split(r"[,\s]+", each)]
    tags: dict[str, str] = {}
    for tag in (*listed, *_contents(source).tags):
        if tag := tag.strip("#"):
            tags.setdefault(tag.casefold(), tag)
    return list(tags.values())


def aliases_in(source: str) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, _listed(source, "aliases", "alias")))))


def _listed(source: str, *names: str) -> list[str]:
    found = properties(source).items()
    return [each for name, values in found if name.lower() in names for each in values]


def target_of(written: str) -> str:
    """Without the marks that a keeper's text has gained."""
    return PLACEHOLDER.sub("", written).replace(OPENS, "").replace(CLOSES, "").strip()


@lru_cache(maxsize=16)
def _contents(source: str) -> _Contents:
    if not _MIGHT_HAVE_ANY.search(source):
        return _Contents()
    tokens, parts = parse(Text.source(source))
    links, embeds, tags = [], [], []
    for token in every(tokens):
        target = target_of(token.info)
        if token.type == "embed":
            embeds.append(target)
        if token.type in ("wikilink", "embed") and not is_picture(target):
            links.append(target)
        elif token.type == "hashtag":
            tags.append(target)
    for part in parts:
        if part.sort != "secret":
            embeds += [target for target, embedded in targets_in(part.words) if embedded]
    return _Contents(*(tuple(dict.fromkeys(filter(None, each))) for each in (links, embeds, tags)))
