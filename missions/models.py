from django.db import models
from django.urls import reverse

from campaign import limits
from campaign.audiences import GM
from campaign.models import Record
from campaign.values.kinds import Kind, Words

BRIEFING_FIELDS = {
    "title": Words("Operation"),
    "place": Words("Where"),
    "deadline": Words("By when"),
    "drop": Words("Drop point"),
    "tape": Words("The Tape", long=True),
    "objective": Words("Objective", long=True),
    "setback": Words("Setback", long=True),
}


class Mission(Record):
    """A mission with its briefing. Its audience is the GM until the briefing is revealed."""

    type_name = "mission"
    secret_fields = ("setback",)

    title = models.CharField(max_length=limits.NAME, blank=True)
    place = models.CharField(max_length=limits.NAME, blank=True)
    deadline = models.CharField(max_length=limits.NAME, blank=True)
    drop = models.CharField(max_length=limits.NAME, blank=True)
    tape = models.TextField(blank=True)
    objective = models.TextField(blank=True)
    setback = models.TextField(blank=True)
    setback_sprung = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return reverse("past_mission", args=[self.campaign.key, self.key])

    @property
    def subject(self) -> str:
        return "Briefing"

    def audience_of(self, field: str = "") -> str:
        return GM if field == "setback" and not self.setback_sprung else self.audience

    def kind_of(self, path: str) -> Kind | None:
        return BRIEFING_FIELDS.get(path)
