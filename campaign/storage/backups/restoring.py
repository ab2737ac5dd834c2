"""Putting a backup in the place of all that a server holds."""

import sqlite3
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.utils import timezone

from campaign.storage.backups import files, rows, schema, use
from campaign.storage.backups.automatic import folder
from campaign.storage.backups.taking import back_up, refuse_if_newer
from campaign.storage.database import analyse_all
from rules.refusal import Refusal

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def restore(backup: IO[bytes], *, replace: bool) -> Path | None:
    """Returns where the data that it replaced is kept, if there was any."""
    database = connections[DEFAULT_DB_ALIAS]
    with use.alone(), files.scratch_file(settings.DATA) as scratch:
        files.unpack(backup, scratch)
        kept = _keep_what_is_there(database, replace=replace)
        if database.vendor == "sqlite":
            database.close()
            for journal in _files_of(database)[1:]:
                journal.unlink(missing_ok=True)
            files.put_in_place(scratch, _files_of(database)[0])
        else:
            refuse_if_newer()
            schema.migrate(database)
            with files.opened(scratch) as copy:
                rows.replace_all(copy, database)
        analyse_all()
    return kept


def _keep_what_is_there(database: Database, *, replace: bool) -> Path | None:
    name = f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S}"
    try:
        if not schema.holds_data(database):
            return None
        if not replace:
            raise Refusal("This server has accounts or campaigns. To replace them, add --replace.")
        back_up(kept := folder() / f"{name}.backup")
    except DatabaseError as error:
        if getattr(error.__cause__, "sqlite_errorcode", None) not in DAMAGE:
            raise
        if not replace:
            raise Refusal("The database here is damaged. To replace it, add --replace.") from error
        (kept := folder() / f"{name}-damaged").mkdir()
        database.close()
        for path in filter(Path.exists, _files_of(database)):
            path.rename(kept / path.name)
    return kept


def _files_of(database: Database) -> list[Path]:
    return [Path(f"{database.settings_dict['NAME']}{end}") for end in ("", "-wal", "-shm")]
