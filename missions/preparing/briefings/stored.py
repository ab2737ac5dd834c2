"""What `Mission.facts` holds: the facts last chosen, and what was written from them."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter

from missions.models.missions import PASSAGES, Mission
from missions.writer.briefing import Fact

# The fields of a mission that the writer fills, with their labels.
WRITTEN = {name: kind.label for name, kind in PASSAGES.items()} | {
    "kind": "Mission type",
    "risk": "Risk",
    "terrain": "Terrain",
}


@dataclass(frozen=True)
class Stored:
    version: int = 1
    seed: int = 0
    tone: str = ""
    chosen: tuple[Fact, ...] = ()
    written: dict[str, str | int] = field(default_factory=dict)  # even where the GM's text stands
    # The GM's at the last reroll, which stay so even if the writer comes up with the same.
    rewritten: tuple[str, ...] = ()
    refusal: str = ""  # why the last request came to nothing

    @classmethod
    def of(cls, mission: Mission) -> "Stored":
        return _STORED.validate_python(mission.facts)

    def as_json(self) -> Any:
        return _STORED.dump_python(self, mode="json")

    @property
    def values(self) -> dict[str, Any]:
        return {fact.name: fact.value for fact in self.chosen}

    def fact(self, name: str) -> Fact | None:
        return next((each for each in self.chosen if each.name == name), None)

    def writers(self, name: str) -> Any:
        """What the writer last made of a field."""
        return self.written.get(name, getattr(Mission(), name))


_STORED = TypeAdapter(Stored)


def rewritten(mission: Mission) -> tuple[str, ...]:
    """The fields that the GM has changed, which rerolls leave alone."""
    stored = Stored.of(mission)
    return tuple(
        name
        for name in WRITTEN
        if name in stored.rewritten or getattr(mission, name) != stored.writers(name)
    )
