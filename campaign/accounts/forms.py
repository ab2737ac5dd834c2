from datetime import timedelta
from typing import Any

from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, UsernameField
from django.core.exceptions import ValidationError
from django.utils import timezone

from campaign import limits
from campaign.models import User, WrongPassword
from rules.words import fold


class AccountForm(BaseUserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": UsernameField}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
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
        name = fold(self.cleaned_data.get("username", ""))
        WrongPassword.objects.filter(at__lt=timezone.now() - timedelta(minutes=1)).delete()
        # Counted before the slow check, so that guesses sent together cannot all slip past.
        attempt = WrongPassword.objects.create(folded=name)
        if WrongPassword.objects.filter(folded=name).count() > limits.WRONG_PASSWORDS_A_MINUTE:
            attempt.delete()
            raise ValidationError(
                f"The limit is {limits.WRONG_PASSWORDS_A_MINUTE} wrong passwords a minute. "
                "Wait a minute, then try again."
            )
        cleaned = super().clean()
        attempt.delete()
        return cleaned
