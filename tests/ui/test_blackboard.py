import re
from dataclasses import dataclass
from html import unescape

import numpy as np
import pytest
from pytest import approx

from linreg_core import train
from linreg_core.optimizers import Optimizer
from linreg_io.datasets import load
from linreg_io.datasets.generator import Recipe, generate
from linreg_ui.charts.tracks import frames
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.player.packing import pack
from linreg_ui.state import labels
from linreg_ui.text import number
from linreg_ui.views.step_by_step.scene import steps_scene
from tests.by_hand import assert_gives, read, read_table, redo_board, rounding, text_of


def scene_of(dataset, **chosen):
    dataset = load(dataset) if isinstance(dataset, str) else dataset
    experiment = Experiment.of("step_by_step", dataset, chosen)
    return experiment, steps_scene(experiment, experiment.run())


def shown(scene, panel, frame):
    """A panel's markup with its slots filled, as web/text.js does it."""

    def fill(found):
        about = dict(re.findall(r'data-([\w-]+)="([^"]*)"', found[0]))
        value = float(scene.tracks[0][about["channel"]][frame])
        if "form" not in about:
            return unescape(about["if-negative" if value < 0 else "if-positive"])
        text = number(value)
        if "digits" in about and 1e-4 <= abs(value) < 1e15:
            text = format(float(format(value, f".{about['digits']}g")), ",").replace("-", "−")
        return {
            "signed": f"− {text[1:]}" if value < 0 else f"+ {text}",
            "bracketed": f"({text})" if re.search("[−×]", text) else text,
            "cell": "" if np.isnan(value) else text,
        }.get(about["form"], text)

    (html,) = [one.html for one in scene.panels if one.id == panel]
    return re.sub("<span data-channel[^>]*></span>", fill, html)


def random_run(seed):
    random = np.random.default_rng(seed)

    def pick(*options):
        return options[random.integers(len(options))]

    data = generate(Recipe(size=pick(3, 7, 8, 30), offset=pick(0.0, -40.0, 2000.0), seed=seed))
    chosen = {
        "optimizer": [*labels.OPTIMIZERS][seed % 5],
        "scaling": [*labels.SCALINGS][seed % 4],
        "batch": pick(0, 0, 1, 2, 5, 12),
        "decay": pick(0.0, 0.3),
        "loss": pick(*labels.LOSSES),
        "notation": pick(*labels.NOTATIONS),
        "shuffle": pick(True, False),
        "seed": seed,
        "momentum": pick(0.9, 0.45),
        "beta2": pick(0.999, 0.99999),
        "m0": pick(0.0, -1.5),
        "b0": pick(0.0, 20.25),
        "epochs": 3,
    }
    alpha = Experiment.of("step_by_step", data, chosen).settings.alpha
    return scene_of(data, **chosen, alpha=alpha / 2)


def trained(experiment, epochs):
    plan, problem = experiment.plan, experiment.problem
    options = {n: getattr(plan, n) for n in ("optimizer", "batch_size", "seed", "shuffle", "decay")}
    options |= {"loss": problem.loss, "scaling": problem.scaling}
    return train(problem.x[:, 0], problem.y, plan.alpha, epochs, plan.m0, plan.b0, **options)


def assert_ends_on(results, symbols, m, b):
    for name, expected in ((symbols.m, m), (symbols.b, b)):
        text = results[name][-1]
        assert read(text) == approx(expected, abs=rounding(text) + 1e-11)


@pytest.mark.parametrize("seed", range(60))
def test_each_line_follows_from_the_numbers_on_screen_and_leads_to_trains_next_line(seed):
    experiment, scene = random_run(seed)
    problem, symbols, batches = experiment.problem, experiment.settings.symbols, experiment.batches
    # The last frame shows the step that would come next.
    longer = trained(experiment, 4)
    m, b = problem.scaler.to_line(longer.path)
    assert scene.steps == batches
    assert scene.tracks[0]["epoch"].tolist() == [i / batches for i in range(3 * batches + 1)]
    for frame in {0, 1, batches - 1, batches, 2 * batches + 1, 3 * batches}:
        board = shown(scene, "board", frame)
        results = redo_board(board)
        assert_ends_on(results, symbols, m[frame + 1, 0], b[frame + 1])
        assert ("The run has ended" in board) == (frame == 3 * batches)
        assert ("α" in results) == bool(experiment.plan.decay)

        *rows, (_, *sums) = read_table(shown(scene, "table", frame))
        u, v = (f"({number(part)})" for part in longer.path[frame])
        for row, x, *z, y, fit, r, rr, rx in rows:
            assert read(x) == approx(problem.x[int(row) - 1, 0], abs=rounding(x))
            assert read(y) == approx(problem.y[int(row) - 1], abs=rounding(y))
            assert_gives(f"{u}·({[x, *z][-1]}) + {v}", fit)
            assert_gives(f"{fit} − ({y})", r)
            assert_gives(f"({r})²", rr)
            assert_gives(f"{r}·({[x, *z][-1]})", rx)
        assert results["ŷ"] == [rows[0][-4]]
        assert all(total in text_of(board) for total in sums)
        if (experiment.plan.batch_size or experiment.rows) <= 8:
            for column, total in enumerate(sums, -3):
                assert_gives(" + ".join(f"({row[column]})" for row in rows), total)


