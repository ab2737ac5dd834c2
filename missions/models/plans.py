from django.db import models

from campaign import limits
from campaign.audiences import GM
from campaign.models import Record
from missions.models.missions import Mission


class Force(Record):
    """Opponents that the GM has planned, and who are not yet at the table."""

    type_name = "force"
    removable = True

    mission = models.ForeignKey(Mission, models.CASCADE, related_name="forces")
    title = models.CharField(max_length=limits.NAME)
    troops = models.JSONField(default=dict)  # how many of each stock opponent, by its name

    @property
    def subject(self) -> str:
        return self.title

    def audience_of(self, field: str = "") -> str:
        return GM
