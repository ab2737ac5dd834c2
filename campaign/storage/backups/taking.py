"""Taking a backup of one moment, without holding up play: when asked, or automatically."""

import shutil
import time
from datetime import date
from pathlib import Path
from typing import Any, TextIO

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from campaign.site.chores import repeat
from campaign.storage.backups import files, rows, schema
from campaign.storage.backups.errors import explained
from rules.refusal import Refusal

DAILIES = 7
LOOK_SECONDS = 600  # not a day, as a laptop's sleep does not count towards it
DAY_SECONDS = 24 * 60 * 60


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


def folder() -> Path:
    """For the backups that nobody has to ask for."""
    path = Path(settings.DATA, "backups")
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def before_migrating(plan: list[object], stdout: TextIO, **_: Any) -> None:
    """On `pre_migrate`, so that no command can change the tables without it."""
    with explained("The database was left as it is"):
        refuse_if_newer()
        if plan and schema.holds_data(connection):
            # Not by time: an upgrade that fails at every restart must not fill the disk.
            path = folder() / f"before-upgrade-{len(schema.applied(connection))}.backup"
            back_up(path)
            stdout.write(f"The data from before this upgrade is in {path}\n")


def start_daily_backups() -> None:
    repeat("Today’s backup", lambda: take_daily(timezone.now().date()), pause=LOOK_SECONDS)


def take_daily(today: date) -> None:
    path = folder() / f"daily-{today}.backup"
    # Backups of a database that has been emptied must not push out the good ones.
    if path.exists() or not schema.holds_data(connection):
        return
    for left in folder().glob(f"{files.UNFINISHED}*"):  # by a process that was killed
        if left.stat().st_mtime < time.time() - DAY_SECONDS:
            shutil.rmtree(left)
    earlier = sorted(folder().glob("daily-????-??-??.backup"), reverse=True)
    back_up(path)
    for old in earlier[DAILIES - 1 :]:
        old.unlink()
