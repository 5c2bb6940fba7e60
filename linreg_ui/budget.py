"""One memory budget for all visitors. Work says what it needs, and then fits, waits or is refused.

What is in use is measured, not added up, so memory that nobody declared counts too.
"""

import ctypes
import gc
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from threading import Lock

import psutil
import pyarrow as pa

from linreg_core.descent import report
from linreg_io.messages import say

MB = 10**6
# New data and new visitors leave this much, so that those who are here can go on working.
SPARE = 40 * MB
# The server sets it as it starts. Inside another program, the memory is not ours to count.
total = sys.maxsize

_process, _lock = psutil.Process(), Lock()
_claims: dict[object, int] = {}
_nested = ContextVar("nested", default=False)


class NoRoom(Exception):
    """The message is plain text for the visitor."""


def in_use() -> int:
    return int(_process.memory_info().rss)


def release_unused() -> None:
    """Python, Arrow and glibc each hold on to freed memory until they are asked."""
    gc.collect()
    pa.default_memory_pool().release_unused()
    if sys.platform == "linux":
        with suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)


def claim(need: int, remedy: str, lasting: bool = False) -> Callable[[], object]:
    """Set `need` bytes aside, and return the function that gives them back.

    `remedy` tells the visitor how to need less. What is `lasting` stays in memory afterwards.
    """
    ticket, limit, tidied = object(), total - SPARE * lasting, False
    while True:
        with _lock:
            free, claimed = limit - in_use(), sum(list(_claims.values()))
            if need <= free - claimed:
                _claims[ticket] = need
                return partial(_claims.pop, ticket)
        # The others may have used all that they claimed, and will give it back.
        if claimed and need <= free + claimed and not _nested.get():
            report(0.0)
            time.sleep(0.05)
        elif tidied:
            raise NoRoom(_shortage(need, free - claimed, remedy))
        else:
            release_unused()
            tidied = True


@contextmanager
def room_for(need: int, remedy: str, lasting: bool = False) -> Iterator[None]:
    """A claim for some work. Inside it no other claim waits, or two could wait for each other."""
    give_back, outer = claim(need, remedy, lasting), _nested.set(True)
    try:
        yield
    finally:
        _nested.reset(outer)
        give_back()


def _shortage(need: int, free: int, remedy: str) -> str:
    return say(
        "This needs about {need:,} MB of the server's memory, and {free:,} MB are free. {remedy} "
        "There may be more room in a minute.",
        need=-(-need // MB),
        free=max(0, free // MB),
        remedy=remedy,
    )
