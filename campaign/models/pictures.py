from typing import ClassVar, Self

from django.db import models

from campaign.models.records import Record, Records
from campaign.models.seats import Seat

IMAGES = ("webp", "medium", "small")


class Pictures(Records["Picture"]):
    def get_queryset(self) -> models.QuerySet["Picture"]:
        """An image can be megabytes, so it is loaded only when it is asked for."""
        return super().get_queryset().defer(*IMAGES)


class Picture(Record):
    """Stored in the database, for backups. It is served through whatever shows it.

    It never changes and is never removed, so several records can share one.
    """

    type_name = "picture"
    subject = ""
    always_secret = True

    webp = models.BinaryField()  # or the SVG of a drawing, which its first byte tells
    width = models.PositiveIntegerField(default=1)
    height = models.PositiveIntegerField(default=1)
    digest = models.CharField(max_length=64, blank=True)  # of the file that it was made from
    page = models.PositiveIntegerField(default=0)  # from 1, if that file had several
    # Smaller copies. Archives leave them out, so an empty one is made when it is first wanted.
    medium = models.BinaryField(default=b"")
    small = models.BinaryField(default=b"")

    objects: ClassVar[Records[Self]] = Pictures()  # type: ignore[assignment]

    class Meta(Record.Meta):
        base_manager_name = "objects"

    def undoable_at(self, path: str, seat: Seat) -> bool:
        return True  # whatever shows it has the say
