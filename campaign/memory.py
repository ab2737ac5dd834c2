"""What this process has worked out lately, so that a page need not work it out again.

Nothing is ever invalidated. A key names the viewer and the edition of all that a value was made
from, so a change leads to a new key, and every process is right without hearing from the others.
"""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")

_values: LRUCache[Hashable, Any] = LRUCache(maxsize=3000)
_lock = Lock()


def recall(key: Hashable) -> Any:
    with _lock:
        return _values.get(key)


def remember(key: Hashable, make: Callable[[], T], *, keep: bool = True) -> T:
    """Threads share the value, so nobody may change it."""
    held: tuple[T] | None = recall(key)
    if held is None:
        held = (make(),)
        if keep:
            with _lock:
                _values[key] = held
    return held[0]
