from django.db import models

from campaign.models.records import Record
from campaign.models.seats import Seat


class Picture(Record):
    """Stored in the database, for backups. It is served through the record that shows it."""

    type_name = "picture"
    subject = ""
    always_secret = True

    webp = models.BinaryField()

    def undoable_at(self, path: str, seat: Seat) -> bool:
        return True  # whatever shows it has the say
