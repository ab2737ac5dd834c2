"""Queries that nearly every request makes, compiled once.

Building a query's SQL takes the ORM about five times as long as running it. This leans on
undocumented parts of Django, so tests/campaign/test_prepared.py pins it.
"""

from collections.abc import Callable, Hashable, Iterator
from copy import copy
from functools import lru_cache
from itertools import count
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, Expression, Model, QuerySet, TextField

T = TypeVar("T")


class _Slot(Expression):
    """Stands for the value at one place among the arguments."""

    def __init__(self, place: int, sort: type) -> None:
        super().__init__(TextField() if sort is str else BigIntegerField())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def prepared(build: Callable[..., QuerySet[Any, T]]) -> Callable[..., list[T]]:
    """`build` gets stand-ins for numbers and strings, alone or in lists, and may only filter by
    them. It gets a bool or a model class as it is, and so can choose by one."""

    @lru_cache(maxsize=200)
    def compiled(names: tuple[str, ...], shapes: tuple[Any, ...]) -> tuple[Any, ...]:
        places = count()
        slots = (_stand_in(each, places) for each in shapes)
        queryset = build(**dict(zip(names, slots, strict=True)))
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        vars(compiler)["get_converters"] = lambda columns: converters
        return queryset, compiler, sql, params

    def run(**arguments: Any) -> list[T]:
        if [] in arguments.values():
            return []
        values: list[int | str] = []
        shapes = tuple(_shape(each, values) for each in arguments.values())
        queryset, compiler, sql, params = compiled(tuple(arguments), shapes)
        filled = [values[each.place] if isinstance(each, _Slot) else each for each in params]
        queryset, compiler = queryset.all(), copy(compiler)
        compiler.connection, compiler.as_sql = connections[DEFAULT_DB_ALIAS], lambda: (sql, filled)
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset)

    return run


def _shape(argument: Any, values: list[int | str]) -> Hashable:
    """What the SQL rests on. The rest goes into `values`."""
    if isinstance(argument, list):
        return tuple(_shape(each, values) for each in argument)
    if isinstance(argument, bool | type):
        return argument
    values.append(argument)
    return str if isinstance(argument, str) else int


def _stand_in(shape: Any, places: Iterator[int]) -> Any:
    if isinstance(shape, tuple):
        return [_stand_in(each, places) for each in shape]
    return _Slot(next(places), shape) if shape in (int, str) else shape


@prepared
def rows(model: type[Model], **filters: Any) -> QuerySet[Any]:
    return model._default_manager.filter(**filters)
