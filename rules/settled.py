"""Keeping what has been worked out from a sheet, for a forecast that reads it a million times."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

T = TypeVar("T")


class Settled(dict[str, Any]):
    """Stored values that nobody will change, and that are read under one set of house rules."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        super().__init__(values)
        self.known: dict[Hashable, Any] = {}


def once(values: Mapping[str, Any] | None, key: Hashable, work: Callable[..., T], *args: Any) -> T:
    """`work(*args)`, kept if the values are settled. A campaign's are not: it edits in place."""
    if type(values) is not Settled:
        return work(*args)
    try:
        found: T = values.known[key]
    except KeyError:
        found = values.known[key] = work(*args)
    return found
