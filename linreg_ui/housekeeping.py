"""Frees the memory of visitors who have left.

Streamlit lets go of a closed session, and of its uploads, only when Python's full garbage
collection finds it. That would rarely run by itself, and after every rerun it would add to the
wait. So one runs a little after a visitor arrives, once for all who arrive together.
"""

import gc
from threading import Lock, Timer

_DELAY_SECONDS = 3.0
_due = Lock()


def collect_soon() -> None:
    if _due.acquire(blocking=False):
        timer = Timer(_DELAY_SECONDS, _collect)
        timer.daemon = True
        timer.start()


def _collect() -> None:
    _due.release()
    gc.collect()
