from django.db import models

from campaign.models.campaigns import Campaign
from campaign.models.seats import Seat


class Receipt(models.Model):
    """How a submission was answered, so that its repeat gets that answer and does nothing.

    Receipts last as long as their seat, because a phone may hold a submission for weeks.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    stamp = models.BigIntegerField()
    location = models.TextField(blank=True)  # where the browser was sent next
    # A refusal or a dialog is kept whole. A change that simply went through has no content type.
    status = models.PositiveSmallIntegerField(default=200)
    content_type = models.CharField(max_length=100, blank=True)
    answer = models.CharField(max_length=10, blank=True)  # the header that names its kind
    content = models.BinaryField(default=b"")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "key"], name="applied_once")]
        indexes = [models.Index(fields=["seat", "stamp"], name="receipt_rate")]

    def __str__(self) -> str:
        return self.key
