"""A backup is an SQLite database, whichever kind it was taken from.

So it carries its own list of migrations, and any later release can bring it forward.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.db import DatabaseError, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.utils import ConnectionHandler

from campaign.storage.backups import schema
from rules.refusal import Refusal

ALIAS = "backup"
UNFINISHED = ".unfinished-"

# Places in the header, from https://www.sqlite.org/fileformat.html
HEADER, MAGIC = 100, b"SQLite format 3\0"
PAGE_SIZE, PAGES, APPLICATION = slice(16, 18), slice(28, 32), slice(68, 72)
MARK = b"BkCh"


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """Empty and private. It goes when the block ends, unless it was put in place."""
    with TemporaryDirectory(prefix=UNFINISHED, dir=folder) as scratch:
        path = Path(scratch, "database")
        path.touch(mode=0o600)
        yield path


def put_in_place(scratch: Path, path: Path) -> None:
    with scratch.open("r+b") as file:
        os.fsync(file.fileno())
    scratch.replace(path)


@contextmanager
def opened(path: Path) -> Iterator[Database]:
    options = {"init_command": "PRAGMA synchronous=OFF"}  # put_in_place syncs it, once
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    with closing(ConnectionHandler({"default": {}, ALIAS: sqlite})[ALIAS]) as database:
        connections[ALIAS] = database
        try:
            yield database
        finally:
            del connections[ALIAS]


def mark(database: Database, *, as_backup: bool) -> None:
    with database.cursor() as cursor:
        cursor.execute(f"PRAGMA application_id = {int.from_bytes(MARK) if as_backup else 0}")


def is_backup(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(HEADER)[APPLICATION] == MARK


def unpack(backup: IO[bytes], scratch: Path) -> None:
    """Make of a backup a sound database with this release's tables, or say why not."""
    header = backup.read(HEADER)
    _check_header(header)
    with scratch.open("wb") as copy:
        copy.write(header)
        shutil.copyfileobj(backup, copy)
    size = scratch.stat().st_size
    whole = int.from_bytes(header[PAGE_SIZE]) * int.from_bytes(header[PAGES])
    if size < whole:
        raise Refusal(f"The backup is cut short: it has {size:,} of its {whole:,} bytes.")
    with opened(scratch) as database:
        _check_contents(database)
        schema.migrate(database)
        mark(database, as_backup=False)


def _check_header(header: bytes) -> None:
    if not header:
        raise Refusal("The file is empty.")
    if not MAGIC.startswith(header[: len(MAGIC)]):
        raise Refusal("The file is not a backup. For a campaign’s archive, use `import`.")
    if len(header) < HEADER:
        raise Refusal(f"The backup is cut short: it has only {len(header)} bytes.")
    if header[APPLICATION] != MARK:
        raise Refusal("The file is an SQLite database, but `backchannel backup` did not make it.")


def _check_contents(database: Database) -> None:
    try:
        with database.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check(1)")
            (verdict,) = cursor.fetchone()
        if verdict != "ok":
            raise DatabaseError(verdict.splitlines()[-1])
        database.check_constraints()
    except DatabaseError as error:
        raise Refusal(f"The backup is damaged: {str(error).rstrip('.')}.") from error
    if schema.is_newer(database):
        raise Refusal("The backup is from a newer release of Backchannel. Upgrade this one first.")
