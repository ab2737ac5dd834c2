from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from campaign.models import User
from campaign.people.accounts.links import recovery_link


class Command(BaseCommand):
    help = "Print a one-use link that sets a new password for an account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", help="the account's name")
        parser.add_argument("--port", type=int, default=8000, help="as given to serve")

    def handle(self, *args: Any, user: str, port: int, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        try:
            account = User.objects.get_by_natural_key(user)
        except User.DoesNotExist:
            names = ", ".join(User.objects.values_list("username", flat=True)[:20]) or "none"
            raise CommandError(f"No account is called “{user}”. Accounts: {names}.") from None
        origin = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        self.stdout.write(origin + recovery_link(account).get_absolute_url())
