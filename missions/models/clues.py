"""What the team can find out, and where that leads."""

from django.db import models
from django.urls import reverse

from campaign import limits
from campaign.log.values.kinds import Words
from missions.models.missions import Mission
from missions.models.reports import Copy, Report
from missions.models.scenes import Prepared, Scene

TEAM = "team"  # in `Clue.found_by`, beside the keys of agents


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
    delivers = "report"

    report = models.OneToOneField(Report, models.CASCADE, related_name="clue")
    scene = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="clues")  # found in
    leads_to = models.ForeignKey(Scene, models.SET_NULL, null=True, related_name="leads")
    conclusion = models.ForeignKey(Conclusion, models.SET_NULL, null=True, related_name="leads")
    # {TEAM or an agent's key: True}. Each is a value of its own in the log, for undo's sake.
    found_by = models.JSONField(default=dict)

    def get_absolute_url(self) -> str:
        if self.scene:
            return self.scene.get_absolute_url()
        return reverse("scenes", args=[self.campaign.key, self.mission.key])

    @classmethod
    def standing(cls, mission: Mission) -> "models.QuerySet[Clue]":
        """A mission's clues, without those that went with their scene or their report."""
        present = cls.objects.filter(mission=mission, archived=False, report__archived=False)
        return present.filter(mission__archived=False).exclude(scene__archived=True)

    @staticmethod
    def given() -> models.Q:
        """A copy that was passed on outlasts the undoing of the first giving."""
        copies = Copy.objects.filter(report=models.OuterRef("report"), archived=False)
        return ~models.Q(found_by={}) | models.Q(models.Exists(copies))

    @property
    def team_has_it(self) -> bool:
        return TEAM in self.found_by

    @property
    def gone(self) -> bool:
        """The opposite of `standing`."""
        return any(each and each.archived for each in (self, self.report, self.scene, self.mission))

    @property
    def target(self) -> Scene | Conclusion | None:
        """A clue to a removed scene points nowhere, until that is undone."""
        both = (self.leads_to, self.conclusion)
        return next((each for each in both if each and not each.archived), None)

    @property
    def subject(self) -> str:
        return self.report.subject

    def tell_presence(self) -> str:
        if self.archived and self.report.held:
            return "is no longer a clue, but those who have it keep it"
        return super().tell_presence()
