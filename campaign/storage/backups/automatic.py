"""The backups that nobody has to ask for, in the data folder."""

import shutil
import time
from datetime import date
from pathlib import Path
from typing import Any, TextIO

from django.conf import settings
from django.db import connection
from django.utils import timezone

from campaign.site.chores import repeat
from campaign.storage.backups import files, schema
from campaign.storage.backups.errors import explained
from campaign.storage.backups.taking import back_up, refuse_if_newer

DAILIES = 7
LOOK_SECONDS = 600  # not a day, as a laptop's sleep does not count towards it
DAY_SECONDS = 24 * 60 * 60


def folder() -> Path:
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
