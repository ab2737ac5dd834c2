"""What is true of a mission, in the form in which it is stored and locked."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field, ValidationError

from missions.writer.dealer import misfit
from missions.writer.people import Person
from missions.writer.shapes import STAGES
from rules.house import Table

SUSPECTS = ("suspect_1", "suspect_2", "suspect_3")
WITNESSES = {stage: f"{stage}_witness" for stage in STAGES}
PEOPLE = ("villain", "contact", "runner", *SUSPECTS, *WITNESSES.values())
SCENES = ("opening", *STAGES, "middle", "site", "finale")


class Place(Table):
    city: str
    kind: str
    site: str = ""
    haven: str
    station: str  # where the drop is


class Matter(Table):
    """Whom or what the mission is about."""

    mission_type: str
    role: str = ""
    subject: Person | None = None
    stake: str = ""


class History(Table):
    """The one thing from the campaign's past that this mission takes up, if any."""

    title: str = ""  # of the earlier mission
    villain: Person | None = None  # who escaped from it
    objective: str = ""  # that it left undone
    contact: Person | None = None  # who helped in it
    thread: str = ""
    hunter: str = ""
    cover: str = ""
    agent: str = ""  # whose cover
    secret: bool = False

    @property
    def sort(self) -> str:
        sorts = ("villain", "objective", "contact", "thread", "hunter", "cover")
        return next((each for each in sorts if getattr(self, each)), "")


class Facts(Table):
    """Rows of the word lists are held by key. What is empty is absent, or yet to be chosen."""

    title: str = Field("", title="Operation")
    mission_type: str = Field("", title="Mission type")
    risk: int = Field(0, title="Risk", ge=0)
    organisation: str = Field("", title="Organisation")
    plot: str = Field("", title="Plot")
    motive: str = Field("", title="Motive")
    weakness: str = Field("", title="Weakness")
    history: History | None = Field(None, title="From the past")
    place: Place | None = Field(None, title="Place")
    terrain: str = Field("", title="Terrain")
    matter: Matter | None = Field(None, title="At stake")
    objective: str = Field("", title="Objective")
    deadline: str = Field("", title="Deadline")
    constraint: str = Field("", title="Constraint")
    favour: str = Field("", title="Contact’s help")
    drop: str = Field("", title="Drop point")
    wording: dict[str, str] = Field({}, title="Wording")
    truth: str = Field(
        "", title="The truth"
    )  # a row's key, or the name of the guilty suspect's fact
    setback: str = Field("", title="Setback")
    obstacles: tuple[str, ...] = Field((), title="Obstacles")
    stages: tuple[str, ...] = Field((), title="Length")
    clues: dict[str, tuple[str, ...]] = Field({}, title="Clues")  # by what they are traces of
    handout: str = Field("", title="Handout")
    plan: int = Field(0, title="Floor plan")

    villain: Person | None = Field(None, title="Villain")
    contact: Person | None = Field(None, title="Contact")
    runner: Person | None = Field(None, title="Villain’s runner")
    suspect_1: Person | None = Field(None, title="First suspect")
    suspect_2: Person | None = Field(None, title="Second suspect")
    suspect_3: Person | None = Field(None, title="Third suspect")
    means_witness: Person | None = Field(None, title="Witness to the preparations")
    meeting_witness: Person | None = Field(None, title="Witness to the meeting")
    slip_witness: Person | None = Field(None, title="Witness to the slip")

    opening: str = Field("", title="Opening")
    means: str = Field("", title="The preparations")
    meeting: str = Field("", title="The meeting")
    slip: str = Field("", title="The slip")
    middle: str = Field("", title="Set piece")
    site: str = Field("", title="Main site")
    finale: str = Field("", title="Finale")

    def values(self) -> dict[str, Any]:
        """As plain JSON."""
        return {name: each for name, each in self.model_dump(mode="json").items() if each}

    @property
    def people(self) -> dict[str, Person]:
        """By their part, the chief ones first."""
        found = {name: getattr(self, name) for name in PEOPLE[:3]}
        found["subject"] = self.matter and self.matter.subject
        found |= {name: getattr(self, name) for name in PEOPLE[3:]}
        return {name: person for name, person in found.items() if person}


LABELS = {name: str(field.title) for name, field in Facts.model_fields.items()}
# No word of the players' briefing depends on these.
SECRET = (
    *("risk", "truth", "setback", "obstacles", "stages", "clues", "handout", "plan", "runner"),
    *WITNESSES.values(),
    *SCENES,
)


def read_locked(values: Mapping[str, Any]) -> Facts:
    try:
        return Facts.model_validate(values)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise misfit(LABELS.get(name, name)) from error


def read_leniently(values: Mapping[str, Any]) -> Facts:
    """An old fact that cannot be read is no reason to refuse a new mission."""
    try:
        return Facts.model_validate(values)
    except ValidationError as error:
        unread = {each["loc"][0] for each in error.errors()}
        return Facts.model_validate({k: v for k, v in values.items() if k not in unread})
