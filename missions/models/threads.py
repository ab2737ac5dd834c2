from typing import Any

from django.db import models
from django.urls import reverse

from campaign import limits
from campaign.log.values.kinds import Words
from campaign.models import Change, Record, Seat


class Thread(Record):
    """An open question, the table's or the GM's. It belongs to no mission."""

    type_name = "thread"
    removable = True
    hidden_by = ("audience",)
    searched = ("question", "answer")
    kinds = {"question": Words("Question", required=True), "answer": Words("Answer", long=True)}

    question = models.CharField(max_length=limits.NAME)
    answer = models.TextField(blank=True)
    closed = models.BooleanField(default=False)
    author = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")  # if a player

    def get_absolute_url(self) -> str:
        return reverse("threads", args=[self.campaign.key], fragment=f"thread-{self.key}")

    @property
    def subject(self) -> str:
        return f"“{self.question}”"

    def found_as(self, seat: Seat) -> str:
        return self.question

    def kept_by(self, seat: Seat) -> bool:
        return seat.is_gm or self.author_id == seat.pk

    def shown_to(self, seat: Seat) -> dict[str, Any]:
        return super().shown_to(seat) | {"kept": self.kept_by(seat)}

    def tell_presence(self) -> str:
        return "is no longer a thread" if self.archived else "is an open thread"

    def disclosed_by(self, change: Change) -> bool:
        """A debrief makes threads too, and its undoing must stay in the players' log."""
        return change.entry.event == "thread.opened" or super().disclosed_by(change)
