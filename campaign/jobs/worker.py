"""Celery's worker, as a process of its own or as a thread of the embedded server."""

import logging
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread

from celery.signals import worker_ready
from django.db import DatabaseError, connections

from campaign.jobs.queue import send_due
from campaign.site.celery import app

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 3
SWITCH_SECONDS = 0.0005  # Python's 5 ms would be lost to a job at each hop of a request


def run_worker(when_ready: Callable[[], None], pulse: Path | None) -> None:
    worker_ready.connect(lambda **_: when_ready(), weak=False)
    _start_sweeping(pulse)
    # Threads, because Windows cannot fork.
    app.worker_main(
        ["--quiet", "worker", "--pool=threads", "--concurrency=2", "--without-heartbeat"]
    )


def start_worker_thread() -> None:
    """Call this before the event loop starts: building a worker runs Django's checks."""
    sys.setswitchinterval(SWITCH_SECONDS)
    worker = app.WorkController(pool="solo", concurrency=1, without_heartbeat=True)
    # A daemon: a job cut off by exit is a row whose lease runs out.
    Thread(target=worker.start, name="worker", daemon=True).start()
    _start_sweeping()


def _start_sweeping(pulse: Path | None = None) -> None:
    Thread(target=_sweep, args=[pulse], name="sweeper", daemon=True).start()


def _sweep(pulse: Path | None) -> None:
    while True:
        try:
            send_due()
        except DatabaseError as error:
            logger.warning("Could not look for waiting jobs: %s", error)
        else:
            if pulse:
                with suppress(OSError):  # the pulse stops, which is the warning; jobs must not
                    pulse.touch()
        finally:
            connections.close_all()
        time.sleep(SWEEP_SECONDS)
