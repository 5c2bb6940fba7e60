"""Drags of the start, of the line and of μ. Each is followed with no word to the server."""

import re
from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from linreg_core import train
from linreg_core.optimizers import Momentum, Nesterov
from linreg_io.datasets import load
from linreg_ui.text import number

X = np.arange(1.0, 7)
Y = 2 * X + 1
SIX = "?dataset=six-points"
# A line that is in view from end to end, with 6 as its height in the middle, at x = 3.5.
FLAT = f"{SIX}&m0=0&b0=6"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
COUNT_MESSAGES = """window.sent = 0;
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { window.sent++; send.call(this, data); };"""


@pytest.fixture
def ready(visit):
    def open_(link, **options):
        return visit(link, script=COUNT_MESSAGES, **options).shows(ladder="true", starts="true")

    return open_


def next_frame(screen):
    screen.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def hold(screen, start, end):
    """Drag, keep the button down, and wait for one frame. The server has heard nothing of it."""
    mouse, sent = screen.page.mouse, screen.page.evaluate("sent")
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=4)
    next_frame(screen)
    assert screen.page.evaluate("sent") == sent > 0


def swipe(screen, start, end, lift=True):
    finger = screen.page.context.new_cdp_session(screen.page)
    for step, (x, y) in enumerate(np.linspace(start, end, 8).tolist()):
        kind = "touchMove" if step else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        next_frame(screen)
    if lift:
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return finger


def answered(screen):
    """The start in the fields, once the exact run has taken the place of the preview."""
    screen.shows(status=re.compile(".+"))
    screen.page.locator("[data-test-script-state=notRunning]").wait_for()
    fields = (screen.page.get_by_label(f"Initial {name}", exact=True) for name in "mb")
    return tuple(float(field.input_value()) for field in fields)


def centre(locator, across=0.5):
    box = locator.bounding_box()
    return np.array([box["x"] + across * box["width"], box["y"] + box["height"] / 2])


def handle(screen, name):
    return screen.button(re.compile(f"^{name}.*arrow keys"))


@pytest.mark.parametrize(
    ("link", "plan"),
    [
        ("", {}),
        ("&optimizer=momentum", {"optimizer": "momentum"}),
        ("&batch=2&decay=0.1", {"batch_size": 2, "decay": 0.1}),
        ("&scaling=standardize", {"scaling": "standardize"}),
    ],
)
def test_the_run_under_a_drag_of_the_start_is_the_exact_one(ready, link, plan):
    screen = ready(f"{SIX}&alpha=0.01&epochs=30{link}")
    hold(screen, screen.place("map", 1, 0), screen.place("map", 3, 2))
    m0, b0 = screen.line
    scale, shift = (X.std(), X.mean()) if "scaling" in plan else (1, 0)
    assert (m0 * scale, b0 + m0 * shift) == approx((3, 2), abs=0.1)
    run = train(X, Y, 0.01, 30, m0, b0, **plan)
    screen.press("End").shows(epoch=30)
    assert (*screen.line, screen.read("loss")) == approx((run.m[-1], run.b[-1], run.loss[-1]), 1e-4)
    miss = screen.player.locator("[data-channel=miss]").inner_text()
    assert float(miss) == approx(np.sqrt(np.mean((run.predict(X) - Y) ** 2)), 1e-3)
    screen.page.mouse.up()
    assert answered(screen) == approx((m0, b0), abs=0.01)


def test_an_adaptive_rule_is_followed_by_an_estimate_that_says_so(ready):
    screen = ready(f"{SIX}&optimizer=adam&alpha=0.05&epochs=15")
    hold(screen, screen.place("map", 1, 0), screen.place("map", 4, 2))
    expect(screen.player).to_contain_text("An estimate of the run")
    run = train(X, Y, 0.05, 15, *screen.line, optimizer="adam")
    assert screen.press("End").shows(epoch=15).line == approx((run.m[-1], run.b[-1]), abs=0.02)


@pytest.mark.parametrize("scaling", ["none", "standardize", "minmax"])
def test_the_line_lifts_by_its_middle_and_tilts_by_its_ends(ready, scaling):
    screen = ready(f"{FLAT}&scaling={scaling}")
    hold(screen, screen.place("fit", 3.4, 6), screen.place("fit", 3.4, 9))
    m, b = screen.line
    assert (m, b) == approx((0, 9), abs=0.1)
    assert screen.read("loss") == approx(np.mean((m * X + b - Y) ** 2), 1e-4)
    screen.page.mouse.up()
    assert answered(screen) == approx((0, 9), abs=0.1)
    screen.shows(ready="true", starts="true")
    hold(screen, screen.place("fit", 5.5, b), screen.place("fit", 5.5, b + 3))
    m, lower = screen.line
    assert (m, m * 3.5 + lower) == approx((1.5, b), abs=0.07)
    screen.page.mouse.up()
    assert answered(screen) == approx((m, lower), abs=0.02)