def test_adams_first_step_is_the_hand_worked_one():
    board = shown(scene_of("six-points", optimizer="adam", alpha=0.1)[1], "board", 0)
    results = redo_board(board)
    assert {name: results[name] for name in ("t", "v", "s", "v̂", "ŝ")} == {
        "t": ["1"],
        "v": ["−6.7667", "−1.6"],
        "s": ["4.5788", "0.256"],
        "v̂": ["−67.667", "−16"],
        "ŝ": ["4,578.8", "256"],
    }
    assert "m ← m − α·v̂ / (√ŝ + ε) = 0 − 0.1·(−67.667) / (√4,578.8 + (1×10⁻⁸)) = 0.1" in text_of(
        board
    )


def test_a_wrong_line_is_caught():
    board = shown(scene_of("six-points", optimizer="momentum")[1], "board", 2)
    with pytest.raises(AssertionError):
        redo_board(board.replace("0.9·", "0.901·"))


@dataclass(frozen=True)
class Clipped(Optimizer):
    def update(self, theta, g, state, alpha):
        return theta - alpha * np.clip(g, -20, 20), state


@dataclass(frozen=True)
class AdaGrad(Optimizer):
    script = "h = 0", "h = h + g**2\ntheta = theta - alpha * g / np.sqrt(h + 0.5)"

    def update(self, theta, g, h, alpha):
        return theta - alpha * g / np.sqrt(h + g**2 + 0.5), h + g**2


@dataclass(frozen=True)
class Normed(Optimizer):
    script = "", "theta = theta - alpha * g / np.linalg.norm(g)"

    def update(self, theta, g, state, alpha):
        return theta - alpha * g / np.linalg.norm(g, axis=-1, keepdims=True), state


@pytest.mark.parametrize("batch", [0, 4])
@pytest.mark.parametrize(
    ("own", "formula"), [(Clipped, "m − α·d"), (AdaGrad, "h ← h + g²"), (Normed, "m − α·d")]
)
def test_an_own_optimizer_gets_a_board_that_adds_up(monkeypatch, own, formula, batch):
    monkeypatch.setitem(labels.OPTIMIZERS, "own", labels.Option(own, "Own"))
    experiment, scene = scene_of("six-points", optimizer="own", batch=batch, alpha=0.02, epochs=3)
    path, board = trained(experiment, 4).path, shown(scene, "board", 3)
    assert formula in text_of(board)
    assert_ends_on(redo_board(board), experiment.settings.symbols, *path[4])


@pytest.mark.parametrize("size", [1, 4, 50, 100])
def test_the_lit_rows_are_those_of_the_batch(size):
    experiment, scene = scene_of("penguins", batch=size, seed=3, alpha=0.01, epochs=2)
    (track,), problem = scene.tracks, experiment.problem
    random = np.random.default_rng(3)
    order = [random.permutation(342) for _ in range(2)][1]
    lit = [mark for mark in scene.panels[1].views[0].marks if not mark.glides]
    for batch in (0, experiment.batches - 1):
        frame = experiment.batches + batch
        dots = np.array([[track[at.terms[0][0]][frame] for at in mark.at] for mark in lit])
        rows = order[batch * size :][:size][:64]
        assert dots[~np.isnan(dots[:, 0])] == approx(np.c_[problem.x[rows], problem.y[rows]])


@pytest.mark.parametrize("optimizer", ["gd", "adam"])
def test_a_run_of_many_updates_sends_few_of_them_but_each_near_the_playhead(optimizer):
    chosen = {"optimizer": optimizer, "batch": 2, "alpha": 0.01, "epochs": 120}
    experiment, scene = scene_of("penguins", **chosen, near=99 + 170 / 171)
    updates = np.round(scene.tracks[0]["epoch"] * 171).astype(int).tolist()
    assert len(pack(scene)) < 1_200_000
    assert {*range(1000), *range(16_900, 17_290), *range(20_400, 20_521)} <= set(updates)
    run, results = (
        trained(experiment, 100),
        redo_board(shown(scene, "board", updates.index(17_099))),
    )
    assert_ends_on(results, experiment.settings.symbols, run.m[-1], run.b[-1])


@pytest.mark.parametrize(
    "chosen",
    [
        {"epochs": 0},
        {"epochs": 0, "batch": 2, "optimizer": "adam"},
        {"tolerance": 1.0, "batch": 2},
        {"alpha": 5.0, "epochs": 500},
        {"alpha": 5.0, "epochs": 500, "batch": 1},
        {"alpha": 5.0, "epochs": 500, "batch": 4, "optimizer": "nesterov"},
    ],
    ids=str,
)
def test_the_last_board_is_whole_however_the_run_ends(chosen):
    assert redo_board(shown(scene_of("six-points", **chosen)[1], "board", -1))["m"]


def test_a_long_run_has_each_epoch_near_its_end_and_near_the_one_asked_for():
    epochs = frames(train([1, 2], [3, 5], 1e-5, 100_000), near=54_321).epoch
    assert {*range(10_001), *range(54_200, 54_500), *range(99_900, 100_001)} <= set(epochs.tolist())
    assert len(epochs) < 13_000


@pytest.mark.parametrize(
    ("page", "link"),
    [
        *((page, "") for page in ("fit", "step_by_step", "many_features", "check_my_result")),
        ("compare", "&race=rates"),
        ("compare", "&view=shapes"),
    ],
)
def test_each_page_sends_the_stretch_that_the_player_asks_for(app, page, link):
    app = app(f"dataset=six-points&epochs=20000{link}", page)
    assert not set(range(15_000, 15_010)) <= set(app.track["epoch"])
    app.session.choose({"near": 15_000})
    assert set(range(14_900, 15_100)) <= set(app.run().track["epoch"])
    assert app.scene["near"] == 15_000
    assert "near" not in app.at.query_params
