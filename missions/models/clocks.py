from django.db import models

from campaign import limits
from campaign.models import Record
from missions.models.missions import Mission


class Clock(Record):
    """Something that draws near in steps. Without a mission, it is the campaign's."""

    type_name = "clock"

    mission = models.ForeignKey(Mission, models.CASCADE, null=True, related_name="clocks")
    name = models.CharField(max_length=limits.NAME)
    segments = models.PositiveIntegerField(default=6)
    filled = models.PositiveIntegerField(default=0)
    note = models.TextField(blank=True)  # for the GM, when it fills
    shown = models.BooleanField(default=False)  # to the table, once its mission is run

    @property
    def subject(self) -> str:
        return self.name
