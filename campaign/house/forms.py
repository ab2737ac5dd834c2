"""Forms built from the models that a game declares its house rules with."""

import re
from collections.abc import Callable, Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from django import forms
from django.http import QueryDict
from pydantic.fields import FieldInfo

from campaign import limits
from campaign.house.tables import HouseTable, stored
from campaign.log.values.texts import TextField
from campaign.web.amending import AmendingForm
from campaign.web.forms import Suggesting, Ticks
from rules.dice.faces import DASHES
from rules.house import Table
from rules.words import fold

Reader = Callable[[], Any]  # gives a value from the cleaned form, as the model takes it


class Names(TextField):
    """A list, however it is separated."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(long=True, widget=forms.Textarea(attrs={"rows": 2}), **kwargs)

    def clean(self, value: Any) -> Any:
        names = [" ".join(part.split()) for part in re.split(r"[,;\n\t]", super().clean(value))]
        if any(len(name) > limits.NAME for name in names):
            raise forms.ValidationError(f"A name has at most {limits.NAME} characters.")
        return [name for name in names if name]


class Lines(TextField):
    """A list of texts that may have commas in them."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(long=True, widget=forms.Textarea(attrs={"rows": 4}), **kwargs)

    def clean(self, value: Any) -> Any:
        return [line for line in super().clean(value).split("\n") if line.strip()]


class Ratings(Names):
    """A list of names, each with a number after it."""

    def clean(self, value: Any) -> Any:
        ratings: dict[str, int] = {}
        for part in super().clean(value):
            match = re.fullmatch(r"(.+?)[ :=]*([-+]?[0-9]{1,4})", part.translate(DASHES))
            if not match:
                raise forms.ValidationError(f"“{part}” needs a number after it.")
            name = part[: match.end(1)]  # with its own dashes
            if fold(name) in map(fold, ratings):
                raise forms.ValidationError(f"{name} is there twice.")
            ratings[name] = int(match[2])
        return ratings


class ListedName(forms.ChoiceField):
    """A name from another table. One that has left it stays a choice, so saving keeps it."""

    def __init__(
        self, label: str | None, names: list[str], blank: str, value: str, where: str
    ) -> None:
        self.spellings = {fold(name): name for name in names}
        value, choices = self.to_python(value), [("", blank), *((name, name) for name in names)]
        if value and value not in names:
            choices.append((value, f"{value} (not in {where})"))
        super().__init__(label=label, choices=choices, initial=value, required=False)
        self.error_messages["invalid_choice"] = f"“%(value)s” is not in {where}."

    def to_python(self, value: Any) -> str:
        return self.spellings.get(fold(value or ""), value or "")


class HouseForm(AmendingForm):
    read: Reader

    def __init__(self, data: QueryDict | None, table: HouseTable) -> None:
        super().__init__(data)
        self.house = table.house
        self.where = "the game" if table.defines else "the house rules"

    def _add_model(
        self, prefix: str, model: type[Table], row: Mapping[str, Any], *, optional: bool = False
    ) -> Reader:
        readers = {
            name: self._add(prefix + name, field, row.get(name, _default(field)), optional=optional)
            for name, field in model.model_fields.items()
            if field.title
        }
        return lambda: {name: v for name, read in readers.items() if (v := read()) is not None}

    def _add(self, name: str, field: FieldInfo, value: Any, *, optional: bool = False) -> Reader:
        kind = field.annotation
        if get_origin(kind) in (Union, UnionType):
            kind, optional = next(each for each in get_args(kind) if each is not NoneType), True
        if isinstance(kind, type) and issubclass(kind, Table):
            inner = self._add_model(f"{name}-", kind, value or {}, optional=optional)
            if not optional:
                return inner
            for key in self.fields:
                if key.startswith(f"{name}-"):
                    self.fields[key].label = f"{field.title}: {self.fields[key].label}"
            return lambda: filled if any((filled := inner()).values()) else None
        if get_origin(kind) is dict and (keys := _choices(get_args(kind)[0])):
            return self._add_numbers(name, field, keys, value or {})
        required = field.is_required() and not optional
        marks = field.json_schema_extra
        if isinstance(marks, dict) and "among" in marks:
            names = getattr(self.house, str(marks["among"]))
            self.fields[name] = ListedName(
                field.title, names, str(marks["blank"]), value, self.where
            )
        else:
            self.fields[name] = _form_field(field, kind, value, required=required)
        if isinstance(marks, dict) and "like" in marks:
            self.fields[name].widget = Suggesting(getattr(self.house, str(marks["like"])))
        return lambda: None if self.cleaned_data[name] == "" else self.cleaned_data[name]

    def _add_numbers(
        self, name: str, field: FieldInfo, keys: list[tuple[str, str]], value: Mapping[str, int]
    ) -> Reader:
        bounds = _bounds(FieldInfo.from_annotation(get_args(field.annotation)[1]))
        for key, label in keys:
            self.fields[f"{name}-{key}"] = forms.IntegerField(
                label=label, initial=value.get(key), required=field.is_required(), **bounds
            )
        return lambda: {
            key: number
            for key, _ in keys
            if (number := self.cleaned_data[f"{name}-{key}"]) is not None
        }


