from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign import limits
from campaign.keys import KEY_LENGTH, TOKEN_LENGTH, new_key, new_token
from campaign.models.accounts import User
from campaign.models.campaigns import Campaign
from campaign.reading.cache import cached

NAMELESS_GM = "GM"


class SeatQuerySet(models.QuerySet["Seat"]):
    def at_the_table(self) -> "SeatQuerySet":
        return self.filter(removed=False)

    def players(self) -> "SeatQuerySet":
        return self.at_the_table().filter(is_gm=False)


class Seat(models.Model):
    """A place at one campaign's table. Views authorise by seat, never by account."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)
    name = models.CharField(max_length=limits.NAME)
    is_gm = models.BooleanField(default=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    real_dice = models.BooleanField(default=False)  # ask for the faces of every roll
    removed = models.BooleanField(default=False)

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="seat_key")]

    def __str__(self) -> str:
        return self.name

    @property
    def viewer(self) -> str:
        """The same for seats that see the same, which only GMs are sure to."""
        return "gm" if self.is_gm else self.key

    @property
    def owns_campaign(self) -> bool:
        return self.is_gm and self.user_id is not None and self.user_id == self.campaign.owner_id

    def may_delete_campaign(self, user: User | None) -> bool:
        """By account, as the owner's seat may be on a borrowed device.

        One that a command imported has no owner, so it is its GMs'. A demo's links are handed
        round, so that is the server's owner's.
        """
        campaign = self.campaign
        if campaign.owner_id is not None:
            return self.is_gm and user is not None and user.pk == campaign.owner_id
        return self.is_gm and (not campaign.demo or (user is not None and user.owns_server))

    def guarded_from(self, other: "Seat") -> bool:
        """Only the campaign's owner may sign out, hand out or change a seat of their account."""
        owners = self.user_id is not None and self.user_id == self.campaign.owner_id
        return owners and not other.owns_campaign


def seats_of(campaign_id: int) -> list[Seat]:
    """All at the table. They share one fresh campaign."""
    # The campaign comes first, so that nothing is older than the versions that it holds.
    for campaign in Campaign.objects.filter(pk=campaign_id, partial=False):
        campaign.surround()
        return list(campaign.seats.at_the_table())
    return []


def players_of(campaign: Campaign) -> list[Seat]:
    """Cached, so nobody may change them."""
    return cached(("players", campaign.version_of()), lambda: list(campaign.seats.players()))


class LinkQuerySet(models.QuerySet["Link"]):
    def valid(self) -> "LinkQuerySet":
        return self.exclude(expires__lte=timezone.now()).exclude(seat__removed=True)


class Link(models.Model):
    """A secret address that gives something to whoever opens it and presses the button."""

    class Purpose(models.TextChoices):
        # Each is also the name of the route that takes it.
        JOIN = "join"
        SEAT = "take_seat"
        OWNER = "become_owner"
        HOST = "become_host"
        RECOVER = "recover"

    token = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)
    purpose = models.CharField(max_length=20, choices=Purpose)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="links")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="links")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    reusable = models.BooleanField(default=False)
    expires = models.DateTimeField(null=True)

    objects = LinkQuerySet.as_manager()

    def __str__(self) -> str:
        return self.purpose

    def get_absolute_url(self) -> str:
        return reverse(self.purpose, args=[self.token])
