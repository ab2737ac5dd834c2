"""Someone new, at a moment's notice: a name that suits the place, a job, a want and a quirk."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from random import Random

from missions.writer.dealer import Dealer, narrow
from missions.writer.places import language_named, languages_by_place
from missions.writer.rows import Rows
from missions.writer.tone import load_tone, read_list
from rules.house import Table
from rules.words import fold

TRAITS = ("name", "job", "want", "quirk")


class _Lines(Table):
    jobs: Rows
    wants: Rows
    quirks: Rows


@cache
def _lines(tone: str) -> _Lines:
    own, common = read_list(f"{tone}/strangers"), read_list("common/strangers")
    return _Lines.model_validate(common | own | {"wants": [*own["wants"], *common["wants"]]})


def languages() -> list[str]:
    """Those that the GM can choose from."""
    return sorted(set(languages_by_place().values()))


def language_of(tone: str, descriptions: Iterable[str]) -> str:
    """From the first description that names a known place."""
    named = filter(None, map(language_named, descriptions))
    return next(named, load_tone(tone).elsewhere.language)


@dataclass(frozen=True)
class Inventor:
    rng: Random
    tone: str
    language: str
    struck: frozenset[str] = frozenset()
    names_in_use: Collection[str] = ()

    def invent(self, trait: str, instead_of: str = "") -> str:
        if trait == "name":
            return self._name(instead_of)
        lines = _lines(self.tone)
        rows = {"job": lines.jobs, "want": lines.wants, "quirk": lines.quirks}[trait]
        texts = [row.text for row in Dealer(self.rng, self.struck).allowed(rows)]
        return self.rng.choice(narrow(texts, lambda text: text != instead_of))

    def _name(self, instead_of: str) -> str:
        """If it can be, it shares no word with a name in use, or the two would seem related."""
        names = load_tone(self.tone).names[self.language]
        in_use = {fold(name) for name in (*self.names_in_use, instead_of)}
        heard = {word for name in in_use for word in name.split()}
        people = [(given, family) for given in names.men for family in names.surnames]
        people += [
            (given, names.feminine.get(family, family))
            for given in names.women
            for family in names.surnames
        ]
        for forms in names.feminine.items():  # Sokol and Sokolová are one family
            if heard & set(map(fold, forms)):
                heard |= set(map(fold, forms))
        free = narrow(people, lambda name: fold(" ".join(name)) not in in_use)
        unrelated = narrow(free, lambda name: fold(name[1]) not in heard)
        return " ".join(self.rng.choice(narrow(unrelated, lambda name: fold(name[0]) not in heard)))
