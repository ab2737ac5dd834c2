from django.db import models

from campaign.keys import KEY_LENGTH, new_key
from campaign.models import Campaign, Job


class Forecast(models.Model):
    """The latest forecast against one force. It changes nothing in play, so it is no record."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    against = models.CharField(max_length=KEY_LENGTH)  # a force's key, or "table"
    job = models.OneToOneField(Job, models.CASCADE, null=True, related_name="+")
    # The sides and house rules as they were when the forecast was asked for.
    sides = models.JSONField(default=dict)
    house = models.JSONField(default=dict)
    tally = models.JSONField(default=dict)  # of the fights played so far

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "against"], name="one_forecast_a_force")
        ]

    def __str__(self) -> str:
        return f"Forecast against {self.against}"
