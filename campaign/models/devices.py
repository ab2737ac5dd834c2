"""The two ways in which a device holds a seat: by a grant, or signed in to the seat's account."""

from hashlib import sha256

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models

from campaign.keys import KEY_LENGTH
from campaign.models.seats import Seat


class Hold(models.Model):
    """A device's access to seats. Deleting it signs the device out and ends its streams."""

    browser = models.CharField(max_length=64)  # a hash of the browser's cookie
    # Empty for a device from before these were kept, until it is back. So is a sign-in's browser.
    device_name = models.CharField(max_length=40, blank=True)
    seen = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def label(self) -> str:
        """Names it to other processes. Primary keys are never used again."""
        return f"{self._meta.model_name}:{self.pk}"

    @property
    def key(self) -> str:
        """Names it in a page, without giving away a cookie or counting anything."""
        raise NotImplementedError


class Grant(Hold):
    """One browser's hold on one seat."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="grants")
    expires = models.DateTimeField()  # of two in one campaign, the later is the one in use

    class Meta:
        constraints = [models.UniqueConstraint(fields=["browser", "seat"], name="one_grant")]

    def __str__(self) -> str:
        return f"Grant of {self.seat}"

    @property
    def key(self) -> str:
        return self.browser[:KEY_LENGTH]


class SignIn(Hold):
    """Ties a Django session to its user, as Django's own table cannot be queried by user."""

    session = models.OneToOneField(Session, models.CASCADE, related_name="sign_in")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sign_ins")

    def __str__(self) -> str:
        return f"Sign-in of {self.user}"

    @property
    def key(self) -> str:
        return sha256(self.session_id.encode()).hexdigest()[:KEY_LENGTH]
