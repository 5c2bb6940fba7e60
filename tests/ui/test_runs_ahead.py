"""The runs that are sent ahead of a drag, beside the exact ones."""

import numpy as np
import pytest
from pytest import approx

from linreg_core import train
from linreg_core.optimizers import Momentum, Nesterov
from linreg_io.datasets import load
from linreg_ui.charts.ladder import ladder, sliders
from linreg_ui.charts.starts import grid
from linreg_ui.charts.tracks import frames, step_channels
from linreg_ui.controls import stage
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.packing import pack
from linreg_ui.views.fit import fit_scene

X = np.arange(1.0, 7)
Y = 2 * X + 1


def case(dataset="diamonds", **chosen):
    return Experiment.of("fit", load(dataset), {"alpha": 0.02, "epochs": 40, **chosen})


def grid_of(experiment):
    return grid(experiment, fit_scene(experiment, experiment.run()).handles)


def exact_from(experiment, theta):
    m0, b0 = experiment.weights(theta).tolist()
    moved = experiment.changed({"m0": m0, "b0": b0})
    return step_channels(moved, frames(moved.run(), whole_epochs=True))


def through_parabolas(runs, name, theta):
    """NumPy's own polynomial fit through a 3 × 3 grid, first along v and then along u."""
    power = runs.powers.get(name, 1)
    values = runs.channels[name].astype(float).reshape(3, -1) ** power
    for share in ((theta - runs.low) / np.subtract(runs.high, runs.low))[::-1]:
        known = np.nan_to_num(values).reshape(3, -1)
        values = np.polyval(np.polyfit([0, 0.5, 1], known, 2), share)
    return values ** (1 / power)


@pytest.mark.parametrize(
    "chosen",
    [
        {},
        {"epochs": 10_000, "alpha": 0.0001},
        {"epochs": 0},
        {"scaling": "minmax", "loss": "half_mse", "predict": 3.0},
        {"optimizer": "nesterov", "decay": 0.05},
        {"optimizer": "momentum", "batch": 16, "scaling": "standardize"},
        {"batch": 7},
    ],
    ids=str,
)
def test_nine_starts_give_the_run_from_any_other(chosen):
    experiment, dice = case(**chosen), np.random.default_rng(0)
    runs = grid_of(experiment)
    assert runs.exact and runs.side == 3 and runs.epoch[-1] == experiment.plan.epochs
    for shares in dice.uniform(-1, 2, (5, 2)):
        theta = runs.low + shares * np.subtract(runs.high, runs.low)
        exact = exact_from(experiment, theta)
        assert set(runs.channels) == set(exact) - {"epoch"}
        for name in runs.channels:
            expected = np.nan_to_num(exact[name][np.isin(exact["epoch"], runs.epoch)])
            found = through_parabolas(runs, name, theta)
            assert found == approx(expected, rel=1e-4, abs=1e-4), name


def test_an_adaptive_rule_gets_a_finer_grid_of_true_runs():
    experiment = case(optimizer="adam")
    runs = grid_of(experiment)
    assert not runs.exact and "estimate" in runs.remark
    us, vs = np.linspace(runs.low, runs.high, runs.side).T
    for row, column in ((0, 0), (3, 10), (12, 5)):
        found = runs.channels["m"].reshape(runs.side, runs.side, -1)[row, column]
        assert found == approx(exact_from(experiment, np.array([us[column], vs[row]]))["m"], 1e-5)


@pytest.mark.parametrize(
    ("dataset", "chosen", "remark"),
    [
        ("diamonds", {"optimizer": "momentum", "epochs": 20_000}, "The first"),
        ("diamonds", {"optimizer": "adam", "epochs": 20_000}, "An estimate of the first"),
        ("king-county", {"batch": 1, "epochs": 1, "alpha": 0.001}, "only its start"),
        ("diamonds", {"alpha": 1e30}, "The run"),
    ],
)
def test_a_grid_is_bounded_and_says_what_it_leaves_out(dataset, chosen, remark):
    experiment = case(dataset, **chosen)
    runs = grid_of(experiment)
    assert remark in runs.remark and runs.epoch[-1] * experiment.batches < 5000
    assert np.isfinite(runs.channels["loss"]).all() and len(pack(runs)) < 400_000


@pytest.mark.parametrize("batch", [0, 2])
@pytest.mark.parametrize("rule", [Momentum, Nesterov])
def test_each_rung_of_momentum_is_the_run_with_it(rule, batch):
    experiment = case("six-points", optimizer=rule.__name__.lower(), batch=batch, alpha=0.01)
    (slider,) = sliders(experiment, ["momentum"])
    assert slider.rungs[slider.nearest] == 0.9
    runs = ladder(experiment, slider, step_channels)
    for rung in (0, 20, 45, 54):
        run = train(X, Y, 0.01, 40, optimizer=rule(slider.rungs[rung]), batch_size=batch or None)
        assert runs.channels["m"][runs.ends[rung] - 1] == approx(run.m[-1], rel=1e-6)
        assert runs.statuses[rung] == run.status


@pytest.mark.parametrize(
    ("optimizer", "symbols"), [("gd", "α"), ("adam", "α"), ("momentum", "αμ"), ("nesterov", "αμ")]
)
def test_only_an_optimizer_with_momentum_has_its_slider(app, optimizer, symbols):
    offered = app(f"dataset=six-points&optimizer={optimizer}").scene["sliders"]
    assert "".join(slider["symbol"] for slider in offered) == symbols


def test_runs_are_made_anew_only_for_a_setting_that_they_do_not_vary(app, monkeypatch):
    made = []
    monkeypatch.setattr(stage, "grid", lambda *_: made.append("start"))
    monkeypatch.setattr(stage, "ladder", lambda _, slider, __: made.append(slider.setting))
    page = app("dataset=six-points&optimizer=momentum&alpha=0.01&epochs=50").unfold("More")
    for label, value, anew in (
        ("Learning rate α", 0.02, {"momentum", "start"}),
        ("Momentum μ", 0.5, {"alpha", "start"}),
        ("Initial m", 500, {"alpha", "momentum"}),
    ):
        made.clear()
        page.type(label, value).run()
        assert sorted(made) == sorted(anew)


@pytest.mark.parametrize("chosen", [{}, {"loss": "half_mse", "scaling": "standardize"}], ids=str)
def test_the_typical_miss_is_the_root_mean_square_residual(chosen):
    experiment = case(**chosen)
    (x,), y = experiment.problem.x.T, experiment.problem.y
    track = step_channels(experiment, frames(experiment.run()))
    residuals = np.outer(track["m"], x) + track["b"][:, None] - y
    assert track["miss"] == approx(np.sqrt(np.mean(residuals**2, axis=1)), rel=1e-6)
