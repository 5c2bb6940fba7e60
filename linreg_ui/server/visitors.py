"""Keeps uploads inside the memory budget, and frees the memory of visitors who have left."""

import asyncio
import gc
import os
import re
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from anyio import to_thread
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit import runtime

from linreg_ui import budget
from linreg_ui.controls.tab import TABS
from linreg_ui.server.sockets import send_at_once
from linreg_ui.state.imports import MAX_KEPT_BYTES, SMALLER_FILE
from linreg_ui.state.storage import keeps_all

# So long may a phone sleep and find its session again. Streamlit's own limit must be longer.
_AWAY_SECONDS = 60
_READING_SECONDS = 15


def admitting_uploads(app: ASGIApp) -> ASGIApp:
    """Streamlit spools a file to disk, and with its last bytes loads it into memory.

    Large files take that step one at a time, each after the one before has been read.
    """
    turn = asyncio.Lock()

    async def admit(scope: Scope, receive: Receive, send: Send) -> None:
        upload = re.search(r"/_stcore/upload_file/([^/]+)/", scope.get("path", ""))
        if not (upload and scope.get("method") == "PUT" and (tab := TABS.get(upload[1]))):
            await app(scope, receive, send)
            return
        size, held = 0, AsyncExitStack()

        async def receive_in_turn() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if message.get("more_body") is False:
                if size > MAX_KEPT_BYTES:
                    await held.enter_async_context(turn)
                await to_thread.run_sync(budget.require, size, SMALLER_FILE, True)
            return message

        async with held:
            try:
                tab.file_read.clear()
                await app(scope, receive_in_turn, send)
            except budget.NoRoom as refusal:
                # The uploader would show a bare status code, so the page explains instead.
                tab.session.turn_away(str(refusal))
                await Response(status_code=204)(scope, receive, send)
            else:
                if size > MAX_KEPT_BYTES:
                    await to_thread.run_sync(tab.file_read.wait, _READING_SECONDS)

    return admit


@asynccontextmanager
async def tidying_up(_: object) -> AsyncIterator[None]:
    budget.begin(int(os.environ.get("DESCENT_MEMORY_MB", 690)))
    # What is loaded by now stays, and need not be searched for garbage again and again.
    gc.freeze()
    send_at_once()
    # A thread that wakes up waits this long for one that computes, and a page wakes many times.
    sys.setswitchinterval(0.001)
    task = asyncio.create_task(_tidy())
    yield
    task.cancel()


async def _tidy() -> None:
    """Streamlit would keep 128 closed sessions, until later ones push them out."""
    seen: dict[str, float] = {}
    while True:
        await asyncio.sleep(1)
        now, server = time.monotonic(), runtime.get_instance()
        seen = {id: now if server.is_active_session(id) else seen.get(id, now) for id in list(TABS)}
        if _close({id: now - at for id, at in seen.items() if at < now}):
            budget.release_unused()


def _close(away: dict[str, float]) -> bool:
    """Where memory is short, sessions go at once if no visitor can lose anything by it."""
    short = budget.in_use() > budget.total / 2
    present = {tab.session.id for id, tab in list(TABS.items()) if id not in away}
    closed = False
    for id, seconds in away.items():
        tab = TABS.get(id)
        needless = tab and (keeps_all(tab.session) or tab.session.id in present)
        if seconds > _AWAY_SECONDS or (short and needless):
            runtime.get_instance().close_session(id)
            TABS.pop(id, None)
            closed = True
    return closed
