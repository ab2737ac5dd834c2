"""Stopping a process whose database a newer release has changed."""

import logging
import signal

from django.db import connection

from campaign.site.chores import repeat
from campaign.storage.backups import schema

logger = logging.getLogger(__name__)

LOOK_SECONDS = 3


def stop_when_upgraded(known: schema.Migrations) -> None:
    """`schema.is_newer` would not do: it reads the migration files, which `git pull` changes."""

    def look() -> None:
        if set(schema.applied(connection)) - set(known):
            logger.error("The database has been upgraded. Start this process again.")
            signal.raise_signal(signal.SIGTERM)  # on which requests and jobs are finished first

    repeat("Looking for an upgrade", look, pause=LOOK_SECONDS)
