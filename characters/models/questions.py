from django.db import models

from campaign.keys import KEY_LENGTH, new_key
from campaign.models import Campaign, Entry, Seat
from campaign.reading.audiences import GM, narrowest, only, widest
from characters.models.characters import Character


class StillOpen(models.Manager["OpenQuestion"]):
    """A question is shelved while what led to it is undone, so that a redo brings it back."""

    def get_queryset(self) -> "models.QuerySet[OpenQuestion]":
        return super().get_queryset().filter(models.Q(cause=None) | models.Q(cause__undone=False))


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

    objects = StillOpen()
    with_shelved = models.Manager()  # noqa: DJ012  # it is taken for a field

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.subject} {self.headline}"

    def asked_of(self, owner: Character | None) -> str:
        """The owner's player, unless the result is kept from them, and any GM."""
        return narrowest(owner.keepers, self.result_audience) if owner else GM

    @property
    def asked(self) -> str:
        return self.asked_of(self.owner)

    @property
    def concerned(self) -> str:
        """The audience that is shown the question: whoever may answer, and whoever started it."""
        # What follows from an entry, such as a death, is not its starter's to wait for.
        return widest(self.asked, GM if self.cause_id else only(self.starter))
