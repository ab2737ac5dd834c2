"""One field of a game's house rules, as the GM's pages handle it."""

from dataclasses import dataclass
from typing import Any, get_args, get_origin

from pydantic import TypeAdapter
from pydantic.fields import FieldInfo

from campaign.models.records import join_path
from rules.game import Game
from rules.house import BORROWED, House, Named, Table, Withdrawable

_ANY = TypeAdapter(Any)


@dataclass(frozen=True)
class HouseTable:
    """A switch, a number, a few numbers, a grid of fixed rows, or a listing of named ones."""

    name: str
    field: FieldInfo
    value: Any
    default: Any
    in_use: bool  # a campaign shows no box for a rule that it plays without
    house: House  # all the tables, for a row that chooses among another one's

    @property
    def title(self) -> str:
        return self.field.title or self.name

    @property
    def changed(self) -> bool:
        return bool(
            self.rows != list(self.default) if self.is_listing else self.value != self.default
        )

    @property
    def is_switch(self) -> bool:
        return self.field.annotation is bool

    @property
    def is_grid(self) -> bool:
        return self._marked("grid")

    @property
    def is_listing(self) -> bool:
        return get_origin(self.field.annotation) is tuple and not self.is_grid

    @property
    def secret(self) -> bool:
        return self._marked("secret")

    @property
    def shared(self) -> bool:
        return self.name in House.model_fields

    @property
    def path(self) -> str:
        return join_path("secret_tables" if self.secret else "tables", self.name)

    @property
    def row_type(self) -> type[Table]:
        row_type: type[Table] = get_args(self.field.annotation)[0]
        return row_type

    @property
    def rows(self) -> list[Named]:
        return [row for row in self.value if not (isinstance(row, Withdrawable) and row.withdrawn)]

    @property
    def summary(self) -> str:
        if isinstance(self.value, tuple):
            return ", ".join(row.name for row in self.rows) or "None yet"
        return describe(self.value) if isinstance(self.value, Table) else str(self.value)

    def _marked(self, mark: str) -> bool:
        marks = self.field.json_schema_extra
        return isinstance(marks, dict) and bool(marks.get(mark))


def tables_of(game: Game[Any]) -> dict[str, HouseTable]:
    house, default = game.house, game.default_house
    return {
        name: HouseTable(
            name, field, getattr(house, name), getattr(default, name), house.uses(name), house
        )
        for name, field in type(house).model_fields.items()
        if game.has_combat or name not in BORROWED
    }


def stored(value: Any) -> Any:
    return _ANY.dump_python(value, mode="json")


def describe(row: Table) -> str:
    """A row's filled-in fields, as one line."""
    told = (
        field.title if value is True else f"{field.title}: {_shown(value)}"
        for name, field in type(row).model_fields.items()
        if field.title and name != "name" and (value := getattr(row, name)) not in _NOTHING
    )
    return " · ".join(told)


_NOTHING: tuple[Any, ...] = (None, "", (), {})


def _shown(value: Any) -> str:
    if isinstance(value, Table):
        return describe(value)
    if isinstance(value, dict):
        return ", ".join(f"{name} {number}" for name, number in value.items())
    if isinstance(value, bool):
        return "no"
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