class TableForm(HouseForm):
    """For a switch, a number or a few numbers."""

    def __init__(self, data: QueryDict | None, table: HouseTable) -> None:
        super().__init__(data, table)
        self.read = self._add("value", table.field, stored(table.value))
        if not table.is_switch and "value" in self.fields:
            self.fields["value"].required = True


class RowForm(HouseForm):
    def __init__(self, data: QueryDict | None, table: HouseTable, row: Table | None) -> None:
        super().__init__(data, table)
        new = table.authoring.new_row(table.name) if table.authoring else {}
        self.read = self._add_model("", table.row_type, stored(row) or new)
        self.order_fields(["name"])


class GridForm(HouseForm):
    def __init__(self, data: QueryDict | None, table: HouseTable) -> None:
        super().__init__(data, table)
        self.names = [row.name for row in table.value]
        readers = [
            self._add_model(f"{place}-", table.row_type, row)
            for place, row in enumerate(stored(table.value))
        ]
        for place, name in enumerate(self.names):
            self.fields[f"{place}-name"].disabled = True
            for cell in self._cells(place):
                cell.field.widget.attrs["aria-label"] = f"{name}: {cell.label}"
                cell.field.help_text = ""
        self.read = lambda: [read() for read in readers]

    @property
    def rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(name, self._cells(place)) for place, name in enumerate(self.names)]

    def _cells(self, place: int) -> list[forms.BoundField]:
        return [f for f in self if f.name.startswith(f"{place}-") and not f.field.disabled]


def _form_field(field: FieldInfo, kind: Any, value: Any, *, required: bool) -> forms.Field:
    hint = field.description or ""
    common: dict[str, Any] = {"label": field.title, "help_text": hint, "initial": value}
    if kind is bool:
        return forms.BooleanField(required=False, **common)
    common["required"] = required
    if kind is int:
        return forms.IntegerField(**_bounds(field), **common)
    if kind is str:
        return TextField(**common)
    if isinstance(field.json_schema_extra, dict) and field.json_schema_extra.get("lines"):
        common["initial"] = "\n".join(value or ())
        return Lines(**common | {"help_text": f"One to a line. {hint}"})
    if choices := _choices(kind):
        return forms.ChoiceField(choices=[("", "—")] * (not value) + choices, **common)
    if get_origin(kind) is dict:
        common["initial"] = ", ".join(f"{name} {number}" for name, number in (value or {}).items())
        return Ratings(**common | {"help_text": f"Like “Stealth 3, Driving 2”. {hint}"})
    if choices := _choices(get_args(kind)[0]):
        return forms.MultipleChoiceField(choices=choices, widget=Ticks, **common)
    common["initial"] = ", ".join(value or ())
    return Names(**common | {"help_text": f"With commas between. {hint}"})


def _choices(kind: Any) -> list[tuple[str, str]]:
    if get_origin(kind) is Literal:
        values = get_args(kind)
    else:
        is_enum = isinstance(kind, type) and issubclass(kind, Enum)
        values = tuple(each.value for each in kind) if is_enum else ()
    return [(each, each[0].upper() + each[1:].replace("_", " ")) for each in values]


def _bounds(field: FieldInfo) -> dict[str, Any]:
    names = {"ge": "min_value", "le": "max_value"}
    return {
        ours: getattr(rule, theirs)
        for rule in field.metadata
        for theirs, ours in names.items()
        if hasattr(rule, theirs)
    }


def _default(field: FieldInfo) -> Any:
    return None if field.is_required() else stored(field.default)
