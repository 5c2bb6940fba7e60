"""One memory budget for all visitors. Work says what it needs, and then fits, waits or is refused.

What is in use is measured, not added up, so memory that nobody declared counts too.
"""

import ctypes
import gc
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import Lock

import psutil
import pyarrow as pa

from linreg_core.descent import report, watching
from linreg_io.messages import say

MB = 10**6
# New data and new visitors leave this much, so that those who are here can go on working.
SPARE = 40 * MB
# The server sets it as it starts. Inside another program, the memory is not ours to count.
total = sys.maxsize

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_process, _lock = psutil.Process(), Lock()
_claims: dict[object, int] = {}
_nested = ContextVar("nested", default=False)


class NoRoom(Exception):
    """The message is plain text for the visitor."""


def begin(megabytes: int) -> None:
    global total
    total = megabytes * MB
    # Left alone, glibc raises these limits until each thread's heap keeps 64 MB that it has freed.
    for limit in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
        _glibc("mallopt", limit, 4 * MB)


def in_use() -> int:
    return int(_process.memory_info().rss)


def release_unused() -> None:
    gc.collect()
    _trim()


def _trim() -> None:
    """Arrow and glibc hold on to freed memory until they are asked."""
    pa.default_memory_pool().release_unused()
    _glibc("malloc_trim", 0)


def _glibc(function: str, *arguments: int) -> None:
    if sys.platform == "linux":
        with suppress(AttributeError):
            getattr(ctypes.CDLL(None), function)(*arguments)


def free() -> int:
    return total - in_use()


def require(need: int, remedy: str, lasting: bool = False) -> None:
    """Raise NoRoom unless there is room now."""
    with room_for(need, remedy, lasting):
        pass


@contextmanager
def room_for(need: int, remedy: str, lasting: bool = False) -> Iterator[None]:
    """Set `need` bytes aside for some work. `remedy` tells the visitor how to need less.

    What is `lasting` stays in memory afterwards, and is ended if it takes far more than it said.
    """

    def check(_: float) -> None:
        if free() < SPARE and in_use() > before + need:
            message = say("This needs more memory than the server has. {remedy}", remedy=remedy)
            raise NoRoom(message)

    ticket = _claim(need, remedy, SPARE * lasting)
    outer, before = _nested.set(True), in_use()
    try:
        with watching(check if lasting else None):
            yield
    finally:
        _nested.reset(outer)
        if in_use() > before + SPARE:
            _trim()
        del _claims[ticket]


def _claim(need: int, remedy: str, spare: int) -> object:
    ticket, tidied = object(), False
    while True:
        with _lock:
            room, claimed = free() - spare, sum(list(_claims.values()))
            if need <= room - claimed:
                _claims[ticket] = need
                return ticket
        # The others may have used all that they claimed, and will give it back. Work inside other
        # work does not wait, or two jobs could wait for each other.
        if claimed and need <= room + claimed and not _nested.get():
            report(0.0)
            time.sleep(0.05)
        elif tidied:
            message = say(
                "This needs about {need:,} MB of the server's memory, and {room:,} MB are free. "
                "{remedy} There may be more room in a minute.",
                need=-(-need // MB),
                room=max(0, (room - claimed) // MB),
                remedy=remedy,
            )
            raise NoRoom(message)
        else:
            release_unused()
            tidied = True
