import json

import numpy as np
import plotly.graph_objects as go
import pytest
from pytest import approx

from linreg_core import train
from linreg_io.datasets import BUILT_IN, load

X = np.arange(1.0, 7)
Y = 2 * X + 1


def test_the_first_screen_is_the_textbook_run(app):
    page = app()
    labels = "Learning rate α", "Epochs", "Initial m", "Initial b"
    assert [page.value(label) for label in labels] == [0.01, 100, 0, 0]
    assert page.line == approx((2.0818800902162136, 0.6494550806075945), rel=1e-12)
    assert page.track["loss"][0] == approx(75.66666666666667)
    assert page.scene["status"] == "descending"
    assert [panel["id"] for panel in page.scene["panels"]] == ["fit", "loss", "map", "surface"]


@pytest.mark.parametrize("key", [key for key in BUILT_IN if key != "six-points"])
def test_defaults_end_on_the_least_squares_line(app, key):
    data = load(key)
    rows = data.frame[[data.x, data.y]].dropna().to_numpy()
    page = app(f"dataset={key}")
    assert page.scene["status"] == "converged"
    assert page.line == approx(tuple(np.polyfit(*rows.T, 1)), rel=1e-5)


def test_scaling_that_the_app_switched_on_is_shown_and_so_is_the_sample(app):
    page = app("dataset=king-county")
    assert "x is standardised" in page.text
    assert "sample: 1,500 of 21,613" in page.scene["panels"][0]["title"]


@pytest.mark.parametrize(
    ("link", "status", "words"),
    [
        ("alpha=0.01", "descending", "needs 1,772 epochs"),
        ("alpha=0.06", "zigzag", "near the limit of 0.06256"),
        ("alpha=0.07", "diverged", "past the limit of 0.06256"),
        ("alpha=1e200", "diverged", "past the limit"),
        ("alpha=1e-12", "flat", "Ends flat"),
        ("epochs=0", "descending", "needs 1,772 epochs"),
        ("m0=1e9&b0=-1e12", "descending", "needs"),
        ("dataset=king-county&scaling=none&alpha=1e-7&epochs=1000", "flat", "Ends flat"),
        ("dataset=king-county&scaling=none&alpha=0.01", "diverged", "past the limit"),
        ("dataset=king-county&m0=1e12", "descending", "needs"),
        ("tolerance=1", "descending", "Stopped at epoch"),
        ("optimizer=momentum&alpha=1", "diverged", "α is too large"),
        ("dataset=penguins&optimizer=adam&alpha=0.001", "flat", "from the best fit"),
        ("dataset=diabetes&batch=4&alpha=0.1&epochs=50", "hovering", "each batch"),
        ("optimizer=adam&alpha=0.1&epochs=100", "descending", "converges at epoch 502"),
        ("optimizer=momentum&alpha=0.05", "zigzag", "This run zig-zags"),
        ("optimizer=adam&alpha=0.1&tolerance=1", "descending", "Stopped at epoch"),
        (
            "dataset=penguins&scaling=center&batch=128&alpha=0.0021&epochs=300",
            "hovering",
            "each batch",
        ),
    ],
)
def test_the_verdict_names_the_trouble_and_one_click_fixes_it(app, link, status, words):
    page = app(link)
    assert page.scene["status"] == status
    assert words in page.scene["header"]
    assert page.fix().scene["status"] in ("converged", "settled" if "batch" in link else "")


def test_the_forecast_is_shown_only_for_plain_descent(app):
    assert app().marks["limit"] == approx(0.06256180030942513)
    for link in ("optimizer=adam", "batch=2", "decay=0.1"):
        scene = app(link).scene
        assert scene["sliders"][0]["marks"] == []
        assert "needs" not in scene["header"]


@pytest.mark.parametrize(
    ("link", "options"),
    [
        ("loss=half_mse", {"loss": "half_mse"}),
        ("scaling=minmax", {"scaling": "minmax"}),
        ("optimizer=nesterov", {"optimizer": "nesterov"}),
        ("batch=4&seed=3&decay=0.1", {"batch_size": 4, "seed": 3, "decay": 0.1}),
    ],
)
def test_settings_reach_the_core(app, link, options):
    run = train(X, Y, 0.01, 100, **options)
    assert app(link).line == approx((run.m[-1], run.b[-1]), rel=1e-12)


def test_mini_batches_show_the_steps_inside_an_epoch(app):
    assert app("batch=2&epochs=1").track["epoch"] == approx([0, 1 / 3, 2 / 3, 1])


def test_every_epoch_up_to_ten_thousand_has_a_frame(app):
    epochs = app("epochs=100000").track["epoch"]
    assert np.array_equal(epochs[:10_001], np.arange(10_001))
    assert epochs[-1] == 100_000
    assert len(epochs) < 14_000