def test_the_line_that_is_taken_late_in_a_run_becomes_the_start(ready):
    screen = ready("?dataset=penguins").press("End").until("epoch", "v > 0")
    (m, b), x = screen.line, load("penguins").frame["flipper length"]
    middle = (x.min() + x.max()) / 2
    hold(screen, *(screen.place("fit", middle, m * middle + b + up) for up in (0, 1000)))
    screen.shows(epoch=0)
    assert screen.line == (approx(m, 1e-4), approx(b + 1000, abs=50))


def test_the_line_shows_what_a_drag_would_do_and_a_click_changes_nothing(ready):
    screen = ready(FLAT)
    for x, kind in ((1.2, "tilt"), (3.5, "lift"), (5.8, "tilt")):
        screen.page.mouse.move(*screen.place("fit", x, 6))
        expect(screen.player.locator(".de-active")).to_have_attribute("data-handle", kind)
    screen.page.mouse.move(*screen.place("fit", 2, 11))
    expect(screen.player.locator(".de-active")).to_have_count(0)
    screen.press("End").shows(epoch=100).page.mouse.click(*screen.place("fit", 3.5, 8))
    next_frame(screen)
    assert (screen.read("epoch"), answered(screen)) == (100, (0, 6))


def test_a_start_that_changes_nothing_still_brings_the_verdict_back(ready):
    screen = ready(SIX)
    for _ in range(2):
        hold(screen, screen.place("map", 1, 0), screen.place("map", 3, 2))
        screen.shows(status="").page.mouse.up()
        assert answered(screen) == approx((3, 2), abs=0.1)


def test_points_are_drawn_beside_and_on_a_line_that_can_be_moved(ready):
    screen = ready("?dataset=points&m0=0&b0=6&alpha=0.01&epochs=10")
    hold(screen, screen.place("fit", 3.7, 6), screen.place("fit", 3.7, 4))
    screen.page.mouse.up()
    m, b = answered(screen)
    assert (m, b) == approx((0, 4), abs=0.15)
    assert screen.read("loss") == approx(np.mean((b - Y) ** 2))
    # A click on the line adds a point that it fits, and a point on the line is dragged first.
    screen.shows(ready="true").page.mouse.click(*screen.place("fit", 5, b))
    screen.until("loss", f"Math.abs(v - {np.sum((b - Y) ** 2) / 7}) < 0.01").shows(ready="true")
    screen.drag(screen.place("fit", 5, b), screen.place("fit", 5, b + 7))
    screen.until("loss", f"Math.abs(v - {(np.sum((b - Y) ** 2) + 49) / 7}) < 0.4")
    assert screen.line == (m, b)


def test_a_drag_of_momentum_shows_its_run(ready):
    screen = ready(f"{SIX}&optimizer=nesterov&alpha=0.01&epochs=40&epoch=40").shows(momentum=0.9)
    slider = screen.page.get_by_role("slider", name="Momentum slider")
    hold(screen, centre(slider, 0.8), centre(slider, 0.4))
    mu = screen.read("momentum")
    assert 0.3 < mu < 0.6
    assert screen.read("m") == approx(train(X, Y, 0.01, 40, optimizer=Nesterov(mu)).m[-1], 1e-6)
    screen.page.mouse.up()
    expect(screen.page).to_have_url(re.compile(f"momentum={mu}"))


def test_the_keyboard_moves_the_start_the_line_and_momentum(ready):
    screen = ready(f"{FLAT}&optimizer=momentum")
    handle(screen, "Left end").focus()
    screen.press("Tab").press("ArrowUp").press("ArrowUp").until("b", "v > 6.7")
    m, b = answered(screen)
    assert m == approx(0, abs=1e-9) and screen.read("epoch") == 0
    screen.press("Tab").press("ArrowUp").until("m", "v > 0.1")
    m, lower = answered(screen)
    assert m * 3.5 + lower == approx(b, abs=0.01)
    handle(screen, "Start").focus()
    screen.press("ArrowRight").until("m", f"v > {m + 0.1}").press("ArrowDown")
    screen.until("b", f"v < {lower - 0.1}")
    start = answered(screen)
    screen.page.get_by_role("slider", name="Alpha slider").focus()
    screen.press("Tab").press("ArrowLeft").shows(momentum=0.88)
    expect(screen.page).to_have_url(re.compile("momentum=0.88"))
    assert screen.line == approx(start)
    expect(screen.press("?").page.get_by_role("dialog", name="Keys")).to_contain_text("tilt")


