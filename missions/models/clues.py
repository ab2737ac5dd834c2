"""What the team can find out, and where that leads."""

from django.db import models
from django.urls import reverse

from campaign import limits
from campaign.log.values.kinds import Words
from missions.models.reports import Report
from missions.models.scenes import Prepared, Scene


class Conclusion(Prepared):
    """Something for the team to work out: "Brandt is the mole"."""

    type_name = "conclusion"
    searched = ("name",)
    kinds = {"name": Words("Conclusion", required=True)}

    name = models.CharField(max_length=limits.NAME)

    def get_absolute_url(self) -> str:
        return reverse("scenes", args=[self.campaign.key, self.mission.key])

    @property
    def subject(self) -> str:
        return self.name


class Clue(Prepared):
    """A report's place in a mission. The report has the words, and is all that players get."""

    type_name = "clue"

    report = models.OneToOneField(Report, models.CASCADE, related_name="clue")
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="clues")  # found in
    leads_to = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="leads")
    conclusion = models.ForeignKey(Conclusion, models.SET_NULL, null=True, related_name="leads")

    @property
    def subject(self) -> str:
        return self.report.subject
