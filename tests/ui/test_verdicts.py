"""A verdict agrees with a much longer run, and its fix mends."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks.verdicts import agrees, mends, much_longer, random_case
from linreg_core import Status, follow
from linreg_io.datasets import BUILT_IN, Dataset, load
from linreg_ui.charts.ladder import ladder, rungs, sliders
from linreg_ui.charts.tracks import step_channels
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.experiment.verdict import verdict
from linreg_ui.state.links import read_query


def experiment_of(link):
    chosen = read_query(link).chosen
    return Experiment.of("fit", load(chosen.get("dataset", "six-points")), chosen)


@pytest.mark.parametrize("seed", [*range(50), 200, 1734])
def test_the_verdict_agrees_with_a_much_longer_run_and_its_fix_mends(seed):
    case = random_case(seed)
    run = case.run()
    said = verdict(case, run)
    assert said.status is run.status
    assert agrees(run, much_longer(run))
    assert not said.fix if said.status.finished else mends(case, said.fix)


@pytest.mark.parametrize(
    "link",
    [
        "optimizer=adam&alpha=1000&epochs=9",
        "dataset=penguins&scaling=center&batch=64&decay=0.1&alpha=0.0082",
    ],
)
def test_an_exploded_loss_is_never_descending(app, link):
    page = app(link)
    assert page.track["loss"][-1] > 10 * page.track["loss"][0]
    assert page.scene["status"] in ("zigzag", "diverged")
    assert "decay" not in page.scene["header"]
    assert page.fix().scene["status"] in ("converged", "settled")


@pytest.mark.parametrize("key", BUILT_IN)
@pytest.mark.parametrize(("optimizer", "batches"), [("gd", 2), ("momentum", 3), ("adam", 6)])
def test_suggested_mini_batches_finish_within_two_percent(key, optimizer, batches):
    batch = -(-len(load(key).frame) // batches)
    case = experiment_of(f"dataset={key}&optimizer={optimizer}&batch={batch}&scaling=standardize")
    run = case.suggested().run()
    x, y = run.problem.x[:, 0], run.problem.y
    gap = run.m[-1] * x + run.b[-1] - np.polyval(np.polyfit(x, y, 1), x)
    assert run.status.finished
    assert np.sqrt(np.mean(gap**2)) < 0.02 * y.std()


def test_where_nothing_mends_the_verdict_says_so_and_offers_nothing():
    a, b = np.random.default_rng(0).normal(size=(2, 50))
    frame = pd.DataFrame({"x": a, "twin": a + 1e-6 * b, "y": b})
    case = Experiment.of("many_features", Dataset("upload", "Twins", frame, "x", "y"), {})
    said = verdict(case, case.run())
    assert said.fix is None
    assert "Nothing tried within the limits" in said.detail


@pytest.mark.parametrize(
    "link",
    [
        "optimizer=adam",
        "optimizer=momentum&decay=0.1",
        "dataset=diabetes&batch=64&epochs=30",
        "dataset=anscombe-1&batch=3&epochs=1000&shuffle=0",
    ],
)
def test_a_drag_shows_the_status_of_its_release(link):
    case = experiment_of(link)
    shown = ladder(case, *sliders(case, ["alpha"]), step_channels).statuses[::4]
    plans = [replace(case.plan, alpha=alpha) for alpha in rungs(case)[::4]]
    released = [follow(case.problem, plan).status for plan in plans]
    assert len(set(released)) >= 2 and Status.DESCENDING in released
    # A rung that is too long to look ahead keeps fewer steps, which can tip a borderline run.
    allowed = 0 if case.run().ahead else 1
    assert sum(a != b for a, b in zip(shown, released, strict=True)) <= allowed


@pytest.mark.parametrize(
    "link", ["dataset=six-points", "m0=5&b0=-9", "scaling=center", "dataset=penguins"]
)
def test_no_alpha_arrives_before_the_one_marked_fastest(app, link):
    slider, case = app(link).marks, experiment_of(f"{link}&epochs=1000")
    assert slider["best"] in app(link).scene["sliders"][0]["rungs"]
    others = np.round(np.linspace(0.3, 0.999, 60) * slider["limit"], 4)
    first, *rest = (
        case.changed({"alpha": a}).run().converged_at for a in (slider["best"], *others)
    )
    assert first <= min(epoch for epoch in rest if epoch)
    sweep = app(f"{link}&view=sweep", "compare").scene["panels"][0]
    assert f"fastest {slider['best']:g}" in sweep["legend"]


def test_the_results_of_a_settled_run_put_the_rest_down_to_noise(app):
    page = app("dataset=diabetes&batch=64&features=age&features=body+mass+index", "many_features")
    assert page.scene["status"] == "settled"
    assert "noise of its steps" in page.text


def test_an_overflow_is_not_blamed_on_one_mistake(app):
    page = app("epochs=1000&my_m=nan&my_b=nan", "check_my_result")
    assert "cannot single out a mistake" in page.text
    assert "The step goes uphill" in page.text + str([one.label for one in page.at.expander])


def test_a_run_that_would_leave_the_best_line_again_says_when(app):
    header = app("optimizer=rmsprop&alpha=0.1&epochs=300").scene["header"]
    epoch = int(re.search(r"Converged at epoch 219.*thrown off .* at epoch (\d+)", header)[1])
    x, theta, s, gaps = np.array([np.arange(1.0, 7), np.ones(6)]).T, np.zeros(2), 0, []
    y = x @ [2, 1]
    for _ in range(epoch + 3):  # Rounding sets the swing off, so the epoch is not exact.
        gaps.append(np.sqrt(np.mean((x @ theta - y) ** 2)) / y.std())
        g = 2 * x.T @ (x @ theta - y) / 6
        s = 0.99 * s + 0.01 * g**2
        theta = theta - 0.1 * g / (np.sqrt(s) + 1e-8)
    assert gaps[300] < 1e-4 < 1e-3 < max(gaps[-4:])
    assert "thrown off" not in app("optimizer=adam&alpha=0.1&epochs=600").scene["header"]