def test_a_finger_moves_the_handles_and_momentum(ready):
    screen = ready(f"{FLAT}&optimizer=momentum", **PHONE)
    swipe(screen, centre(handle(screen, "Middle")), screen.place("fit", 3.5, 9))
    screen.until("b", "Math.abs(v - 9) < 0.2").shows(status=re.compile(".+"), starts="true")
    end, top = centre(handle(screen, "Right end")), screen.panel("fit").bounding_box()["y"]
    finger = swipe(screen, end, end + np.array([0, 50]), lift=False)
    assert screen.shows(status="").panel("fit").bounding_box()["y"] == top
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    screen.until("m", "v < -1").shows(status=re.compile(".+"), starts="true", ready="true")
    screen.panel("map").evaluate("panel => panel.scrollIntoView({ block: 'center' })")
    top, (m, b) = screen.panel("map").bounding_box()["y"], screen.line
    swipe(screen, centre(handle(screen, "Start")), screen.place("map", m, 0))
    screen.until("b", f"Math.abs(v) < {b / 20}").shows(status=re.compile(".+"))
    assert screen.panel("map").bounding_box()["y"] == top
    slider = screen.page.get_by_role("slider", name="Momentum slider")
    swipe(screen, centre(slider, 0.8), centre(slider, 0.3))
    expect(screen.page).to_have_url(re.compile(r"momentum=0\.[23]"))


@pytest.mark.parametrize(("panel", "x", "y"), [("fit", 2.3, 6), ("map", 3, 0)])
def test_off_the_handles_a_finger_scrolls_the_page(ready, panel, x, y):
    screen = ready(FLAT, **PHONE)
    screen.panel(panel).evaluate("panel => panel.scrollIntoView({ block: 'center' })")
    top, (across, down) = screen.panel(panel).bounding_box()["y"], screen.place(panel, x, y)
    swipe(screen, (across, down), (across, down - 120))
    assert screen.panel(panel).bounding_box()["y"] < top - 50
    assert screen.shows(status="descending").line == (0, 6)


def test_the_exported_page_follows_each_drag(ready, visit, tmp_path):
    screen = ready(f"{FLAT}&optimizer=momentum&alpha=0.01&epochs=40")
    screen.button("Export").click()
    saved = tmp_path / "descent.html"
    saved.write_bytes(screen.download("HTML file").read_bytes())
    offline = visit(saved.as_uri(), offline=True).shows(ladder="true", starts="true")
    offline.drag(offline.place("fit", 3.5, 6), offline.place("fit", 3.5, 9))
    b = offline.until("b", "Math.abs(v - 9) < 0.1").read("b")
    run = train(X, Y, 0.01, 40, 0, b, optimizer="momentum")
    assert offline.press("End").shows(epoch=40).read("m") == approx(run.m[-1], 1e-2)
    slider = offline.page.get_by_role("slider", name="Momentum slider")
    offline.drag(centre(slider, 0.8), centre(slider, 0.4))
    next_frame(offline)
    run = train(X, Y, 0.01, 40, 0, 6, optimizer=Momentum(offline.read("momentum")))
    assert offline.read("m") == approx(run.m[-1], 1e-6)
    # The runs from other starts were made with the page's own μ.
    offline.drag(offline.place("map", 1, 0), offline.place("map", 3, 2))
    expect(offline.shows(momentum=0.9).player).to_contain_text("μ 0.9")


@pytest.mark.parametrize(
    "link", ["?dataset=diamonds&alpha=0.00001234&epochs=10000", "?dataset=king-county&alpha=2"]
)
def test_the_sliders_marks_and_the_read_out_have_room(ready, link):
    screen = ready(link)
    for width, height in ((1024, 768), (1280, 720), (1920, 1080), (390, 844)):
        screen.page.set_viewport_size({"width": width, "height": height})
        # Streamlit's sidebar slides away on a phone.
        screen.page.wait_for_timeout(600)
        check_room(screen)


def check_room(screen):
    parts = [".de-best span", ".de-limit span", ".de-slider-value", ".de-speed", ".de-epoch"]
    boxes = {part: screen.player.locator(part).bounding_box() for part in parts}
    bar, rail = (
        screen.player.locator(part).bounding_box() for part in (".de-controls", ".de-rail")
    )
    thumb = 1.1 * screen.player.evaluate("root => parseFloat(getComputedStyle(root).fontSize)")
    boxes["thumb"] = rail | {"y": rail["y"] + (rail["height"] - thumb) / 2, "height": thumb}
    for (one, a), (other, b) in combinations(boxes.items(), 2):
        sides = (("x", "width"), ("y", "height"))
        apart = max(max(a[at] - b[at] - b[side], b[at] - a[at] - a[side]) for at, side in sides)
        assert apart >= 0, (one, other)
    for box in (boxes[part] for part in parts[:2]):
        assert box["y"] >= bar["y"] and box["x"] + box["width"] <= rail["x"] + rail["width"]

    spills = """readout => [readout, ...readout.children].some(
        (part) => part.scrollWidth > part.clientWidth)"""
    for key in ("Home", "End"):
        next_frame(screen.press(key))
        expect(screen.player).to_contain_text("typical miss")
        miss = number(screen.read("loss") ** 0.5)
        expect(screen.player.locator("[data-channel=miss]")).to_have_text(miss)
        assert not screen.player.locator(".de-readout").evaluate(spills), screen.page.viewport_size
