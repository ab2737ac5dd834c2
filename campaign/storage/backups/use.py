"""Keeping a restore and a running server apart.

A server knows streams, jobs and remembered pages by primary key. After a restore a key may be
someone else's, and a player's open stream could be sent a GM's secrets.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from django.conf import settings
from django.db import connection

from campaign.storage.backups.errors import explained
from rules.refusal import Refusal


@contextmanager
def serving() -> Iterator[None]:
    """For as long as a web process or a worker runs."""
    if connection.vendor != "sqlite":  # its pool keeps a connection open, which is sign enough
        yield
        return
    with ExitStack() as held:
        with explained("Cannot start"):
            advice = "A backup is being restored. Wait for it."
            held.enter_context(_locked("BEGIN; SELECT * FROM sqlite_master", advice))
        yield


@contextmanager
def alone() -> Iterator[None]:
    """Enter this before the first query."""
    advice = "Backchannel is running on this database. Stop it, and any workers, then restore."
    if connection.vendor == "sqlite":
        with _locked("BEGIN EXCLUSIVE", advice):
            yield
        return
    connection.settings_dict["OPTIONS"]["pool"] = False  # or its own spares would count as others
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
            " AND usename = session_user AND backend_type = 'client backend'"
            " AND pid <> pg_backend_pid()"
        )
        if cursor.fetchone():
            raise Refusal(advice)
    yield


@contextmanager
def _locked(statements: str, advice: str) -> Iterator[None]:
    """An empty database, as SQLite's locks work on every system and end with their process."""
    with closing(sqlite3.connect(settings.DATA / "lock", timeout=1)) as lock:
        try:
            lock.executescript(statements)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise Refusal(advice) from error
        yield
