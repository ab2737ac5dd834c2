"""What is true of a mission, in the form in which it is stored and locked."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field, ValidationError

from missions.writer.dealer import misfit
from missions.writer.people import Person
from rules.house import Table


class Place(Table):
    city: str
    kind: str
    haven: str
    station: str  # where the drop is


class Matter(Table):
    """Whom or what the mission is about."""

    mission_type: str
    role: str = ""
    subject: Person | None = None
    stake: str = ""


class History(Table):
    """The earlier mission that this one takes up, if any."""

    title: str = ""
    villain: Person | None = None  # who escaped from it
    objective: str = ""  # that it left undone


class Facts(Table):
    """Rows of the word lists are held by key. What is empty has yet to be chosen."""

    title: str = Field("", title="Operation")
    mission_type: str = Field("", title="Mission type")
    risk: int = Field(0, title="Risk", ge=0, le=10)
    organisation: str = Field("", title="Organisation")
    plot: str = Field("", title="Plot")
    villain: Person | None = Field(None, title="Villain")
    motive: str = Field("", title="Motive")
    weakness: str = Field("", title="Weakness")
    history: History | None = Field(None, title="From the past")
    place: Place | None = Field(None, title="Place")
    terrain: str = Field("", title="Terrain")
    matter: Matter | None = Field(None, title="At stake")
    objective: str = Field("", title="Objective")
    deadline: str = Field("", title="Deadline")
    constraint: str = Field("", title="Constraint")
    contact: Person | None = Field(None, title="Contact")
    favour: str = Field("", title="Contact’s help")
    drop: str = Field("", title="Drop point")
    wording: dict[str, str] = Field({}, title="Wording")
    truth: str = Field("", title="The truth")
    setback: str = Field("", title="Setback")
    obstacles: tuple[str, ...] = Field((), title="Obstacles")


LABELS = {name: str(field.title) for name, field in Facts.model_fields.items()}
SECRET = ("risk", "truth", "setback", "obstacles")
# What has to be chosen again when a fact is rerolled on its own.
_FOLLOWERS = {
    "mission_type": ("matter", "objective", "setback", "place", "terrain", "contact"),
    "place": ("terrain", "contact"),
}


def read_kept(kept: Mapping[str, Any]) -> tuple[Facts, Facts]:
    """The facts that must hold, and those to keep only if they still agree."""
    missing = LABELS.keys() - kept.keys()
    loose = _FOLLOWERS.get(missing.pop(), ()) if len(missing) == 1 else ()
    try:
        return (
            Facts.model_validate({name: kept[name] for name in kept if name not in loose}),
            Facts.model_validate({name: kept[name] for name in loose}),
        )
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise misfit(LABELS.get(name, name)) from error


def read_past(facts: Mapping[str, Any]) -> Facts:
    """An old mission that cannot be read is no reason to refuse a new one."""
    try:
        return Facts.model_validate(facts)
    except ValidationError:
        return Facts()
