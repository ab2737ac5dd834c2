from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.contrib.auth.forms import (
    AuthenticationForm,
    BaseUserCreationForm,
    PasswordChangeForm,
    SetPasswordForm,
    UsernameField,
)
from django.core.exceptions import ValidationError
from django.utils import timezone

from campaign import limits
from campaign.models import User, WrongPassword
from rules.words import fold

PASSWORD_HELP = "At least 8 characters, and not a common one."


class AccountForm(BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": UsernameField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.filter(folded=fold(name)).exists():
            raise ValidationError("That name is taken on this server.")
        return name


class SignInForm(AuthenticationForm):
    error_messages = {
        "invalid_login": "That name and password do not match.",
        "inactive": "That account is closed.",
    }

    def clean(self) -> dict[str, Any]:
        with _limited_guess(self.cleaned_data.get("username", "")):
            return super().clean()


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(PasswordChangeForm, NewPasswordForm):
    error_messages = PasswordChangeForm.error_messages | {
        "password_incorrect": "That is not your present password."
    }

    def clean_old_password(self) -> str:
        # Without a limit, whoever finds a signed-in phone could guess the password here.
        with _limited_guess(self.user.get_username()):
            return super().clean_old_password()


@contextmanager
def _limited_guess(username: str) -> Iterator[None]:
    """The guess counts as wrong if the block raises."""
    name = fold(username)
    WrongPassword.objects.filter(at__lt=timezone.now() - timedelta(minutes=1)).delete()
    # Counted before the slow check, so that guesses sent together cannot all slip past.
    attempt = WrongPassword.objects.create(folded=name)
    if WrongPassword.objects.filter(folded=name).count() > limits.WRONG_PASSWORDS_A_MINUTE:
        attempt.delete()
        raise ValidationError(
            f"The limit is {limits.WRONG_PASSWORDS_A_MINUTE} wrong passwords a minute. "
            "Wait a minute, then try again."
        )
    yield
    attempt.delete()
