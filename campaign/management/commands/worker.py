from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from campaign.jobs.worker import run_worker
from campaign.site.upgrades import stop_when_upgraded
from campaign.storage.backups import schema, use
from campaign.storage.backups.errors import explained
from campaign.storage.backups.taking import refuse_if_newer
from campaign.storage.faults.outages import watch_database
from rules.refusal import Refusal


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
            with explained("Cannot start"):
                refuse_if_newer()
                if schema.is_behind(connection):
                    raise Refusal("The database is not up to date. Run `backchannel migrate`.")
            self.migrations = schema.applied(connection)
            watch_database()
            connection.close()
            run_worker(when_ready=self.begin, pulse=pulse)

    def begin(self) -> None:
        stop_when_upgraded(self.migrations)
        self.stdout.write("The worker is waiting for jobs (Ctrl-C stops it)")
        self.stdout.flush()
