from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from campaign.jobs.worker import run_worker
from campaign.storage.backups import use


class Command(BaseCommand):
    help = "Run a Celery worker for a server that has Redis."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--pulse", type=Path, metavar="FILE", help="touch this while the worker is well"
        )

    def handle(self, *args: Any, pulse: Path | None, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A worker needs REDIS_URL. Without Redis, `serve` has its own.")
        with use.serving():
            run_worker(when_ready=self.announce, pulse=pulse)

    def announce(self) -> None:
        self.stdout.write("The worker is waiting for jobs (Ctrl-C stops it)")
        self.stdout.flush()
