import json
import re
import sys

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from benchmarks.harness import launch
from linreg_core import train
from linreg_io.datasets import load
from linreg_ui.text import number

X = np.arange(1.0, 7)
Y = 2 * X + 1


def test_the_six_points_play_by_themselves_to_the_textbook_line(visit):
    screen = visit(reduced_motion="no-preference").shows(epoch=100, status="descending")
    assert screen.line == approx((2.08188, 0.64946), abs=5e-6)
    assert screen.read("loss") == approx(0.023645822275228105)
    expect(screen.player).to_contain_text("ŷ = 2.0819·x + 0.6495")


def test_uploaded_raw_house_prices_end_on_the_least_squares_line_untouched(visit):
    houses = load("king-county").frame[["living area", "price"]].to_csv()
    screen = visit("?dataset=upload", ready=False, reduced_motion="no-preference").upload(houses)
    screen.shows(playing="true").shows(playing="false", status="converged")
    assert screen.line == approx((280.6236, -43580.74), rel=1e-6)


def test_reduced_motion_waits_and_the_keys_work_without_a_click(visit):
    screen = visit().shows(epoch=0, playing="false")
    screen.press("ArrowRight").shows(epoch=1)
    assert screen.line == approx((0.6766666666666666, 0.16))
    screen.press("End").shows(epoch=100).press("ArrowLeft").shows(epoch=99)
    screen.press("PageUp").shows(epoch=98).press("Home").shows(epoch=0)
    screen.press("Space").shows(playing="true").press("Space").shows(playing="false")
    screen.press("?")
    expect(screen.page.get_by_role("dialog", name="Keys")).to_be_visible()


def test_keys_are_left_alone_while_typing_and_work_after_a_click_on_a_button(visit):
    screen = visit()
    screen.page.get_by_label("Epochs", exact=True).click()
    screen.press("End").press("ArrowRight")
    screen.button("Step forward").click()
    screen.shows(epoch=1).press("Space").shows(playing="true")


def test_the_scrubber_moves_the_playhead(visit):
    screen = visit()
    screen.page.get_by_role("slider", name="Epoch").click()
    screen.until("epoch", "v > 5 && v < 50")
    assert screen.read("m") == approx(train(X, Y).m[int(screen.read("epoch"))])


def test_playhead_zoom_and_camera_survive_a_new_alpha(visit):
    screen = visit("?epoch=37").shows(epoch=37)
    for panel, tool in (("fit", "Zoom in"), ("surface", "Turn left")):
        screen.panel(panel).hover()
        screen.panel(panel).get_by_role("button", name=tool).click()
    view = """() => {
        const layout = (id) => document.querySelector(`[data-panel=${id}] .de-plot`).layout;
        return [layout("fit").xaxis.range, Object.values(layout("surface").scene.camera.eye)];
    }"""
    zoom, eye = screen.page.evaluate(view)
    assert zoom[1] - zoom[0] < 3
    # A start outside the map makes Plotly draw the surface anew.
    screen.type("Initial m", 30).until("m", "v > 2.1").type("Learning rate α", 0.02).shows(
        alpha=0.02, epoch=37
    )
    assert screen.read("m") == approx(train(X, Y, 0.02, m0=30).m[37])
    assert screen.page.evaluate(view) == [approx(zoom), approx(eye)]
    expect(screen.page).to_have_url(re.compile("alpha=0.02"))


def test_a_drag_of_alpha_needs_no_server_and_its_release_gets_the_exact_run(visit):
    screen = visit("?epoch=100", ready=False)
    sent = []
    screen.page.on(
        "websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame))
    )
    screen.page.reload()
    screen.shows(ready="true", ladder="true")
    box, mouse = screen.page.get_by_role("slider", name="Alpha").bounding_box(), screen.page.mouse
    before, y = len(sent), box["y"] + box["height"] / 2
    assert before
    mouse.move(box["x"] + 0.5 * box["width"], y)
    mouse.down()
    mouse.move(box["x"] + 0.97 * box["width"], y, steps=4)
    screen.shows(status="diverged")
    mouse.move(box["x"] + 0.3 * box["width"], y, steps=4)
    alpha = screen.shows(status="descending", epoch=100).read("alpha")
    assert screen.read("m") == approx(train(X, Y, alpha).m[-1], rel=1e-6)
    assert len(sent) == before
    mouse.up()
    expect(screen.page.get_by_label("Learning rate α", exact=True)).to_have_value(f"{alpha:g}")
    screen.until("m", f"Math.abs(v - {train(X, Y, alpha).m[-1]}) < 1e-13")


