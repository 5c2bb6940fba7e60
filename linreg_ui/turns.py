"""Python computes for one visitor at a time, so slow work lets quick work pass, and takes turns."""

import time
from collections.abc import Callable
from threading import Lock

# Work counts as quick until it has used this much processor time. A turn lasts as long.
_TURN_SECONDS = 0.05
# However busy the server is, slow work gets a turn this often.
_PATIENCE_SECONDS = 0.5
_GLANCE_SECONDS = 0.002

_turn = Lock()


class Job:
    """One run of a page. `check` may raise to end it, and is called while it waits."""

    def __init__(self, check: Callable[[], object]) -> None:
        self._check, self._has_turn = check, False
        self._used, self._since = time.thread_time(), time.monotonic()

    def __enter__(self) -> "Job":
        return self

    def __exit__(self, *_: object) -> None:
        if self._has_turn:
            self._has_turn = False
            _turn.release()

    def pause(self) -> None:
        """A place where the work can stop for others. One that only waits must pass its turn on."""
        self._check()
        if time.thread_time() - self._used > _TURN_SECONDS:
            self.give_way()
        elif time.monotonic() - self._since > 2 * _TURN_SECONDS:
            self.__exit__()

    def give_way(self, patience: float = _PATIENCE_SECONDS) -> None:
        until = time.monotonic() + patience
        if self._has_turn:
            self.__exit__()
            time.sleep(_GLANCE_SECONDS)  # A lock is not fair: we would take it again at once.
        while not _turn.acquire(timeout=_PATIENCE_SECONDS):
            self._check()
        self._has_turn = True
        while time.monotonic() < until and _others_are_busy():
            pass
        self._check()
        self._used, self._since = time.thread_time(), time.monotonic()


def _others_are_busy() -> bool:
    """Sleep for a moment, and see whether the process goes on computing."""
    before = time.process_time()
    time.sleep(_GLANCE_SECONDS)
    return time.process_time() - before > _GLANCE_SECONDS / 2
