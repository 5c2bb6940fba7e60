"""Keeps uploads inside the memory budget, and frees the memory of visitors who have left."""

import asyncio
import gc
import os
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from anyio import to_thread
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import runtime

from linreg_ui import budget
from linreg_ui.controls.tab import TABS
from linreg_ui.state.imports import SMALLER_FILE
from linreg_ui.state.storage import keeps_all

# So long may a phone sleep and find its session again.
_AWAY_SECONDS = 60


def admitting_uploads(app: ASGIApp) -> ASGIApp:
    """Streamlit holds a file in memory before any page hears of it."""

    async def admit(scope: Scope, receive: Receive, send: Send) -> None:
        upload = re.search(r"/_stcore/upload_file/([^/]+)/", scope.get("path", ""))
        if not (upload and scope.get("method") == "PUT" and (tab := TABS.get(upload[1]))):
            return await app(scope, receive, send)
        request = Request(scope, receive)
        size = int(request.headers.get("content-length", 0))
        try:
            give_back = await to_thread.run_sync(budget.claim, size, SMALLER_FILE, True)
        except budget.NoRoom as refusal:
            # The uploader would show a bare status code, so the page explains instead.
            tab.session.turn_away(str(refusal))
            async for _ in request.stream():
                pass
            return await Response(status_code=204)(scope, receive, send)
        try:
            await app(scope, receive, send)
        finally:
            give_back()

    return admit


@asynccontextmanager
async def tidying_up(_: object) -> AsyncIterator[None]:
    budget.total = int(os.environ.get("DESCENT_MEMORY_MB", 690)) * budget.MB
    # What is loaded by now stays, and need not be searched for garbage again and again.
    gc.freeze()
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