def test_a_drag_on_the_map_sets_the_start(visit):
    screen = visit()
    screen.drag(screen.place("map", 1, 0), screen.place("map", 4, 2.5))
    screen.until("m", "Math.abs(v - 4) < 0.05").until("b", "Math.abs(v - 2.5) < 0.05")
    expect(screen.page.get_by_label("Initial m")).to_have_value(re.compile(r"^(4|3\.9)"))


def test_a_click_on_a_scaled_map_starts_there(visit):
    screen = visit("?dataset=penguins")
    screen.page.mouse.click(*screen.place("map", 2000, 3000))
    x = load("penguins").frame["flipper length"].dropna()
    m, b = screen.until("m", "v > 0").line
    assert (m * x.std(ddof=0), b + m * x.mean()) == approx((2000, 3000), abs=80)


def test_the_mend_button_mends(visit):
    screen = visit("?alpha=0.07").shows(status="diverged")
    field = screen.page.get_by_label("Learning rate α", exact=True).element_handle()
    screen.button("Use α").click()
    screen.shows(status="converged")
    # The same field shows the new value. A new one would stand beside the old for a moment.
    screen.page.wait_for_function("field => field.isConnected && field.value == 0.02", arg=field)
    screen.type("Learning rate α", 0.07).shows(status="diverged")


def test_the_loss_shows_its_value_on_hover_and_on_a_log_axis(visit):
    screen = visit()
    screen.button("Log").click()
    screen.page.wait_for_function(
        "document.querySelector('[data-panel=loss] .de-plot').layout.yaxis.type == 'log'"
    )
    screen.page.mouse.move(*screen.place("loss", 50, 1))
    expect(screen.panel("loss")).to_contain_text(
        f"loss at epoch 50: {number(train(X, Y).loss[50])}"
    )


def test_points_are_added_dragged_and_removed(visit):
    screen = visit("?epochs=3000&alpha=0.02&epoch=3000")
    screen.button("Edit points").click()
    expect(screen.panel("fit")).to_contain_text("Your points")
    screen.press("End")

    def ends_on(x, y):
        screen.until("m", f"Math.abs(v - {np.polyfit(x, y, 1)[0]}) < 0.04")

    screen.page.mouse.click(*screen.place("fit", 6, 1))
    ends_on([*X, 6], [*Y, 1])
    screen.drag(screen.place("fit", 6, 1), screen.place("fit", 1, 12))
    ends_on([*X, 1], [*Y, 12])
    screen.page.mouse.click(*screen.place("fit", 1, 3))
    ends_on([*X[1:], 1], [*Y[1:], 12])
    screen.button("Undo").click()
    ends_on([*X, 1], [*Y, 12])
    screen.button("Undo").click()
    ends_on([*X, 6], [*Y, 1])


def test_a_click_on_the_sweep_picks_that_alpha(visit):
    screen = visit("compare?view=sweep")
    screen.page.mouse.click(*screen.place("sweep", 0.001, 1))
    screen.until("alpha", "Math.abs(v / 0.001 - 1) < 0.05")


def test_the_blackboard_reads_the_first_step(visit):
    screen = visit("step_by_step")
    for result in ("= 75.667", "= −67.667", "= −16", "= 0.6767", "= 0.16", "Negative, so m rises"):
        expect(screen.panel("board")).to_contain_text(result)
    screen.press("ArrowRight")
    expect(screen.panel("board")).to_contain_text(f"= {number(train(X, Y).loss[1])}")


def test_a_clicker_moves_through_the_lessons_in_presenter_mode(visit):
    screen = visit("lessons?present=1")
    expect(screen.page.get_by_test_id("stSidebar")).to_be_hidden()
    screen.press("PageDown")
    expect(screen.player).to_contain_text("The answer: Supervised regression")
    screen.press("PageDown")
    expect(screen.player).to_contain_text("2/15")
    screen.button("It tilts the line").click()
    expect(screen.player).to_contain_text("Not quite")
    screen.button("Open on its page").click()
    expect(screen.page.get_by_label("Epochs", exact=True)).to_have_value("0")


def test_one_panel_can_be_enlarged(visit):
    screen = visit()
    screen.panel("map").get_by_role("button", name="Enlarge").click()
    expect(screen.panel("fit")).to_be_hidden()
    assert screen.panel("map").bounding_box()["width"] > 900
    screen.press("Escape")
    expect(screen.panel("fit")).to_be_visible()


def test_without_webgl_the_rest_works(visit, playwright):
    with launch(playwright, "--disable-3d-apis") as plain:
        screen = visit(using=plain).press("End").shows(epoch=100)
        expect(screen.panel("surface")).to_contain_text("needs WebGL")
        screen.type("Learning rate α", 0.02).shows(alpha=0.02)


