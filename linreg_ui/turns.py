"""Python computes for one visitor at a time, so slow work lets quick work pass, and takes turns."""

import time
from collections.abc import Callable
from threading import Lock

# Work counts as quick until it has used this much processor time. A turn lasts as long.
_TURN_SECONDS = 0.08
_PATIENCE_SECONDS = 0.5

_quick: set["Job"] = set()
_turn = Lock()


class Job:
    """One run of a page. `check` may raise to end it, and is called while it waits."""

    def __init__(self, check: Callable[[], object]) -> None:
        self._check, self._has_turn = check, False
        self._used, self._since = time.thread_time(), time.monotonic()

    def __enter__(self) -> "Job":
        _quick.add(self)
        return self

    def __exit__(self, *_: object) -> None:
        _quick.discard(self)
        if self._has_turn:
            self._has_turn = False
            _turn.release()

    def pause(self) -> None:
        """A place where the work can stop for others."""
        self._check()
        used, lasted = time.thread_time() - self._used, time.monotonic() - self._since
        if used > _TURN_SECONDS or lasted > _PATIENCE_SECONDS:
            self.give_way()

    def give_way(self) -> None:
        self.__exit__()
        until = time.monotonic() + _PATIENCE_SECONDS
        # A lock is not fair: without this moment, its last holder would take it again.
        time.sleep(0.0005)
        while (_quick and time.monotonic() < until) or not _turn.acquire(timeout=0.1):
            time.sleep(0.002)
            self._check()
        self._has_turn, self._used, self._since = True, time.thread_time(), time.monotonic()
