"""A small cache that lives exactly as long as the object that it belongs to.

What was computed from a built-in dataset is thereby shared by all visitors, and what was
computed from an upload belongs to its visitor and leaves with them.
"""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")

_shelves: WeakKeyDictionary[object, dict[str, dict[Hashable, Any]]] = WeakKeyDictionary()
_lock = Lock()


def memo(owner: object, shelf: str, key: Hashable, build: Callable[[], T], size: int = 1) -> T:
    """The `size` results used last stay on the shelf. None may refer to `owner`."""
    with _lock:
        entries = _shelves.setdefault(owner, {}).setdefault(shelf, {})
        if key in entries:
            entries[key] = found = entries.pop(key)
            result: T = found
            return result
    result = build()
    with _lock:
        entries[key] = result
        while len(entries) > size:
            del entries[next(iter(entries))]
    return result
