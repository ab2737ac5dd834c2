"""The processes over which a separate worker spreads a long job. Django is not set up in them."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import TypeVar

CORES = min(os.cpu_count() or 1, 4)

T = TypeVar("T")


def spread(step: Callable[[int], T], numbers: Iterable[int]) -> Iterator[T]:
    """Like `map`. It takes only enough numbers ahead to keep every core busy."""
    running: deque[Future[T]] = deque()
    try:
        for number in numbers:
            running.append(_pool().submit(step, number))
            if len(running) > 2 * CORES:
                yield running.popleft().result()
        yield from (each.result() for each in running)
    except BrokenProcessPool:
        _pool.cache_clear()  # one was killed, so a retry needs new ones
        raise


@cache
def _pool() -> ProcessPoolExecutor:
    # Spawned, because Windows cannot fork.
    return ProcessPoolExecutor(CORES, get_context("spawn"), initializer=_follow_the_worker)


def _follow_the_worker() -> None:
    """End when it does, even if it is killed, and leave Ctrl-C to it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_worker, daemon=True).start()


def _end_with_the_worker() -> None:
    if worker := parent_process():
        worker.join()
        os._exit(0)
