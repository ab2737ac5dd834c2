"""The pydantic type of a row, made from its model's columns."""

from base64 import b64decode
from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, Literal

from django.db import models
from pydantic import AfterValidator, Field, TypeAdapter, ValidationInfo
from pydantic_core import to_json
from typing_extensions import TypedDict

from campaign.storage.archives.layouts import Layout, name_of
from campaign.storage.archives.values import Audience, Key, Stamp, key_of, known, storable
from campaign.texts.pictures.forms import check_stored

MOST = 10**9  # leaves room to count on in a column of 32 bits


def row_type(layout: Layout, only: Iterable[str] = (), **more: Any) -> Any:
    """Every field is required: the default for a missing audience would give away a secret."""
    fields = {name: each for name, each in types_of(layout).items() if not only or name in only}
    return TypedDict(layout.name, fields | more)  # type: ignore[operator]


@cache
def types_of(layout: Layout) -> dict[str, Any]:
    types = {}
    for column in layout.columns:
        held = _held_by(column)
        if column.name in layout.shapes:
            held = Annotated[held, _fitting(layout.shapes[column.name])]
        types[column.name] = held | None if column.null else held
    return types


def _held_by(column: "models.Field[Any, Any]") -> Any:
    if column.related_model:
        return key_of(name_of(column.related_model))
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
            return Webp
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
    return check_stored(b64decode(text, validate=True))


Webp = Annotated[str, AfterValidator(_picture)]
