"""What an archive holds of each model. Being a record is enough to be in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from typing import Any

from django.db import models

from campaign.models import Campaign, Change, Seat
from campaign.models.records import RECORD_TYPES
from rules.counting import Count


@dataclass(frozen=True, eq=False)
class Layout:
    model: Any
    name: str  # in the file
    left_out: tuple[str, ...] = ()
    # A pydantic type for each field that may hold less than its column could.
    shapes: Mapping[str, Any] = field(default_factory=dict)
    # Called once all rows are in. It refuses what only the whole can show to be wrong.
    finish: Callable[[Campaign], None] | None = None

    @property
    def columns(self) -> "list[models.Field[Any, Any]]":
        skipped = ("id", "campaign", *self.left_out)
        return [each for each in self.model._meta.fields if each.name not in skipped]


SEAT = Layout(Seat, "seat", left_out=("user",))
# Changes lie within their entry.
CHANGE = Layout(Change, "change", left_out=("entry",), shapes={"meant": Count})

_described: dict[type[models.Model], Layout] = {}


def describe(model: Any, name: str = "", **details: Any) -> None:
    """Say more of a record type or, with a name, add a model that is no record."""
    _described[model] = Layout(model, name or model.type_name, **details)


def layouts() -> list[Layout]:
    """Each after those that it refers to."""
    every: dict[Any, Layout] = {model: Layout(model, name) for name, model in RECORD_TYPES.items()}
    every |= _described
    needs = {
        model: [each.related_model for each in layout.columns if each.related_model in every]
        for model, layout in every.items()
    }
    return [every[model] for model in TopologicalSorter(needs).static_order()]


def name_of(model: Any) -> str:
    return SEAT.name if model is Seat else str(model.type_name)
