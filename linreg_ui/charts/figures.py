"""Plotly figures as plain data, which spares each rerun the checks of plotly.graph_objects."""

import base64
import json
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg_core.checks import Array
from linreg_core.surface import Interval
from linreg_ui.player.backdrop import Backdrop, Dots, Ruler
from linreg_ui.text import chart_text, number

Figure = dict[str, Any]
Frame = tuple[Interval, Interval]
DASHED = (3.0, 2.5)
_BACK_EDGE = np.array([[0, 1, 1], [1, 1, 1]])


def color(name: str) -> dict[str, str]:
    """A colour of the player's style sheet. The browser fills it in for its theme."""
    return {"$color": name}


def sized(pixels: float) -> dict[str, float]:
    """A size on a small screen. It grows with the type on a large one."""
    return {"$size": pixels}


def to_json(part: Figure | Sequence[Figure]) -> str:
    return json.dumps(part, default=_typed_array, separators=(",", ":"), allow_nan=False)


def _typed_array(values: Array) -> dict[str, str]:
    kind = "u2" if values.dtype.kind == "i" else "f8"
    data = base64.b64encode(values.astype(f"<{kind}").tobytes()).decode()
    return {"dtype": kind, "bdata": data, "shape": ",".join(map(str, values.shape))}


def padded(values: Array | Sequence[float], share: float = 0.07) -> Interval:
    low, high = float(np.min(values)), float(np.max(values))
    margin = share * (high - low) or 0.5 * abs(high) or 1.0
    return low - margin, high + margin


def _exponents(size: float) -> str:
    """Past a billion, Plotly's letters (T, n, µ) mean little to people."""
    return "B" if 1e-2 < size < 1e10 else "power"


def axis(title: str, interval: Interval, **more: Any) -> Figure:
    """`title` is plain text."""
    form = _exponents(max(abs(interval[0]), abs(interval[1])))
    text = {"text": chart_text(title)}
    return {"type": "linear", "title": text, "range": interval, "exponentformat": form, **more}


def log_axis(title: str, low: float, high: float, **more: Any) -> Figure:
    powers = math.log10(low), math.log10(high)
    style = {"type": "log", "exponentformat": "power", "minorloglabels": "complete"}
    if 0.8 < powers[1] - powers[0] < 2.5:
        # Plotly would label each digit here, and the labels would collide.
        style |= {"dtick": "D2", "exponentformat": _exponents(high)}
    return axis(title, powers, **style | more)


def flat_layout(x: Figure, y: Figure) -> str:
    return to_json({"xaxis": x, "yaxis": y})


def solid_layout(
    *intervals: Interval, turn: float = 0.4, wall: float = 0.0, skyline: Array = _BACK_EDGE
) -> str:
    """The camera looks from the front, turned by `turn` radians towards the right.

    It sees the middle of the floor over a `wall` of that slope: 1 rises to the top of the box at
    its front edge. The browser makes the box as large as it can with the `skyline` in view: points
    whose coordinates run from 0 to 1 across the box. It draws `rulers` for axes.
    """
    x, y, z = ({"range": interval, "visible": False} for interval in intervals)
    lift = float(np.interp(wall, [0.3, 1.2], [0.55, 0.9]))
    eye = {"x": 4 * math.sin(turn), "y": -4 * math.cos(turn), "z": 4 * lift}
    tallest = {"x": 1, "y": 1, "z": 0.42 * lift / max(wall, 0.15)}
    camera = {"eye": eye, "projection": {"type": "orthographic"}}
    scene: Figure = {"xaxis": x, "yaxis": y, "zaxis": z, "camera": camera, "aspectmode": "manual"}
    scene |= {"aspectratio": tallest, "dragmode": "turntable", "hovermode": False}
    return to_json({"scene": scene, "meta": skyline.round(2).tolist()})


def rulers(*axes: tuple[str, Interval]) -> Backdrop:
    """The axes of a 3D chart, each with a few round numbers."""
    made = []
    for title, (low, high) in axes:
        span = high - low or 1.0
        power = 10.0 ** math.floor(math.log10(span / 5))
        step = power * next(factor for factor in (1, 2, 5, 10) if factor * power >= span / 5)
        values = step * np.arange(np.ceil(low / step), np.floor(high / step) + 1)
        made.append(Ruler(title, ((values - low) / span).tolist(), list(map(_short, values))))
    return Backdrop(rulers=made)


def _short(value: float) -> str:
    """As on the flat axes: 20k, 1.5M, 3B, and then powers of ten."""
    for size, letter in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if max(size, 1e4) <= abs(value) < 1e10:
            return number(value / size) + letter
    return number(value)


def trace(mode: str, x: Array, y: Array, hover: str, **more: Any) -> Figure:
    template = f"{hover}<extra></extra>"
    return {"type": "scatter", "mode": mode, "x": x, "y": y, "hovertemplate": template, **more}


def dots(x: Array, y: Array) -> Dots:
    """Data points: the more there are, the smaller and fainter."""
    radius, opacity = (5.5, 1.0) if len(x) <= 30 else (3.6, 0.75) if len(x) <= 500 else (2.2, 0.45)
    return Dots(x, y, radius, opacity)


def scatter3d(x: Array, y: Array, z: Array) -> str:
    look = dots(x, y)
    marker = {"color": color("data"), "size": sized(look.radius), "opacity": look.opacity}
    cloud = {"type": "scatter3d", "mode": "markers", "x": x, "y": y, "z": z, "marker": marker}
    return to_json([cloud | {"hoverinfo": "skip"}])
