from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.db import connection

from campaign.storage.backups import schema
from campaign.storage.backups.errors import explained
from campaign.storage.backups.taking import back_up
from rules.refusal import Refusal


class Command(BaseCommand):
    help = "Save every account and campaign in one file. People can go on playing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, or an earlier backup to replace")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with explained("No backup was made"):
            # Such as under cron, without the server's variables. It must not replace a good one.
            if not schema.holds_data(connection):
                raise Refusal(
                    f"There are no accounts or campaigns in {connection.settings_dict['NAME']}. "
                    "Set BACKCHANNEL_DATA or DATABASE_URL as the server has them."
                )
            if str(file) == "-":  # `restore` takes it, so a host could well expect a pipe here
                raise Refusal("A backup cannot go to standard output. Name a file.")
            if not file.parent.is_dir():
                raise Refusal(f"There is no folder {file.parent}.")
            back_up(file.resolve())
        self.stdout.write(f"Backed up to {file}. It holds every secret, so keep it private.")
