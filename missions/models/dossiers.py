from django.db import models
from django.urls import reverse

from campaign import limits
from campaign.audiences import GM, narrowest
from campaign.keys import KEY_LENGTH
from campaign.models import Record, Seat
from campaign.values.kinds import Kind, Words
from characters.models import Character


class Dossier(Record):
    """A person, an organisation, a place or a thing."""

    class Sort(models.TextChoices):
        PERSON = "person"
        ORGANISATION = "organisation"
        PLACE = "place"
        THING = "thing"

    type_name = "dossier"
    searched = ("name", "text", "gm_notes")
    secret_fields = ("gm_notes",)
    removable = True

    sort = models.CharField(max_length=20, choices=Sort)
    name = models.CharField(max_length=limits.NAME)
    text = models.TextField(blank=True)  # Markdown, with [[links]]
    gm_notes = models.TextField(blank=True)
    picture = models.CharField(max_length=KEY_LENGTH, blank=True)
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # if a player
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")

    def found_at(self, field: str) -> str:
        return self.get_absolute_url()

    def get_absolute_url(self) -> str:
        return reverse("dossier", args=[self.campaign.key, self.key])

    @property
    def subject(self) -> str:
        return self.name

    def audience_of(self, field: str = "") -> str:
        return GM if field == "gm_notes" else self.audience

    def kept_by(self, seat: Seat) -> bool:
        return seat.is_gm or self.author_id == seat.pk

    def kind_of(self, path: str) -> Kind | None:
        return {
            "name": Words("Name", required=True),
            "text": Words("Dossier", long=True),
            "gm_notes": Words("GM’s part", long=True, gm_only=True),
        }.get(path)


class Tie(Record):
    """`source` works for, owes or betrayed `target`. Only those who know both can know of it."""

    type_name = "tie"
    removable = True

    source = models.ForeignKey(Dossier, models.CASCADE, related_name="ties_out")
    target = models.ForeignKey(Dossier, models.CASCADE, related_name="ties_in")
    label = models.CharField(max_length=limits.NAME)
    author = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="+")  # if a player

    @property
    def subject(self) -> str:
        return self.source.name

    def audience_of(self, field: str = "") -> str:
        return narrowest(self.audience, self.source.audience, self.target.audience)

    def kept_by(self, seat: Seat) -> bool:
        return seat.is_gm or self.author_id == seat.pk

    def tell_presence(self) -> str:
        return f"tie cut: {self.label} {self.target}" if self.archived else ""
