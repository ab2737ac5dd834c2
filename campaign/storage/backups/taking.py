"""Taking a backup of one moment, without holding up play."""

from pathlib import Path

from django.db import connection, transaction

from campaign.storage.backups import files, rows, schema
from rules.refusal import Refusal


def back_up(path: Path) -> None:
    """The path holds either what it held before or the whole backup."""
    if path.is_dir():
        raise Refusal(f"{path} is a folder. Name a file, such as {path / 'spies.backup'}.")
    if path.exists() and not (path.is_file() and files.is_backup(path)):
        raise Refusal(f"{path} exists and is not a backup, so it will not be replaced.")
    with files.scratch_file(path.parent) as scratch:
        (_from_sqlite if connection.vendor == "sqlite" else _from_postgres)(scratch)
        with files.opened(scratch) as copy:
            files.mark(copy, as_backup=True)
        files.put_in_place(scratch, path)


def refuse_if_newer() -> None:
    if schema.is_newer(connection):
        raise Refusal("A newer release of Backchannel has used this database. Upgrade this one.")


def _from_sqlite(scratch: Path) -> None:
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(scratch)])


def _from_postgres(scratch: Path) -> None:
    with transaction.atomic(), connection.cursor() as cursor, files.opened(scratch) as copy:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        refuse_if_newer()
        schema.migrate(copy, to=schema.applied(connection))
        rows.replace_all(connection, copy)
