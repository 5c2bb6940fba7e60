"""One HTML file that holds the player, Plotly and a scene, and needs no network."""

import base64
import json
from collections.abc import Iterable

from linreg_ui.player import PLOTLY, SHEETS, WEB

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Descent Explorer</title>
<link rel="icon" href="data:,">
<style>
* {{ box-sizing: border-box; }}
body {{ margin: 0; padding: 0.7rem 0.9rem 0; }}
[data-send] {{ display: none; }}
{style}
</style>
<script src="{plotly}"></script>
<script type="importmap">{modules}</script>
<body>
{packets}
<script type="module">import "offline.js";</script>
</body>
</html>
"""


def offline_page(packets: Iterable[bytes]) -> bytes:
    """Everything travels as base64, so no text in a scene can end a script element."""
    # A module at a data address has no folder, so its neighbours are imported by bare name.
    modules = {
        path.name: _address(path.read_bytes().replace(b'from "./', b'from "'))
        for path in sorted(WEB.glob("*.js"))
    }
    return _PAGE.format(
        style="".join(sheet.read_text(encoding="utf-8") for sheet in SHEETS),
        plotly=_address((PLOTLY / "plotly.min.js").read_bytes()),
        modules=json.dumps({"imports": modules}),
        packets="\n".join(
            f'<script type="text/plain" data-packet>{base64.b64encode(packet).decode()}</script>'
            for packet in packets
        ),
    ).encode()


def _address(script: bytes) -> str:
    return f"data:text/javascript;charset=utf-8;base64,{base64.b64encode(script).decode()}"
