"""What an archive holds of each model. Being a record is enough to be in it."""

from base64 import b64decode
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from graphlib import TopologicalSorter
from typing import Annotated, Any, Literal

from django.db import models
from pydantic import AfterValidator, Field, TypeAdapter, ValidationInfo
from pydantic_core import to_json
from typing_extensions import TypedDict

from campaign.models import Campaign, Change, Seat
from campaign.models.passages import Revealable
from campaign.models.records import RECORD_TYPES
from campaign.storage.archives.values import Audience, Key, Stamp, key_of, known, storable
from campaign.texts.pictures.drawings import check_drawing, is_drawing
from campaign.texts.pictures.images import check_stored
from rules.counting import Count

MOST = 10**9  # leaves room to count on in a column of 32 bits


@dataclass(frozen=True, eq=False)
class Layout:
    model: Any
    name: str  # in the file
    left_out: tuple[str, ...] = ()
    # A pydantic type for each field that may hold less than its column could.
    shapes: dict[str, Any] = field(default_factory=dict)
    # Called once all rows are in. It refuses what only the whole can show to be wrong.
    finish: Callable[[Campaign], None] | None = None

    def __post_init__(self) -> None:
        if issubclass(self.model, Revealable):
            self.shapes["cleared"] = Cleared

    @property
    def columns(self) -> "list[models.Field[Any, Any]]":
        skipped = ("id", "campaign", *self.left_out)
        return [each for each in self.model._meta.fields if each.name not in skipped]

    @cached_property
    def types(self) -> dict[str, Any]:
        """The pydantic type of each column."""
        types = {}
        for column in self.columns:
            held = _held_by(column)
            if column.name in self.shapes:
                held = Annotated[held, _fitting(self.shapes[column.name])]
            types[column.name] = held | None if column.null else held
        return types


SEAT = Layout(Seat, "seat", left_out=("user",))
# Changes lie within their entry.
CHANGE = Layout(Change, "change", left_out=("entry",), shapes={"meant": Count})

_described: dict[type[models.Model], Layout] = {}


def describe(model: Any, name: str = "", **details: Any) -> None:
    """Say more of a record type or, with a name, add a model that is no record."""
    _described[model] = Layout(model, name or model.type_name, **details)


@cache
def layouts() -> list[Layout]:
    """Each after those that it refers to. Made once, as validators are cached by layout."""
    every: dict[Any, Layout] = {model: Layout(model, name) for name, model in RECORD_TYPES.items()}
    every |= _described
    needs = {
        model: [each.related_model for each in layout.columns if each.related_model in every]
        for model, layout in every.items()
    }
    return [every[model] for model in TopologicalSorter(needs).static_order()]


def row_type(layout: Layout, only: Iterable[str] = (), **more: Any) -> Any:
    """Every field is required: the default for a missing audience would give away a secret."""
    fields = {name: each for name, each in layout.types.items() if not only or name in only}
    return TypedDict(layout.name, fields | more)  # type: ignore[operator]


def _held_by(column: "models.Field[Any, Any]") -> Any:
    related: Any = column.related_model
    if related:
        return key_of(SEAT.name if related is Seat else related.type_name)
    if column.choices:
        return Literal[(*(value for value, _ in column.flatchoices), *[""] * column.blank)]
    match column:
        case models.CharField(name="key"):
            return Key
        case models.TextField() if column.name.endswith("audience"):
            return Audience
        case models.CharField() | models.TextField():
            return Annotated[str, Field(max_length=column.max_length), AfterValidator(storable)]
        case models.BooleanField():
            return bool
        case models.BigIntegerField():
            return Stamp
        case models.PositiveIntegerField():
            return Annotated[int, Field(ge=0, le=MOST)]
        case models.IntegerField():
            return Annotated[int, Field(ge=-MOST, le=MOST)]
        case models.FloatField():
            return Annotated[float, Field(ge=-MOST, le=MOST, allow_inf_nan=False)]
        case models.JSONField():
            return Annotated[Any, AfterValidator(storable)]
        case models.BinaryField():
            return Annotated[str, AfterValidator(_picture)]
    raise TypeError(f"An archive cannot yet hold a column like {column}.")


def _fitting(shape: Any) -> AfterValidator:
    """Checks a value and keeps it as it is, so that exporting it again gives the same."""
    adapter = TypeAdapter(shape)

    def check(value: Any, info: ValidationInfo) -> Any:
        context, text = known(info), to_json(value)
        if (adapter, text) not in context.passed:
            # As JSON, where strictness still lets an array be a tuple and a string an enum.
            adapter.validate_json(text, strict=True, extra="forbid", context=context)
            context.passed.add((adapter, text))
        return value

    return AfterValidator(check)


def _picture(text: str) -> bytes:
    content = b64decode(text, validate=True)
    if not is_drawing(content):
        return check_stored(content)
    try:
        check_drawing(content)
    except ValueError as error:
        raise ValueError(f"it is not an SVG that Backchannel drew, as {error}") from None
    return content


def _webp(text: str) -> bytes:
    return check_stored(b64decode(text, validate=True))


Cleared = dict[Annotated[str, Field(pattern="^[0-9a-f]{16}$")], dict[Audience, Literal[True]]]
Webp = Annotated[str, AfterValidator(_webp)]
