from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from campaign.jobs.worker import run_worker


class Command(BaseCommand):
    help = "Run a Celery worker for a server that has Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError("A worker needs REDIS_URL. Without Redis, `serve` has its own.")
        run_worker(when_ready=self.announce)

    def announce(self) -> None:
        self.stdout.write("The worker is waiting for jobs (Ctrl-C stops it)")
        self.stdout.flush()
