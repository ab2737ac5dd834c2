"""Small chores that each web process does between requests."""

from campaign.people.seats import sightings
from campaign.reading.sign_outs import end_forgotten_streams
from campaign.site.chores import repeat
from campaign.storage import database

PAUSE_SECONDS = 15
CHORES = (end_forgotten_streams, sightings.save, database.analyse_outgrown)


def start_upkeep() -> None:
    repeat("Upkeep", *CHORES, pause=PAUSE_SECONDS)
