"""The processes over which a separate worker spreads a long job. Django is not set up in them."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from itertools import islice
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import TypeVar

CORES = min(os.cpu_count() or 1, 4)
HANDFUL = 8  # steps to a message, since one message costs a tenth of a fight

T = TypeVar("T")


def spread(step: Callable[[int], T], numbers: Iterable[int]) -> Iterator[T]:
    """Like `map`. It takes only enough numbers ahead to keep every core busy."""
    running: deque[Future[list[T]]] = deque()
    left = iter(numbers)
    try:
        while handful := list(islice(left, HANDFUL)):
            running.append(_pool().submit(_take, step, handful))
            if len(running) >= 2 * CORES:
                yield from running.popleft().result()
        for each in running:
            yield from each.result()
    except BrokenProcessPool:
        _pool.cache_clear()  # one was killed, so a retry needs new ones
        raise


def _take(step: Callable[[int], T], numbers: list[int]) -> list[T]:
    return list(map(step, numbers))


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
