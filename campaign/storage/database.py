"""Keeping queries quick on a database that no host has tuned."""

from collections.abc import Iterable
from typing import Any
from weakref import WeakSet

from django.apps import apps
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database

FEW_ROWS = 50  # any plan is quick for so few

_without_jit: WeakSet[object] = WeakSet()


def turn_off_jit(connection: Database, **_: Any) -> None:
    """On `connection_created`. Compiling takes half a second, and our queries a millisecond.

    Not a start-up option, which would replace the host's own and which poolers refuse. The signal
    comes at each loan from the pool, but the setting lasts as long as the connection.
    """
    if connection.vendor == "postgresql" and connection.connection not in _without_jit:
        with connection.wrap_database_errors:
            connection.connection.execute("SET jit = off")
        _without_jit.add(connection.connection)


def analyse_all() -> None:
    """Give the query planner fresh statistics, after rows have arrived in bulk."""
    _analyse(_tables())


def analyse_outgrown() -> None:
    """Analyse the tables that the database would not, or not soon enough."""
    outgrown = _outgrown_in_sqlite if connection.vendor == "sqlite" else _outgrown_in_postgres
    if tables := outgrown():
        _analyse(tables)


def _analyse(tables: Iterable[str]) -> None:
    with connection.cursor() as cursor:
        for table in tables:  # one at a time, so that SQLite lets writes in between
            cursor.execute(f"ANALYZE {connection.ops.quote_name(table)}")
        if connection.vendor == "sqlite":
            # Its other open connections read statistics again only when the schema has changed.
            cursor.execute("CREATE VIEW IF NOT EXISTS just_analysed AS SELECT 1")
            cursor.execute("DROP VIEW IF EXISTS just_analysed")


def _outgrown_in_postgres() -> list[str]:
    """Tables that have doubled. Autovacuum passes over small ones, and comes only each minute.

    Only committed rows count. Analysing in the middle of an import finds many pages and no rows.
    """
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT relname FROM pg_class WHERE relname = ANY(%s) AND pg_table_is_visible(oid)"
            " AND pg_stat_get_live_tuples(oid) > 2 * greatest(reltuples, 0)",
            [_tables()],
        )
        return [table for (table,) in cursor.fetchall()]


def _outgrown_in_sqlite() -> list[str]:
    """Tables that have doubled. `PRAGMA optimize` cannot be relied on before SQLite 3.46."""
    with connection.cursor() as cursor:
        analysed = {}
        if cursor.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_stat1'").fetchone():
            # A row's statistics begin with its count of rows.
            cursor.execute("SELECT tbl, max(CAST(stat AS INTEGER)) FROM sqlite_stat1 GROUP BY tbl")
            analysed = dict(cursor.fetchall())
    return [
        model._meta.db_table
        for model in apps.get_models()
        if model._base_manager.count() > max(2 * analysed.get(model._meta.db_table, 0), FEW_ROWS)
    ]


def _tables() -> list[str]:
    return [model._meta.db_table for model in apps.get_models()]