def test_each_rung_of_the_ladder_is_the_run_at_its_alpha(app):
    page = app("epochs=1000")
    ladder, alphas = page.ladder, page.scene["sliders"][0]["rungs"]
    assert ladder["id"] == page.scene["sliders"][0]["ladder"]
    for rung in (0, 40, 80):
        run = train(X, Y, alphas[rung], 1000)
        last = ladder["ends"][rung] - 1
        assert ladder["channels"]["m"][last] == approx(run.m[-1], rel=1e-6)
        assert ladder["statuses"][rung] == run.status


def test_a_typed_value_goes_to_the_address_and_outlasts_a_change_of_data(app):
    page = app("epochs=7").type("Learning rate α", 0.03)
    assert page.at.query_params["alpha"] in ("0.03", ["0.03"])
    page.select("Dataset", "king-county")
    assert page.scene["alpha"] == 0.03
    # The epochs came from a link for other data, so the new data decides them.
    assert page.track["epoch"][-1] > 7


def test_changing_alpha_moves_no_other_setting(app):
    page = app("dataset=penguins")
    before = page.value("Epochs")
    assert page.type("Learning rate α", 1e-5).value("Epochs") == before


@pytest.mark.parametrize(
    ("label", "value"), [("Learning rate α", 0.0), ("Learning rate α", -1.0), ("Epochs", 100_001)]
)
def test_a_bad_typed_value_is_refused_and_the_last_one_stays(app, label, value):
    page = app("alpha=0.02&epochs=30").type(label, value)
    assert "was not used" in page.text
    assert (page.scene["alpha"], page.track["epoch"][-1]) == (0.02, 30)


@pytest.mark.parametrize(
    "link",
    [
        "alpha=abc",
        "alpha=-1",
        "alpha=nan",
        "alpha=inf",
        "epochs=1.5",
        "epochs=1e9",
        "m0=1e999",
        "dataset=moon",
        "scaling=x",
        "epoch=-3",
        "x=nothing",
        "size=1000001",
        "noise=-1",
        "data_seed=-1",
        "slope=nan",
        "offset=1e300",
        "test=100",
        "split_seed=-1",
    ],
)
def test_a_bad_value_in_a_link_falls_back_with_a_notice(app, link):
    page = app(link)
    assert link.split("=")[1] in page.at.warning[0].value.replace("\\", "")
    assert page.line == approx((2.0818800902162136, 0.6494550806075945))


@pytest.mark.parametrize(
    ("label", "text", "value"),
    [
        ("Learning rate α", "0,01", 0.01),
        ("Learning rate α", "2×10⁻⁷", 2e-7),
        ("Initial m", "−2,5", -2.5),
        ("Initial b", "-1,250,000", -1250000),
        ("Initial b", "1.234,5", 1234.5),
        ("Initial b", "43 580,74", 43580.74),
        ("Epochs", "2,500", 2500),
        ("Epochs", "2.500", 2500),
    ],
)
def test_numbers_are_read_as_people_type_them(app, label, text, value):
    page = app("alpha=0.02").type(label, text)
    assert page.value(label) == value
    assert not page.at.warning


@pytest.mark.parametrize(
    ("name", "label"),
    [("fit", "Initial m"), ("check_my_result", "Your final m"), ("many_features", "x")],
)
def test_a_number_with_two_readings_gets_the_same_question_everywhere(app, name, label):
    page = app("dataset=six-points&my_b=1", name)
    page = page.section("Predict") if name == "many_features" else page
    assert "marks thousands, type 2500" in page.type(label, "2,500").text


def test_an_emptied_field_goes_back_to_its_default(app):
    assert app("alpha=0.02").type("Learning rate α", "").scene["alpha"] == 0.01


def test_the_prediction_follows_the_line(app):
    page = app().unfold("Predict").type("Predict y for x", 10.0)
    assert page.track["prediction"][-1] == approx(2.0818800902162136 * 10 + 0.6494550806075945)


def test_a_random_start_moves_the_first_line(app):
    page = app("dataset=king-county").click("Random start")
    assert page.track["m"][0] == approx(page.value("Initial m"))
    assert page.track["m"][0] != 0
    assert page.scene["status"] == "converged"


def test_too_many_updates_are_refused_with_a_batch_that_fits(app):
    page = app("dataset=king-county&batch=1&epochs=5000")
    assert "the limit is 1,000,000" in page.text
    assert page.widget("button", "Use batches of").label == "Use batches of 150 rows"


@pytest.mark.parametrize(
    ("link", "name"),
    [
        ("dataset=six-points", "fit"),
        ("", "step_by_step"),
        ("view=sweep", "compare"),
        ("view=shapes", "compare"),
        ("features=floors&features=view", "many_features"),
    ],
)
def test_every_figure_is_valid_plotly(app, link, name):
    def revive(value):
        return "red" if "$color" in value else value.get("$size", value)

    for panel in app(link, name).scene["panels"]:
        for view in panel["views"]:
            traces, layout = (
                json.loads(text, object_hook=revive) for text in (panel["traces"], view["layout"])
            )
            assert len(go.Figure(traces, layout).data) == len(traces)
