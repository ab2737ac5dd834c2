"""The people in a briefing, each with one name and one set of pronouns."""

from collections.abc import Collection, Iterable
from random import Random
from typing import Any, Literal

from missions.writer.dealer import narrow
from missions.writer.tone import Tone
from rules.house import Table

_TITLES = ("Mr", "Mrs", "Ms", "Miss", "Madame", "Dr", "Professor", "Captain", "Major", "Colonel")
_PARTICLES = ("the", "van", "von", "de", "da", "di", "du", "del", "la", "le", "bin", "ibn")
_SUFFIXES = ("Jr", "Sr", "II", "III", "IV")


class Person(Table):
    """Phrasings say `{villain.he}` of anyone, which keeps them easy to read and to write."""

    title: str
    given_name: str
    surname: str
    language: str
    he: Literal["he", "she"]
    job: str = ""
    manner: str = ""
    part: str = ""  # the key of a row that says more of them
    want: str = ""  # only if the GM has typed one

    @property
    def full(self) -> str:
        return " ".join(filter(None, (self.title, self.given_name, self.surname)))

    @property
    def name(self) -> str:
        return f"{self.title} {self.surname}".strip()

    @property
    def him(self) -> str:
        return "him" if self.he == "he" else "her"

    @property
    def his(self) -> str:
        return "his" if self.he == "he" else "her"

    @property
    def himself(self) -> str:
        return f"{self.him}self"


def choose_person(
    tone: Tone,
    rng: Random,
    language: str,
    title: str,
    *,
    cast: Iterable[Person | None],
    met: Collection[Person],
    agents: Collection[str],
) -> Person:
    """Listeners confuse names that start alike, and remember those that they have `met`.

    `agents` are the words of the team's own names.
    """
    names = tone.names[language]
    others = [person for person in cast if person]
    initials = {person.surname[:1] for person in others}
    heard = {name for person in met for name in (person.given_name, person.surname)}
    he: Literal["he", "she"] = rng.choice(("he", "she"))
    forms = [names.feminine.get(name, name) if he == "she" else name for name in names.surnames]
    surnames = narrow(forms, lambda name: name[0] not in initials and name not in agents)
    surname = rng.choice(narrow(surnames, lambda name: name not in heard))
    taken = {person.given_name for person in others}.union(agents)
    given_names = narrow(names.men if he == "he" else names.women, lambda name: name not in taken)
    given_names = narrow(given_names, lambda name: name not in heard)
    return Person(
        title=title, given_name=rng.choice(given_names), surname=surname, language=language, he=he
    )


def retold(value: Any, name: str, he: str, want: str, manner: str) -> dict[str, Any]:
    """A person's fact, in the GM's own words."""
    person, words = Person.model_validate(value), name.split()
    title = words.pop(0) if words[:-1] and words[0].rstrip(".") in (person.title, *_TITLES) else ""
    at = _start_of_surname(words)
    names = {"title": title, "given_name": " ".join(words[:at]), "surname": " ".join(words[at:])}
    return Person(**dict(person) | names | {"he": he, "want": want, "manner": manner}).model_dump()


def _start_of_surname(words: list[str]) -> int:
    """It is the last word, except in such as “van Dam”, “the Jackal” and “Smith Jr”."""
    last = max(len(words) - 1 - (words[-1].rstrip(".") in _SUFFIXES), 0)
    return next((at for at, word in enumerate(words[:last]) if word.lower() in _PARTICLES), last)
