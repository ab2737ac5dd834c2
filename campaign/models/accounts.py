from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from campaign import limits
from rules.words import fold


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        # Phones capitalise the first letter and add a space after it.
        return self.get(folded=fold(username or ""))


class User(AbstractBaseUser):
    """An account. Players need none: a seat is enough to play."""

    username = models.CharField("name", max_length=limits.NAME, unique=True)
    folded = models.TextField(unique=True, editable=False)
    owns_server = models.BooleanField(default=False)
    invited = models.BooleanField(default=False)

    USERNAME_FIELD = "username"

    objects = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["owns_server"], condition=models.Q(owns_server=True), name="one_owner"
            )
        ]

    @property
    def may_create_campaigns(self) -> bool:
        return self.owns_server or self.invited or settings.OPEN_SIGN_UP

    def clean(self) -> None:
        super().clean()
        self.folded = fold(self.username)


class WrongPassword(models.Model):
    """A failed sign-in, kept for a minute. In the database, so that all processes count it."""

    folded = models.TextField(db_index=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.folded
