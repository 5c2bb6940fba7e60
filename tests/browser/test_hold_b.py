"""With b held, the descent is a ball on one parabola."""

import numpy as np
from playwright.sync_api import expect
from pytest import approx

X = np.arange(1.0, 7)
Y = 2 * X + 1


def test_holding_b_leaves_a_parabola_and_the_best_slope_for_that_b(visit):
    screen = visit("?dataset=six-points&b0=3")
    screen.view.get_by_text("More", exact=True).click()
    screen.view.get_by_text("Hold b").click()
    expect(screen.panel("parabola")).to_be_visible()
    expect(screen.panel("map")).to_have_count(0)
    screen.press("End").shows(epoch=100, status="converged")
    assert screen.line == approx((X @ (Y - 3) / (X @ X), 3))
    screen.page.reload()
    expect(screen.panel("parabola")).to_be_visible()


def test_the_ball_follows_a_drag_and_the_keys_and_b_stays(visit):
    screen = visit("?dataset=six-points&b0=1.2345&hold_b=1").shows(ladder="true")
    screen.page.wait_for_timeout(500)
    mouse = screen.page.mouse
    mouse.move(*screen.place("parabola", 0.5, 20))
    mouse.down()
    mouse.move(*screen.place("parabola", 3.5, 30), steps=4)
    screen.until("m", "Math.abs(v - 3.5) < 0.03")
    m, b = screen.line
    assert b == approx(1.2345)
    assert screen.read("loss") == approx(np.mean((m * X + b - Y) ** 2), rel=1e-5)
    mouse.up()
    expect(screen.view.get_by_label("Initial m", exact=True)).not_to_have_value("0")
    screen.panel("parabola").locator("[data-handle=start]").press("ArrowLeft")
    screen.until("m", "v < 3.4")
    expect(screen.view.get_by_label("Initial b", exact=True)).to_have_value("1.2345")
