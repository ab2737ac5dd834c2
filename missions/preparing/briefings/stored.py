"""What `Mission.facts` holds: the facts last chosen, and what was written from them."""

import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any
from zlib import crc32

from pydantic import Field, TypeAdapter

from missions.models.missions import PASSAGES, Mission
from missions.writer.drafts import Fact
from missions.writer.facts import Facts, read_leniently
from missions.writer.people import Person
from rules.planner.forces import RISKS

VERSION = 2  # the facts of version 1 name rows of word lists that have since been rewritten
MISSION = "mission"  # the part that is the mission's own record
# The fields of a mission that the writer fills, with their labels.
WRITTEN = {name: kind.label for name, kind in PASSAGES.items()} | {
    "notes": "Notes",
    "kind": "Mission type",
    "risk": "Risk",
    "terrain": "Terrain",
}
THEIRS = ""  # in place of a digest: the GM's, even if the writer comes up with the same


def digest(value: object) -> str:
    return f"{crc32(json.dumps(value, sort_keys=True).encode()):08x}"


@dataclass(frozen=True)
class Written:
    """One part as the writer left it. A value with another digest has been changed by the GM."""

    key: str = ""  # of its record
    digests: dict[str, str] = field(default_factory=dict)  # by field

    def unchanged(self, name: str, value: object) -> bool:
        return self.digests.get(name) == digest(value)


@dataclass(frozen=True)
class Stored:
    version: int = 1
    tone: str = ""
    chosen: tuple[Fact, ...] = ()
    whole: bool = False  # it has scenes, and not only a briefing
    kept: bool = False  # its people are on file
    parts: dict[str, Written] = field(default_factory=dict)  # by name
    # The position of the last scene that the GM had written before the writer added any.
    after: Annotated[int, Field(ge=-(10**9), le=10**9)] = 0
    refusal: str = ""  # why the last request came to nothing

    @classmethod
    def of(cls, mission: Mission) -> "Stored":
        return cls.read(mission.facts)

    @classmethod
    def read(cls, facts: Any) -> "Stored":
        stored = _STORED.validate_python(facts)
        blank = Mission(key="")
        own = {name: digest(getattr(blank, name)) for name in WRITTEN}
        own |= stored.parts.get(MISSION, Written()).digests
        parts = stored.parts | {MISSION: Written(digests=own)}
        return replace(stored, parts=parts)

    def as_json(self) -> Any:
        return _STORED.dump_python(self, mode="json", exclude_defaults=True)

    @cached_property
    def facts(self) -> Facts:
        """Without any that the writer could not use, as an archive may come from anyone."""
        facts = read_leniently({fact.name: fact.value for fact in self.chosen})
        risk = facts.risk if facts.risk in RISKS else 0
        past = facts.history
        whole = past is None or all(getattr(past, each) for each in _NEEDS.get(past.sort, ()))
        return facts.model_copy(update={"risk": risk, "history": past if whole else None})

    @cached_property
    def values(self) -> dict[str, Any]:
        return self.facts.values()

    @property
    def people(self) -> dict[str, Person]:
        """By their part in the plot."""
        return {role: each for role, each in self.facts.people.items() if each.surname.strip()}

    def lacks_scenes(self, mission: Mission) -> bool:
        """Whether they can still be written. Old facts may not bear out a revealed briefing."""
        fits = mission.is_draft or (mission.ended is None and self.version == VERSION)
        return bool(self.chosen) and not self.whole and fits

    def fact(self, name: str) -> Fact | None:
        return next((each for each in self.chosen if each.name == name), None)

    def key_of(self, part: str) -> str:
        """That of its record, or blank if it has none."""
        return self.parts.get(part, Written()).key

    def text_of(self, name: str) -> str:
        return fact.text if (fact := self.fact(name)) else ""


_STORED = TypeAdapter(Stored)
_NEEDS = dict.fromkeys(("villain", "objective", "contact"), ("title",)) | {"cover": ("agent",)}


def fact_about(role: str) -> str:
    """Whoever the mission is about is part of what is at stake. Anyone else is a fact."""
    return "matter" if role == "subject" else role


def rewritten(mission: Mission) -> tuple[str, ...]:
    """The mission's own fields that the GM has changed, which rerolls leave alone."""
    own = Stored.of(mission).parts[MISSION]
    return tuple(name for name in WRITTEN if not own.unchanged(name, getattr(mission, name)))
