"""The first page's four panels in plain Plotly: four charts, or with ?animate=1 one animation.

It has the app's own advantages: the same `train`, a cached table, a sample of the points and a
thinned path. What differs is the way to the screen.
"""

from typing import Any

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots

from linreg_core import Plan, Problem, follow
from linreg_core.surface import loss_grid
from linreg_io.datasets import load
from linreg_ui.charts.points import SHOWN_POINTS

FRAMES = 200
LAYOUT = {"showlegend": False, "margin": {"l": 40, "r": 10, "t": 30, "b": 30}}


@st.cache_resource
def prepare() -> tuple[Problem, list[Any]]:
    """The problem, and the trace of each panel that no setting changes."""
    houses = load("king-county")
    x, y = (houses.frame[name].to_numpy() for name in (houses.x, houses.y))
    problem = Problem.of(x, y).using(loss="mse", scaling="standardize")
    side = np.linspace(-0.2, 2.2, 40) * y.mean()
    grid = {"x": side, "y": side, "z": loss_grid(problem.bowl, side, side), "showscale": False}
    points = go.Scatter(x=x[:SHOWN_POINTS], y=y[:SHOWN_POINTS], mode="markers")
    return problem, [points, go.Scatter(), go.Contour(**grid), go.Surface(**grid)]


st.set_page_config(layout="wide")
alpha = st.sidebar.number_input("Learning rate α", value=0.001, format="%g")
epochs = int(st.query_params.get("epochs", 10_000))
problem, still = prepare()
run = follow(problem, Plan(alpha=alpha, epochs=epochs))
stops = np.unique(np.geomspace(1, len(run.loss), FRAMES).round().astype(int)) - 1


def moving(frame: int) -> list[Any]:
    past, now = stops[: frame + 1], stops[frame]
    (u, v), loss = run.theta[past].T, run.loss[past]
    ends = np.array([problem.x.min(), problem.x.max()])
    return [
        go.Scatter(x=ends, y=run.m[now] * ends + run.b[now], mode="lines"),
        go.Scatter(x=past, y=loss, mode="lines"),
        go.Scatter(x=u, y=v, mode="lines"),
        go.Scatter3d(x=u, y=v, z=loss, mode="lines"),
    ]


def animation() -> Any:
    figure = make_subplots(2, 2, specs=[[{}, {}], [{}, {"type": "scene"}]])
    figure.add_traces(still + moving(0), rows=[1, 1, 2, 2] * 2, cols=[1, 2, 1, 2] * 2)
    figure.frames = [go.Frame(data=moving(n), traces=[4, 5, 6, 7]) for n in range(len(stops))]
    # A 3D trace moves only with a redraw.
    pace = {"frame": {"duration": 0, "redraw": True}, "transition": {"duration": 0}}
    play = {"label": "Play", "method": "animate", "args": [None, pace]}
    return figure.update_layout(LAYOUT, updatemenus=[{"type": "buttons", "buttons": [play]}])


if "animate" in st.query_params:
    st.plotly_chart(animation(), height=560)
else:
    places = [*st.columns(2), *st.columns(2)]
    for n, traces in enumerate(zip(still, moving(len(stops) - 1), strict=True)):
        figure = go.Figure(traces, LAYOUT | {"title": f"α = {alpha:g}"})
        places[n].plotly_chart(figure, height=270, key=f"panel_{n}")
