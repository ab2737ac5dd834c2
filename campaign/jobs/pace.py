"""Keeps a long job from holding up other jobs, or the pages of the server that it runs in."""

import time
from collections.abc import Iterator
from typing import Any

from django.core.signals import request_started
from django.dispatch import receiver

CHUNK_SECONDS = 0.3
HEAD_START = 0.06  # seconds that a request has Python to itself

_quiet_at = 0.0


@receiver(request_started)
def _give_way(**signal: Any) -> None:
    global _quiet_at
    _quiet_at = time.monotonic() + HEAD_START


def chunk(most: int) -> Iterator[int]:
    """As many steps as fit in one chunk, and at least one. A separate worker never waits."""
    end = time.monotonic() + CHUNK_SECONDS
    for step in range(most):
        yield step
        if time.monotonic() > end:
            return
        if (wait := _quiet_at - time.monotonic()) > 0:
            time.sleep(wait)
