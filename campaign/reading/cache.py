"""Each process's cache of figures, projections and rendered regions.

Nothing is ever invalidated. A key names the viewer and the version of everything that the value
was made from, so a change leads to a new key, and no process has to tell another.
"""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")

_values: LRUCache[Hashable, Any] = LRUCache(maxsize=2000)
_lock = Lock()


def is_cached(key: Hashable) -> bool:
    with _lock:
        return key in _values


def cached(key: Hashable, make: Callable[[], T], *, store: bool = True) -> T:
    """Threads share the value, so nobody may change it."""
    with _lock:
        found: tuple[T] | None = _values.get(key)
    if found is None:
        found = (make(),)
        if store:
            with _lock:
                _values[key] = found
    return found[0]
