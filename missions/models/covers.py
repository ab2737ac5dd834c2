from typing import Any

from django.db import models
from django.urls import reverse

from campaign import limits
from campaign.log.values.kinds import Counter, Kind, Markdown, Words
from campaign.models import Entry, Record, Revealable, Seat
from campaign.reading.audiences import GM, narrowest, widest
from characters.models import Character
from characters.models.parts import MOST_POINTS
from missions.models.dossiers import Dossier


class Cover(Revealable):
    """One of an agent's identities. Its exposure is worked out from its trials."""

    type_name = "cover"
    removable = True
    searched = ("name", "legend")
    removal_told = "is given up as a cover"
    kinds = {
        "name": Words("Name", required=True),
        "legend": Markdown("Legend"),
        "adjustment": Counter("Exposure added by hand", -99, 99, gm_only=True),
    }

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME)
    legend = models.TextField(blank=True)
    adjustment = models.IntegerField(default=0)  # exposure that the GM has added by hand
    reckoned = models.BigIntegerField(null=True)  # the stamp of the debrief that found it blown

    def get_absolute_url(self) -> str:
        return f"{reverse('covers', args=[self.campaign.key])}#cover-{self.key}"

    @property
    def subject(self) -> str:
        return self.name

    def audience_of(self, field: str = "") -> str:
        if field == "reckoned":
            return GM
        agent = self.character
        return narrowest(agent.audience_of(), widest(self.audience, agent.keepers))

    @classmethod
    def visibility(cls, player: Seat) -> models.Q:
        told = super().visibility(player) | models.Q(character__player=player)
        return told & models.Q(character__in=Character.objects.known_to(player))

    def kept_by(self, seat: Seat) -> bool:
        return self.character.kept_by(seat)


class CoverPart(Record):
    """Seen by no more than see its cover, and kept by whoever keeps that."""

    cover = models.ForeignKey(Cover, models.CASCADE, related_name="%(class)ss")

    class Meta(Record.Meta):
        abstract = True

    @property
    def subject(self) -> str:
        return self.cover.name

    @property
    def subject_key(self) -> str:
        return self.cover.key

    def audience_of(self, field: str = "") -> str:
        return narrowest(self.audience, self.cover.audience_of())

    @classmethod
    def visibility(cls, player: Seat) -> models.Q:
        return super().visibility(player) & models.Q(cover__in=Cover.objects.known_to(player))

    def kept_by(self, seat: Seat) -> bool:
        return self.cover.kept_by(seat)


class Prop(CoverPart):
    """Papers or a disguise."""

    type_name = "prop"
    removable = True

    name = models.CharField(max_length=limits.NAME)
    quality = models.PositiveIntegerField(null=True)

    def kind_of(self, path: str) -> Kind | None:
        return Counter(f"Quality of {self.name}", high=MOST_POINTS) if path == "quality" else None

    def tell_presence(self) -> str:
        return f"is {'no longer ' * self.archived}backed by {self.name}"


class Connection(CoverPart):
    """Someone or somewhere that a cover has touched."""

    class Role(models.TextChoices):
        VOUCHES = "vouches", "Will vouch for it"
        CONTACT = "contact", "Contact"
        SAFE_HOUSE = "safe_house", "Safe house"
        MET = "met", "Has met it"

    type_name = "connection"
    removable = True
    known_through = ("dossier",)

    dossier = models.ForeignKey(Dossier, models.CASCADE, related_name="+")
    role = models.CharField(max_length=20, choices=Role)

    @property
    def friendly(self) -> bool:
        """A blown cover puts these in danger. Those who have only met it are the danger."""
        return self.role != self.Role.MET

    def audience_of(self, field: str = "") -> str:
        return narrowest(super().audience_of(), self.dossier.audience_of())

    @classmethod
    def visibility(cls, player: Seat) -> models.Q:
        return super().visibility(player) & models.Q(dossier__in=Dossier.objects.known_to(player))

    def shown_to(self, seat: Seat) -> dict[str, Any]:
        dossier = {"dossier_key": self.dossier.key, "dossier_name": self.dossier.name}
        return super().shown_to(seat) | dossier | {"friendly": self.friendly}

    def tell_presence(self) -> str:
        if self.archived:
            return f"is no longer tied to {self.dossier.name}"
        told = {
            self.Role.VOUCHES.value: "is vouched for by {}",
            self.Role.CONTACT.value: "has {} as a contact",
            self.Role.SAFE_HOUSE.value: "has {} as a safe house",
            self.Role.MET.value: "has met {}",
        }
        return told[self.role].format(self.dossier.name)


class Trial(CoverPart):
    """A roll that tested a cover. What it costs follows the roll through rulings and undo."""

    type_name = "trial"

    roll = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    step = models.PositiveIntegerField()  # what a failure costs, less any that the GM took back

    @property
    def secret(self) -> bool:
        """Whether its result was kept from the players, which a private cover alone is not."""
        return self.audience == GM

    @property
    def cost(self) -> int:
        return self.step if self.roll.passed is False else 0
