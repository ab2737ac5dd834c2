from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from campaign.models import Campaign
from campaign.storage.archives.exporting import export_campaign
from campaign.storage.archives.files import CAMPAIGN, file_name
from campaign.storage.backups.files import put_in_place, scratch_file
from rules.words import fold


class Command(BaseCommand):
    help = "Write one campaign, or each of them, to an archive in a folder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        which = parser.add_mutually_exclusive_group(required=True)
        which.add_argument("--all", action="store_true", help="every campaign on this server")
        which.add_argument("--campaign", help="one campaign's name, or the key in its address")
        parser.add_argument("folder", type=Path, metavar="DIR")

    def handle(self, *args: Any, campaign: str | None, folder: Path, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        every = list(Campaign.objects.order_by("pk"))
        if not every:
            raise CommandError("This server has no campaigns.")
        for each in every if campaign is None else [_named(every, campaign)]:
            path, content = folder / file_name(each.name, each.key), export_campaign(each)
            try:
                _save(path, content)
            except OSError as error:
                raise CommandError(f"Could not write {path}: {error.strerror}.") from None
            self.stdout.write(str(path))
            if len(content) > CAMPAIGN.most_bytes:
                self.stderr.write(f"{path} is too large to import. Keep a backup as well.")


def _named(every: list[Campaign], wanted: str) -> Campaign:
    found = [each for each in every if fold(wanted) in (each.key, fold(each.name))]
    if len(found) == 1:
        return found[0]
    listed = ", ".join(f"{each.name} ({each.key})" for each in (found or every)[:20])
    cause = "More than one campaign is" if found else "No campaign is"
    raise CommandError(f"{cause} called “{wanted}”. Give one of these keys: {listed}.")


def _save(path: Path, content: bytes) -> None:
    """For its owner's eyes only, and in place of an older one only once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with scratch_file(path.parent) as scratch:
        scratch.write_bytes(content)
        put_in_place(scratch, path)