def numbers_to_write():
    dice = np.random.default_rng(0)
    anywhere = 10 ** dice.uniform(-323, 308, 2000)
    everyday = 10 ** dice.uniform(-6, 9, 4000)
    # An odd number over a power of two ends in a 5 exactly, so many of these are ties.
    ties = (2 * dice.integers(0, 10 ** dice.integers(1, 8, 4000)) + 1) / 2.0 ** dice.integers(
        1, 9, 4000
    )
    edges = np.outer(10.0 ** np.arange(-8, 11), [1, 0.99995, 0.999995, 0.99999995, 1.0005]).ravel()
    hard = [0, 0.03125, 100000.5, 99999.5, 999999.5, 12345000, 5e-324, 2.2250738585072014e-308]
    near = np.concatenate([edges, hard])
    beside = [np.nextafter(near, end) for end in (0, np.inf)]
    ends = [sys.float_info.max, np.inf, np.nan]
    sizes = np.concatenate([anywhere, everyday, ties, near, *beside, ends])
    return [*sizes.tolist(), *(-sizes).tolist()]


def test_the_script_writes_numbers_as_python_does(visit):
    values = numbers_to_write()
    written = visit().page.evaluate(
        """async (texts) => {
            const files = performance.getEntriesByType("resource");
            const main = files.find((r) => r.name.endsWith("/main.js"));
            const { number } = await import(new URL("text.js", main.name));
            return texts.split(" ").map(Number).map(number).join(" ");
        }""",
        " ".join(map(json.dumps, values)),
    )
    pairs = zip(values, written.split(), strict=True)
    assert [(value, text, number(value)) for value, text in pairs if text != number(value)] == []


@pytest.mark.parametrize(
    ("label", "keys", "name", "value"),
    [
        ("Learning rate α", "0,025", "alpha", 0.025),
        ("Initial m", "2,5", "m", 2.5),
        ("Initial b", "-1,250,000", "b", -1250000),
    ],
)
def test_a_typed_comma_is_a_decimal_mark_or_marks_thousands(visit, label, keys, name, value):
    screen = visit()
    screen.page.get_by_label(label, exact=True).select_text()
    screen.page.keyboard.type(keys, delay=30)
    screen.press("Enter").shows(**{name: value})


def test_the_grid_takes_one_value_after_another(visit):
    screen = visit("?dataset=points&alpha=0.02&epochs=3000&epoch=3000")
    screen.page.get_by_text("Edit in a grid").click()
    grid = screen.page.get_by_test_id("stDataFrame")
    expect(grid.locator("canvas").first).to_be_visible()
    screen.page.wait_for_timeout(1000)
    grid.click(position={"x": grid.bounding_box()["width"] - 30, "y": 52})
    y = Y.copy()
    for row, value in enumerate([9, 8.5]):
        first, *rest = str(value).replace(".", ",")
        screen.press(first).page.wait_for_timeout(500)
        # At a person's pace: Streamlit's grid drops a value whose keys all come in one frame.
        screen.page.keyboard.type("".join(rest), delay=250)
        y[row] = value
        screen.press("Enter").until("m", f"Math.abs(v - {np.polyfit(X, y, 1)[0]}) < 1e-3")


def test_the_keys_work_right_after_picking_a_dataset(visit):
    screen = visit().select("Dataset", "Palmer penguins").shows(status="converged")
    screen.press("ArrowRight").shows(epoch=1)


def test_the_fields_show_each_pages_settings_and_each_datasets_columns(visit):
    screen = visit().type("Learning rate α", 0.03).shows(alpha=0.03)

    def fields_agree(**lists):
        alpha = screen.page.get_by_label("Learning rate α", exact=True)
        expect(alpha).to_have_value(f"{screen.read('alpha'):g}")
        for label, value in lists.items():
            expect(screen.page.get_by_role("combobox", name=label, exact=True)).to_have_value(value)

    screen.go("Many features").shows(alpha=0.1)
    fields_agree(Dataset="King County house prices", Scaling="Standardise")
    screen.go("Fit a line").shows(alpha=0.03)
    fields_agree(Dataset="Six points")
    screen.select("Dataset", "Palmer penguins").shows(status="converged")
    fields_agree(x="flipper length", y="body mass")
    screen.select("Dataset", "Diabetes progression").type("Epochs", 7)
    expect(screen.player).to_contain_text("/ 7")
    screen.go("Check my result").shows(alpha=0.01)
    fields_agree(Dataset="Diabetes progression", x="body mass index", Scaling="None")
    screen.go("Step by step").shows(alpha=0.03)
    fields_agree(Dataset="Diabetes progression", y="disease progression")
