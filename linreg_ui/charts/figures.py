"""Plotly figures as plain data, which spares each rerun the checks of plotly.graph_objects."""

import base64
import json
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg_core.checks import Array
from linreg_core.surface import Interval
from linreg_ui.text import chart_text

Figure = dict[str, Any]
Frame = tuple[Interval, Interval]
DASHED = (3.0, 2.5)


def color(name: str) -> dict[str, str]:
    """A colour of the player's style sheet. The browser fills it in for its theme."""
    return {"$color": name}


def sized(pixels: float) -> dict[str, float]:
    """A size on a small screen. It grows with the type on a large one."""
    return {"$size": pixels}


def to_json(part: Figure | Sequence[Figure]) -> str:
    return json.dumps(part, default=_typed_array, separators=(",", ":"), allow_nan=False)


def _typed_array(values: Array) -> dict[str, str]:
    data = base64.b64encode(values.astype("<f8").tobytes()).decode()
    return {"dtype": "f8", "bdata": data, "shape": ",".join(map(str, values.shape))}


def padded(values: Array | Sequence[float], share: float = 0.07) -> Interval:
    low, high = float(np.min(values)), float(np.max(values))
    margin = share * (high - low) or 0.5 * abs(high) or 1.0
    return low - margin, high + margin


def axis(title: str, interval: Interval, **more: Any) -> Figure:
    """`title` is plain text. Past a billion, Plotly's letters (T, n, µ) mean little to people."""
    size = max(abs(interval[0]), abs(interval[1]))
    form = "B" if 1e-2 < size < 1e10 else "power"
    text = {"text": chart_text(title)}
    return {"type": "linear", "title": text, "range": interval, "exponentformat": form, **more}


def log_axis(title: str, low: float, high: float, **more: Any) -> Figure:
    powers = math.log10(low), math.log10(high)
    style = {"type": "log", "exponentformat": "power", "minorloglabels": "complete"}
    return axis(title, powers, **style, **more)


def flat_layout(x: Figure, y: Figure) -> str:
    return to_json({"xaxis": x, "yaxis": y})


def solid_layout(*axes: tuple[str, Interval], turn: float = -0.4) -> str:
    """The camera looks from the front, turned by `turn` radians towards the right."""
    # WebGL text has no way to escape a tag, and no superscripts.
    x, y, z = (
        axis(title.translate(str.maketrans("<>&", "‹›＆")), interval, exponentformat="B")
        for title, interval in axes
    )
    eye = {"x": 1.95 * math.sin(turn), "y": -1.95 * math.cos(turn), "z": 1.2}
    camera = {"eye": eye, "center": {"x": 0, "y": 0, "z": -0.32}}
    scene = {"xaxis": x, "yaxis": y, "zaxis": z, "camera": camera, "dragmode": "turntable"}
    shape = {"aspectmode": "manual", "aspectratio": {"x": 1.5, "y": 1.25, "z": 0.7}}
    return to_json({"scene": scene | shape})


def trace(mode: str, x: Array, y: Array, hover: str, **more: Any) -> Figure:
    template = f"{hover}<extra></extra>"
    return {"type": "scatter", "mode": mode, "x": x, "y": y, "hovertemplate": template, **more}


def scatter(x: Array, y: Array, z: Array | None = None) -> str:
    """A panel's traces for data points: the more there are, the smaller and fainter."""
    size, opacity = (11, 1) if len(x) <= 30 else (7, 0.7) if len(x) <= 500 else (4.5, 0.45)
    marker = {"color": color("data"), "size": sized(size), "opacity": opacity}
    dots = trace("markers", x, y, "%{x:,.7~g}, %{y:,.7~g}", marker=marker)
    if z is not None:
        marker["size"] = sized(size / 2.2)
        dots |= {"type": "scatter3d", "z": z, "hoverinfo": "skip", "hovertemplate": ""}
    return to_json([dots])
