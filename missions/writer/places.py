"""Places that a GM types: the city and kind of site that they mean, and their language."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from missions.writer.circumstances import Typed
from missions.writer.dealer import narrow
from missions.writer.tone import TONES, City, Tone, read_list
from rules.words import fold

_PARTS = re.compile(r"\s*,\s*|\s+(?:in|outside|near|above|below|beyond|off)\s+", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"(?i)^(?:somewhere )?(?:in|inside|at|near|outside|off|aboard|on board|on) (?=\S)"
)
_ASIDES = re.compile(r"\[\[(?:[^\[\]|]*\|)?|\]\]|\*| \([^()]*\)")  # markup, and remarks
_UNDECIDED = ("tbd", "tba", "tbc", "unknown", "anywhere", "somewhere")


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
    where = _bare(typed.place) or _named(typed.objective)[0] or _named(typed.tape)[0]
    if not where:
        return tone.cities
    for city in tone.cities:
        for kind, site in city.sites.items():
            if mentions(where, [site]) and _named(where)[0] in ("", city.name):
                return [city.model_copy(update={"sites": {kind: site}})]
    site, name = _site_and_city(tone, where)
    listed = (each for each in tone.cities if _spelt(each.name) == _spelt(name))
    city = next(listed, None) or _new_city(tone, name, where)
    if not site:
        return [city]
    kinds = [kind for kind, each in tone.sites.items() if mentions(site, each.words)]
    # A site of no known kind is taken for a building in town, so that nobody is “aboard” it.
    ordinary = narrow(list(city.sites), lambda kind: tone.sites[kind].at == "at")
    ordinary = narrow(ordinary, lambda kind: tone.sites[kind].preposition == "in")
    return [city.model_copy(update={"sites": dict.fromkeys(kinds or ordinary, site)})]


def _bare(where: str) -> str:
    """Its names alone, to go into a sentence. It is blank for “???” and the like."""
    where = _LEAD_IN.sub("", _ASIDES.sub("", " ".join(where.split()))).strip(" ,;:?!…")
    where = re.sub(r"(?<=\w\w)\.+$", "", where)  # a full stop, but not that of “D.C.”
    return where if re.search(r"[^\W_]", where) and fold(where) not in _UNDECIDED else ""


def _site_and_city(tone: Tone, where: str) -> tuple[str, str]:
    """From “Vienna”, “Vienna, Austria”, “the Hotel Sacher, Vienna” or “the Hotel Sacher”."""
    parts = [each for each in _PARTS.split(where) if each] or [where]
    first, *rest = (re.sub("^(The|An?) ", lambda article: article[0].lower(), e) for e in parts)
    second = rest[0] if rest else ""
    if known := _known().get(_spelt(first)):
        name, language = known
        if first.startswith("the ") and not fold(name).startswith("the "):
            name = f"the {name}"
        if language != "american" and _known().get(_spelt(second), ("", ""))[1] == "american":
            return "", f"{name}, {second}"  # a namesake, as Paris, Texas is
        return second if _is_site(tone, second) and _spelt(second) not in _known() else "", name
    if _is_site(tone, first) or any(_spelt(each) in _known() for each in rest):
        return first, second
    if first.startswith(("a ", "an ")) or (
        first.startswith("the ") and mentions(first, _words_for_sites())
    ):
        # The tone has no such site. For “a train to Trieste”, it has the journey's end.
        return ("", city) if (city := _named(first)[0]) else (first, second)
    return "", first


def _is_site(tone: Tone, words: str) -> bool:
    return any(mentions(words, each.words) for each in tone.sites.values())


@cache
def _words_for_sites() -> tuple[str, ...]:
    """Of every tone."""
    sites = (site for tone in TONES for site in read_list(f"{tone}/sites")["sites"].values())
    return tuple(word for site in sites for word in site["words"])


def _new_city(tone: Tone, name: str, where: str) -> City:
    havens = [each for each in tone.elsewhere.havens if not mentions(name, [each])]
    return City(
        name=name,
        language=language_named(name) or language_named(where) or tone.elsewhere.language,
        havens=tuple(havens) or tone.elsewhere.havens,
        drops=tone.elsewhere.drops,
        sites={kind: each.plain for kind, each in tone.sites.items() if each.plain},
    )
