"""What a GM prepares for a mission. Players never know of any of it."""

from typing import ClassVar, Self

from django.db import models
from django.urls import reverse

from campaign import limits
from campaign.log.values.kinds import Markdown, OneOf, Words
from campaign.models import Record, Seat
from campaign.models.records import R, Records
from missions.models.missions import Mission


class Parts(Records[R]):
    def visible_to(self, seat: Seat) -> models.QuerySet[R]:
        """Nothing is archived with its mission, so that one undo brings it all back as it was."""
        return super().visible_to(seat).filter(mission__archived=False)


class SceneParts(Parts[R]):
    def visible_to(self, seat: Seat) -> models.QuerySet[R]:
        return super().visible_to(seat).exclude(scene__archived=True)


class Prepared(Record):
    """A part of one mission. Its entries name the mission, so its page can list and undo them."""

    always_secret = True
    removable = True
    removal_told = "is removed"
    listed_at = "shelf"

    mission = models.ForeignKey(Mission, models.CASCADE, related_name="%(class)ss")

    objects: ClassVar[Records[Self]] = Parts()

    class Meta(Record.Meta):
        abstract = True

    @property
    def subject_key(self) -> str:
        return self.mission.key

    @property
    def quiet_edits(self) -> bool:
        return self.mission.quiet_edits


class Scene(Prepared):
    """Its place and people are [[links]], so a name can be typed before it has a dossier."""

    type_name = "scene"
    searched = ("name", "read_aloud", "notes", "place", "people")
    kinds = {
        "name": Words("Name", required=True),
        "read_aloud": Markdown("Read aloud"),
        "notes": Markdown("Notes"),
        "place": Markdown("Place"),
        "people": Markdown("People"),
        "done": OneOf("Played", ((True, "yes"), (False, "not yet"))),
    }

    name = models.CharField(max_length=limits.NAME)
    position = models.IntegerField(default=0)  # the first scene is the opening
    read_aloud = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    place = models.TextField(blank=True)
    people = models.TextField(blank=True)
    done = models.BooleanField(default=False)

    class Meta(Prepared.Meta):
        ordering = ["position", "stamp"]

    def get_absolute_url(self) -> str:
        return reverse("scene", args=[self.campaign.key, self.mission.key, self.key])

    @classmethod
    def standing(cls, mission: Mission) -> models.QuerySet["Scene"]:
        """A mission's own, in order, without those that were removed."""
        return mission.scenes.filter(archived=False)

    @property
    def subject(self) -> str:
        return self.name


class Obstacle(Prepared):
    """Its ways past are plain lines, so one that names a roll is read afresh in each game."""

    type_name = "obstacle"
    searched = ("text", "ways")
    kinds = {"text": Markdown("Obstacle", required=True), "ways": Markdown("Ways past")}

    mission = models.ForeignKey(Mission, models.CASCADE, related_name="+")
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="obstacles")
    text = models.TextField()
    ways = models.TextField(blank=True)  # one on each line

    objects: ClassVar[Records[Self]] = SceneParts()

    def get_absolute_url(self) -> str:
        return self.scene.get_absolute_url()

    @property
    def subject(self) -> str:
        return f"An obstacle in {self.scene.name}"
