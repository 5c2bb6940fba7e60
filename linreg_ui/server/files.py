"""The scripts that every visitor fetches: compressed once, cached for good, and announced early.

Left to itself, Streamlit sends its own scripts uncompressed, and compresses plotly.js anew for
each visit. That is two thirds of what a visit costs the server.
"""

import gzip
from functools import cache
from pathlib import Path

import streamlit as st
from anyio import to_thread
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from linreg_ui.player import PLOTLY, SHEETS, WEB
from linreg_ui.player.component import ADDRESSES
from linreg_ui.state.pages import PAGES

_STREAMLIT = Path(st.__file__).with_name("static")
_TYPES = {".js": "text/javascript", ".css": "text/css"}
_FOR_GOOD = {
    "Cache-Control": "public, immutable, max-age=31536000",
    "Content-Encoding": "gzip",
    "Vary": "Accept-Encoding",
}
_FILES = {
    f"{address}/{path.relative_to(folder).as_posix()}": path
    for folder, address in {_STREAMLIT / "static": "static", **ADDRESSES}.items()
    for path in folder.rglob("*")
    if path.suffix in _TYPES
}


def compressed(path: Path) -> bytes:
    # plotly.js runs most of its code as it loads. With V8's hint, Chrome compiles it aside.
    hint = b"//# allFunctionsCalledOnLoad\n" if path.parent == PLOTLY else b""
    return gzip.compress(hint + path.read_bytes(), compresslevel=6)


@cache
def front_page() -> str:
    """Streamlit's page, with the player's files named in it so that they need not wait for it."""
    player = ADDRESSES[WEB]
    links = [
        f'<link rel="preload" as="script" href="./{ADDRESSES[PLOTLY]}/plotly.min.js">',
        *(f'<link rel="preload" as="style" href="./{player}/{css.name}">' for css in SHEETS),
        *(f'<link rel="modulepreload" href="./{player}/{js.name}">' for js in WEB.glob("*.js")),
    ]
    page = (_STREAMLIT / "index.html").read_text(encoding="utf-8")
    return page.replace("</head>", "".join(links) + "</head>")


def serving_files(app: ASGIApp) -> ASGIApp:
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/") + "/"
    ready: dict[Path, bytes] = {}

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        answer = app
        if scope.get("method") == "GET":
            name = scope["path"].removeprefix(base)
            if name in ("", *PAGES):
                answer = HTMLResponse(front_page(), headers={"Cache-Control": "no-cache"})
            elif name in _FILES and "gzip" in Headers(scope=scope).get("accept-encoding", ""):
                if (path := _FILES[name]) not in ready:
                    ready[path] = await to_thread.run_sync(compressed, path)
                answer = Response(ready[path], headers=_FOR_GOOD, media_type=_TYPES[path.suffix])
        await answer(scope, receive, send)

    return serve
