"""Our marks must sit on Plotly's own points. Both are found by their colour in a screenshot."""

import io

import numpy as np
import pytest
from PIL import Image

# The run starts at the bottom of the bowl, so the dot at the head of its path is at m = 2, b = 1.
AT_THE_BOTTOM = "?m0=2&b0=1&epochs=0"
MODEL, MAGENTA = (200, 70, 10), (255, 0, 255)
PROBES = {
    "map": {"type": "scatter", "x": [2], "y": [1]},
    "surface": {"type": "scatter3d", "x": [2], "y": [1], "z": [0]},
}


def centre(panel, colour):
    pixels = np.asarray(
        Image.open(io.BytesIO(panel.locator(".de-area").screenshot())).convert("RGB")
    )
    rows, columns = np.nonzero(np.abs(pixels - np.array(colour)).sum(axis=2) < 40)
    assert len(rows) > 10
    return np.array([columns.mean(), rows.mean()])


def gap(screen, name):
    panel = screen.panel(name)
    screen.page.wait_for_timeout(700)
    ours = centre(panel, MODEL)
    probe = PROBES[name] | {"mode": "markers", "marker": {"color": "magenta", "size": 9}}
    # Without the surface, which would hide half of the probe.
    panel.locator(".de-plot").evaluate(
        """async (plot, probe) => {
            await Plotly.addTraces(plot, probe);
            if (probe.z) await Plotly.restyle(plot, { opacity: 0 }, [0]);
            plot.nextElementSibling.style.visibility = "hidden";
        }""",
        probe,
    )
    screen.page.wait_for_timeout(500)
    return np.hypot(*(ours - centre(panel, MAGENTA))), ours


@pytest.mark.parametrize("ratio", [1, 2])
@pytest.mark.parametrize("name", PROBES)
def test_a_mark_stays_on_its_point_after_zoom_rotation_and_resize(visit, name, ratio):
    screen = visit(AT_THE_BOTTOM, device_scale_factor=ratio)
    panel = screen.panel(name)
    before = centre(panel, MODEL)
    screen.page.set_viewport_size({"width": 1500, "height": 900})
    screen.page.wait_for_timeout(500)
    box = panel.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if name == "surface":
        screen.drag(middle, (middle[0] + 70, middle[1] + 25))
    else:
        panel.locator(".de-plot").evaluate(
            "p => Plotly.relayout(p, {'xaxis.range': [0, 3], 'yaxis.range': [0.2, 3]})"
        )
    panel.hover()
    panel.get_by_role("button", name="Zoom in").click()
    if name == "map":
        panel.get_by_role("button", name="Zoom out").click()
    screen.page.mouse.move(0, 0)
    distance, after = gap(screen, name)
    assert np.hypot(*(after - before)) > 20
    assert distance < 1.5 * ratio
