"""A projection is what a template gets of a record: frozen data, with no way back to a model."""

from dataclasses import make_dataclass
from functools import cache
from typing import Any


def project(type_name: str, values: dict[str, Any]) -> Any:
    """Each value becomes an attribute."""
    return _class_for(type_name, tuple(values))(**values)


@cache
def _class_for(type_name: str, fields: tuple[str, ...]) -> type:
    return make_dataclass(f"{type_name}_view", fields, frozen=True, slots=True)
