"""The people in a briefing, each with one name and one set of pronouns."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from missions.briefings.writer.tone import Names, Role


@dataclass(frozen=True)
class Person:
    """Phrasings say `{villain.he}` of anyone, which keeps them easy to read and to write."""

    given_name: str
    surname: str
    role: Role
    he: str
    him: str
    his: str

    @property
    def full(self) -> str:
        return f"{self.role.title} {self.given_name} {self.surname}".strip()

    @property
    def name(self) -> str:
        return f"{self.role.title} {self.surname}".strip()

    @property
    def job(self) -> str:
        return self.role.job

    @property
    def himself(self) -> str:
        return f"{self.him}self"


def choose_person(names: Names, role: Role, rng: Random, unlike: Collection[Person] = ()) -> Person:
    """Listeners confuse names that start alike, so no initial is shared with `unlike`."""
    taken = {name[0] for person in unlike for name in (person.given_name, person.surname)}

    def pick(choices: Collection[str]) -> str:
        return rng.choice([name for name in choices if name[0] not in taken])

    surname = pick(names.surnames)
    if rng.random() < 0.5:
        return Person(pick(names.men), surname, role, "he", "him", "his")
    return Person(
        pick(names.women), names.feminine.get(surname, surname), role, "she", "her", "her"
    )
