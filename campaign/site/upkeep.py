"""Small chores that each web process does between requests."""

import logging
import time
from threading import Thread

from django.db import Error, connection

from campaign.people.seats import sightings
from campaign.reading.sign_outs import end_forgotten_streams
from campaign.storage import database

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 15
CHORES = (end_forgotten_streams, sightings.save, database.analyse_outgrown)


def start_upkeep() -> None:
    Thread(target=_keep_up, name="upkeep", daemon=True).start()


def _keep_up() -> None:
    while True:
        for chore in CHORES:
            try:
                chore()
            except Error as error:
                logger.warning("Upkeep (%s) will be tried again: %s", chore.__name__, error)
            finally:
                connection.close()
        time.sleep(PAUSE_SECONDS)
