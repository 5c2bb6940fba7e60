"""What stands still under the marks: the map's colours, its field of arrows, the data's tails."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

SIX = "?dataset=six-points"


def use(screen, name, tool):
    panel = screen.panel(name)
    panel.hover()
    button = panel.get_by_role("button", name=tool)
    box, body = button.bounding_box(), panel.locator(".de-body").bounding_box()
    assert box["y"] + box["height"] <= body["y"], "a tool covers the chart"
    button.click()
    screen.page.evaluate("new Promise((done) => setTimeout(() => requestAnimationFrame(done), 99))")


def pixels_of(screen, name, colour):
    """How many pixels of a panel have one of the player's colours."""
    shot = Image.open(io.BytesIO(screen.panel(name).locator(".de-area").screenshot()))
    text = screen.player.evaluate(
        """(root, name) => {
            root.style.outlineColor = `var(--de-${name})`;
            return getComputedStyle(root).outlineColor.match(/\\d+/g);
        }""",
        colour,
    )
    gaps = np.abs(np.asarray(shot.convert("RGB")) - np.array(text, dtype=int)).sum(axis=2)
    return int((gaps < 12).sum())


def in_view(screen, name, x, y):
    (left, top), box = screen.place(name, x, y), screen.panel(name).bounding_box()
    return 0 < left - box["x"] < box["width"] and 0 < top - box["y"] < box["height"]


def test_map_and_surface_share_their_colours_and_the_field_can_be_switched_on(visit):
    screen = visit("?dataset=diamonds")
    for name in ("map", "surface"):
        assert all(pixels_of(screen, name, f"level{level}") > 200 for level in (2, 4, 6))
    before = pixels_of(screen, "map", "gradient")
    use(screen, "map", "Gradient field")
    assert pixels_of(screen, "map", "gradient") > before + 200
    screen.page.reload()
    assert pixels_of(screen.shows(ready="true"), "map", "gradient") > before + 200


def test_zooming_out_shows_a_diverging_run_as_far_as_it_has_come(visit):
    screen = visit(f"{SIX}&alpha=0.09&epoch=4").shows(epoch=4)
    use(screen, "map", "Show everything")
    m, b = screen.line
    assert in_view(screen, "map", m, b)
    assert not in_view(screen, "map", 10 * m, 10 * b)


def test_a_diverging_run_can_be_zoomed_out_to_on_a_map_that_is_still_coloured(visit):
    screen = visit(f"{SIX}&alpha=0.07").press("End").shows(epoch=100)
    assert not in_view(screen, "map", *screen.line)
    use(screen, "map", "Show everything")
    assert in_view(screen, "map", *screen.line)
    assert all(pixels_of(screen, "map", f"level{level}") > 200 for level in (0, 5, 10))


def test_houses_outside_the_axes_are_counted_and_can_be_zoomed_out_to(visit):
    screen, dearest = visit("?dataset=king-county"), (12_050, 7_700_000)
    outside = screen.panel("fit").get_by_role("button", name="outside")
    assert not in_view(screen, "fit", *dearest)
    outside.click()
    expect(outside).to_be_hidden()
    screen.page.mouse.move(*screen.place("fit", *dearest))
    expect(screen.panel("fit")).to_contain_text("(12,050, 7,700,000)")


def test_equal_axes_give_a_unit_the_same_length_both_ways(visit):
    screen = visit(SIX)
    use(screen, "map", "Equal axes")
    across, up = np.abs(np.subtract(screen.place("map", 1, 1), screen.place("map", 0, 0)))
    assert abs(across - up) < 0.5


def test_a_page_that_comes_back_unchanged_draws_no_chart_again(visit):
    screen = visit(SIX)
    expect(screen.go("Step by step").panel("board")).to_be_visible()
    screen.shows(ready="true").page.evaluate(
        """() => {
            const { react } = Plotly;
            window.drawn = 0;
            Plotly.react = (...all) => (drawn++, react(...all));
        }"""
    )
    expect(screen.go("Fit a line").panel("surface")).to_be_visible()
    assert screen.shows(ready="true").page.evaluate("drawn") == 0
    assert pixels_of(screen, "surface", "level4") > 200
