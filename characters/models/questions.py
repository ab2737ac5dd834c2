from django.db import models

from campaign.keys import KEY_LENGTH, new_key
from campaign.models import Campaign, Entry, Seat
from characters.models.characters import Character


class OpenQuestion(models.Model):
    """A procedure that waits for dice or a decision. It has changed nothing yet.

    The row goes when the procedure ends, and the log gets one entry for the whole of it.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    actor = models.ForeignKey(Character, models.CASCADE, related_name="+")
    starter = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    cause = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    audience = models.TextField()  # who may know of it
    result_audience = models.TextField()
    # Enough to play it again: see `characters.actions.frozen`.
    frozen = models.JSONField()
    # Enough to show it without doing so.
    subject = models.TextField()
    headline = models.TextField()
    lines = models.JSONField(default=list)
    question = models.JSONField(null=True)
    owner = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.subject} {self.headline}"
