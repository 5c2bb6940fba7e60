import numpy as np
import pytest
from pytest import approx

from benchmarks.verdicts import random_table
from linreg_core import Forecast, train
from linreg_io.datasets import BUILT_IN, load
from linreg_io.datasets.generator import Recipe, generate
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.state.links import pin_text
from linreg_ui.state.settings import Settings
from linreg_ui.views.compare.races import race_of
from linreg_ui.views.compare.scene import compare_scene
from linreg_ui.views.compare.sweep import final_losses

X = np.arange(1.0, 7)
Y = 2 * X + 1


TABLES = [*BUILT_IN, *range(12), "two points", "no trend"]


def table(key):
    if key == "two points":
        return generate(Recipe(size=2))
    if key == "no trend":
        return generate(Recipe(slope=0, intercept=0, size=5000))
    return load(key) if key in BUILT_IN else random_table(key)


def runs_of(key, **chosen):
    experiment = Experiment.of("compare", table(key), chosen)
    return [run for _, run in compare_scene(experiment)[1]]


def needed(run):
    return (
        Forecast.of(run.problem).epochs_needed(run.plan.alpha, run.plan.m0, run.plan.b0) or np.inf
    )


def test_the_blackboard_holds_the_hand_worked_first_step(app):
    first = {name: values[0] for name, values in app(page="step_by_step").track.items()}
    expected = {
        "sum_r": -48,
        "sum_rr": 454,
        "sum_rx": -203,
        "gu": -203 / 3,
        "gv": -16,
        "u_next": 203 / 300,
        "v_next": 0.16,
        "r5": -13,
        "rr5": 169,
        "rx5": -78,
    }
    assert {name: first[name] for name in expected} == approx(expected, rel=1e-6)


@pytest.mark.parametrize("more", ["", "&loss=half_mse", "&optimizer=adam&decay=0.1"])
def test_the_blackboards_sums_are_over_all_rows_and_its_update_leads_to_the_next_epoch(app, more):
    x, y = load("penguins").frame[["flipper length", "body mass"]].dropna().to_numpy().T
    z = (x - x.mean()) / x.std()
    track = app(f"dataset=penguins&alpha=0.05&epochs=9{more}", "step_by_step").track
    r = track["m"][3] * x + track["b"][3] - y
    sums = [track[f"sum_{name}"][3] for name in ("r", "rr", "rx")]
    assert sums == approx([r.sum(), r @ r, r @ z], rel=1e-5)
    assert track["u_next"][3] == approx(track["u"][4], rel=1e-5)
    assert track["epoch"].tolist() == list(range(10))


def test_notation_and_convention_reach_the_board_the_derivation_and_the_code(app):
    page = app("notation=theta&loss=half_mse", "step_by_step")
    page.unfold(*(folded.label for folded in page.at.main.expander))
    assert "∂J/∂θ₁ = (1/n)" in page.scene["panels"][0]["html"]
    assert r"\frac{1}{2n}" in page.at.latex[0].value
    assert all("theta1" in code.value for code in page.at.code)
    assert len(page.at.code) == 4


@pytest.mark.parametrize("start", [{}, {"m0": 2.0, "b0": 1.0}], ids=len)
@pytest.mark.parametrize("key", TABLES)
def test_the_rates_race_shows_each_behaviour(key, start):
    small, right, zigzag, diverging = runs = runs_of(key, race="rates", **start)
    assert [run.status for run in (small, zigzag, diverging)] == [
        "descending",
        "zigzag",
        "diverged",
    ]
    assert 2 * needed(right) < min(needed(small), needed(zigzag))
    assert right.loss[-1] == min(run.loss[-1] for run in runs)
    assert diverging.loss[-1] > diverging.loss[0] > zigzag.loss[-1]
    for run, turns in ((right, False), (zigzag, True)):
        steps = np.diff(run.theta[:6], axis=0)
        assert (np.vecdot(steps[1:], steps[:-1]) < 0)[-1] == turns


@pytest.mark.parametrize("scaling", ["none", "standardize"])
@pytest.mark.parametrize("key", TABLES)
def test_in_the_optimizers_race_all_get_closer_and_momentum_does_as_told(key, scaling):
    plain, momentum, *_ = runs = runs_of(key, race="optimizers", scaling=scaling)
    assert all(run.status != "diverged" and run.distance[-1] < run.distance[0] for run in runs)
    if scaling == "standardize":
        assert (np.diff(momentum.distance) > 0.01 * momentum.distance[0]).any()
    elif Forecast.of(plain.problem).condition_number > 100:
        assert momentum.distance[-1] < plain.distance[-1] + plain.problem.close


