"""Looking into a backup or an SQLite database, with none of the product's code."""

import json
import sqlite3
from contextlib import closing

PICTURE = """
from campaign.models import Campaign, Picture
Picture.objects.create(campaign=Campaign.objects.first(), webp=bytes(range(256)))
"""


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def contents(path):
    """Every row, by table and column. JSON is parsed, as Postgres puts its keys in order."""
    tables = {name for (name,) in execute(path, "SELECT tbl_name FROM sqlite_master")}
    tables -= {"django_migrations", "sqlite_sequence", "sqlite_stat1", "sqlite_stat4"}
    return {name: _rows(path, name) for name in tables}


def _rows(path, table):
    columns = sorted(each[1] for each in execute(path, f"PRAGMA table_info({table})"))
    names = ", ".join(f'"{each}"' for each in columns)
    rows = execute(path, f"SELECT {names} FROM {table} ORDER BY rowid")
    return [dict(zip(columns, map(_parsed, row), strict=True)) for row in rows]


def _parsed(value):
    try:
        return json.loads(value) if isinstance(value, str) else value
    except ValueError:
        return value
