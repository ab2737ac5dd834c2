"""Places that a GM types: the city and kind of site that they mean, and their language."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from missions.writer.circumstances import Typed
from missions.writer.tone import TONES, City, Tone, read_list
from rules.words import fold

_PARTS = re.compile(r"\s*,\s*|\s+(?:in|outside|near|above|below|beyond|off)\s+", re.IGNORECASE)


@cache
def _known() -> dict[str, tuple[str, str]]:
    """The name and language of each place, by its plain spelling."""
    listed = read_list("common/places")
    places = {name: language for language, names in listed.items() for name in names}
    for tone in TONES:
        cities = read_list(f"{tone}/world")["cities"]
        places |= {city["name"]: city["language"] for city in cities}
    return {_spelt(name): (name, language) for name, language in places.items()}


def _spelt(words: str) -> str:
    """Case and accents do not matter, except that "a nice hotel" is not on the Riviera."""
    return fold(re.sub(r"\bnice\b(?=\s+\w)", "", words)).removeprefix("the ")


def languages_by_place() -> dict[str, str]:
    return dict(_known().values())


def _named(description: str) -> tuple[str, str]:
    """Of two in one, the later counts, as in "the Hotel Berlin, in Prague"."""
    found = re.findall(rf"\b(?:{'|'.join(map(re.escape, _known()))})\b", _spelt(description))
    return _known()[found[-1]] if found else ("", "")


def language_named(description: str) -> str:
    return _named(description)[1]


def mentions(text: str, words: Iterable[str]) -> bool:
    """Whether it has any of the words. A star stands for any ending."""
    pattern = "|".join(re.escape(fold(word)).replace(r"\*", r"\w*") for word in words)
    return bool(re.search(rf"\b(?:{pattern})\b", fold(text)))


def cities_for(tone: Tone, typed: Typed) -> Sequence[City]:
    """Where the mission can be set. The GM's Where settles it, or else a city in their words."""
    where = " ".join(typed.place.split()) or _named(typed.objective)[0] or _named(typed.tape)[0]
    if not where:
        return tone.cities
    for city in tone.cities:
        for kind, site in city.sites.items():
            if mentions(where, [site]) and _named(where)[0] in ("", city.name):
                return [city.model_copy(update={"sites": {kind: site}})]
    site, name = _site_and_city(tone, where)
    listed = (each for each in tone.cities if _spelt(each.name) == _spelt(name))
    city = next(listed, None) or _new_city(tone, name)
    if not site:
        return [city]
    kinds = [kind for kind, each in tone.sites.items() if mentions(site, each.words)]
    return [city.model_copy(update={"sites": dict.fromkeys(kinds or city.sites, site)})]


def _site_and_city(tone: Tone, where: str) -> tuple[str, str]:
    """From “Vienna”, “Vienna, Austria”, “the Hotel Sacher, Vienna” or “the Hotel Sacher”."""
    first, *rest = [each for each in _PARTS.split(where) if each] or [where]
    is_site = any(mentions(first, each.words) for each in tone.sites.values())
    if known := _known().get(_spelt(first)):
        return "", known[0]
    if not (is_site or any(_spelt(each) in _known() for each in rest)):
        return "", first
    city = rest[0] if rest else ""
    return re.sub("^(The|An?) ", lambda article: article[0].lower(), first), city


def _new_city(tone: Tone, name: str) -> City:
    havens = [each for each in tone.elsewhere.havens if not mentions(name, [each])]
    return City(
        name=name,
        language=language_named(name) or tone.elsewhere.language,
        havens=tuple(havens) or tone.elsewhere.havens,
        drops=tone.elsewhere.drops,
        sites={kind: each.plain for kind, each in tone.sites.items() if each.plain},
    )