@pytest.mark.parametrize("key", TABLES)
def test_smaller_batches_take_more_steps_and_noisier_ones(key):
    runs = runs_of(key, race="batches")
    assert all(np.diff([run.plan.batches(len(run.problem.y)) for run in runs]) > 0)
    assert all(run.status != "diverged" and run.distance[-1] < run.distance[0] for run in runs)
    rises = [np.mean(np.diff(run.problem.objective.distance(run.path)) > 0) for run in runs]
    assert rises[0] == 0 < rises[-1] or runs[0].problem.objective.floor < runs[0].problem.close ** 2


@pytest.mark.parametrize("chosen", [{"race": "scaling"}, {"view": "shapes"}], ids=str)
@pytest.mark.parametrize("key", TABLES)
def test_no_scaling_beats_the_round_bowl(key, chosen):
    runs = runs_of(key, **chosen)
    assert Forecast.of(runs[2].problem).condition_number == approx(1)
    assert needed(runs[2]) == min(map(needed, runs))
    assert all(run.distance[-1] < run.distance[0] for run in runs)


def test_scaling_rounds_the_bowl():
    raw, centred, standardised = runs_of("six-points", view="shapes", epochs=1000)
    assert raw.converged_at > centred.converged_at > standardised.converged_at == 1


def test_the_sweep_gives_each_alphas_own_final_loss():
    alphas, losses = final_losses(Experiment.of("fit", load("six-points"), {}))
    for i in (0, 50, 90, 115):
        assert losses[i] == approx(train(X, Y, alphas[i], 100).loss[-1], rel=1e-8)


def test_a_pinned_run_races_the_current_settings(app):
    page = (
        app("alpha=0.02&optimizer=momentum&momentum=0.5&m0=1").unfold("More").click("Pin this run")
    )
    assert page.session.page == "compare"
    pinned_end = page.line
    page.type("Learning rate α", 0.001)
    pinned, current = page.scene["tracks"]
    assert (pinned["m"][-1], pinned["b"][-1]) == pinned_end
    assert pinned["m"][0] == current["m"][0] == 1
    assert current["b"][-1] != pinned["b"][-1]


def test_no_more_than_six_runs_race(app):
    runs = "&".join(f"run=alpha%3D0.0{i}" for i in range(1, 7))
    page = app(f"race=own&alpha=0.001&{runs}", "compare")
    assert len(page.scene["tracks"]) == 6
    assert page.widget("button", "Pin this run").disabled


def test_a_damaged_pin_can_be_removed(app):
    page = app("race=own&run=alpha%3Dx", "compare")
    assert len(page.click("Remove this run").scene["tracks"]) == 1


def test_adding_own_runs_names_those_that_do_not_fit_and_leaves_other_pages_alone(app):
    page = app("run=alpha%3D0.01&run=alpha%3D0.02&run=alpha%3D0.03&run=alpha%3D0.04", "compare")
    page.click("Add my own runs")
    assert len(page.scene["tracks"]) == 6
    assert "not pinned: “Zig-zag”, “Diverging”" in page.text
    assert page.scene["tracks"][4]["epoch"][-1] == 25
    assert page.go("fit").value("Epochs") == 100


def test_pins_from_a_link_outlast_a_change_of_data(app):
    page = app("race=own&run=alpha%3D0.02&run=alpha%3D0.03", "compare").select(
        "Dataset", "anscombe-1"
    )
    assert len(page.scene["tracks"]) == 3


@pytest.mark.parametrize("seed", range(20))
def test_pins_that_differ_have_different_names(seed):
    random = np.random.default_rng(seed)
    values = {"alpha": [0.01, 0.02], "optimizer": ["gd", "momentum"], "momentum": [0.9, 0.5]}
    values |= {"seed": [0, 1], "shuffle": [True, False], "tolerance": [0.0, 0.1], "b0": [0.0, 1e-9]}
    base = {name: options[random.integers(2)] for name, options in values.items()}
    flipped = [{**base, name: values[name][values[name][0] == base[name]]} for name in values]
    pins = tuple(dict.fromkeys(pin_text(Settings.of(one)) for one in [base, *flipped]))[:6]
    race = race_of(Experiment.of("compare", load("six-points"), {"race": "own", "run": pins}))
    assert len({name for name, _ in race.entrants}) == len(pins)
