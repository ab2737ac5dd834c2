from django.db import models
from django.urls import reverse

from campaign.models import Record, Seat


class Order(Record):
    """A message on the private line between the GM and one seat."""

    class Sort(models.TextChoices):
        ORDER = "order"
        LOYALTY = "loyalty"  # the latest stands
        REPLY = "reply"
        DECOY = "decoy", "Order"  # labelled like the order that it covers for

    type_name = "order"
    subject = "Sealed envelope"
    searched = ("text",)
    creation_discloses = True

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    sort = models.CharField(max_length=10, choices=Sort)
    text = models.TextField()

    def get_absolute_url(self) -> str:
        return reverse("orders", args=[self.campaign.key])
