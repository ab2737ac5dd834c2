# noqa: N999 (Django names a command after its file)
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from campaign.log.write import writing
from campaign.management.campaigns import campaign_named
from campaign.models import Campaign
from missions.files.vaults import operations, sources
from missions.files.vaults.projections import summary_of
from missions.files.vaults.staging import stage
from missions.models import ImportedFile, NotesImport
from rules.refusal import Refusal


class Command(BaseCommand):
    help = "Make a GM-only dossier of each Markdown note, or bring those made before up to date."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, metavar="PATH", help="a folder, a zip or one note")
        parser.add_argument("--campaign", required=True, help="its name, or the key in its address")
        parser.add_argument("--preview", action="store_true", help="only say what it would do")
        parser.add_argument(
            "--overwrite", action="store_true", help="replace edits made in Backchannel too"
        )

    def handle(
        self, *args: Any, path: Path, campaign: str, preview: bool, overwrite: bool, **options: Any
    ) -> None:
        call_command("migrate", verbosity=0)
        try:
            batch = _stage(campaign_named(campaign), path)
            _read(batch)
            if not preview and summary_of(batch).changes_something:
                _file(batch, overwrite)
        except OSError as error:
            raise CommandError(
                f"Could not read {error.filename or path}: {error.strerror}."
            ) from None
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        self._report(batch)

    def _report(self, batch: NotesImport) -> None:
        summary, say = summary_of(batch), self.stdout.write
        say(f"{batch.name}: {'; '.join(each.heading for each in summary.outcomes) or 'nothing'}.")
        for group in summary.skipped:
            for path in group.paths:
                say(f"Skipped {path}: {group.heading}")
        for path, remark in summary.remarks:
            say(f"{path}: {remark}")
        contested = batch.files.filter(outcome=ImportedFile.Outcome.CONTESTED)
        for path, why in contested.values_list("path", "contest__why"):
            say(f"Held back {path}: {why} To take the note, add --overwrite.")
        say(
            "One undo in the campaign’s log takes it back."
            if batch.entry
            else "Nothing was changed."
        )


def _stage(campaign: Campaign, path: Path) -> NotesImport:
    if path.is_dir():
        return stage(campaign, sources.from_folder(path))
    with path.open("rb") as file:
        return stage(campaign, sources.from_file(file, path.name, path.stat().st_size))


def _read(batch: NotesImport) -> None:
    try:
        with writing(batch.campaign) as write:
            operations.start(write, batch, as_job=False)
    except Refusal:
        batch.delete()
        raise
    operations.run(batch)


def _file(batch: NotesImport, overwrite: bool) -> None:
    every = batch.files.values_list("pk", flat=True)
    with writing(batch.campaign) as write:
        operations.go_ahead(write, batch, list(every) if overwrite else [], as_job=False)
    operations.run(batch)
