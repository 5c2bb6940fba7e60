"""The scripts are run, many to a process, and their output is held to the app's own run."""

import io
import itertools
import os
import shutil
import subprocess
import sys
import zipfile
from dataclasses import dataclass, replace

import numpy as np
import pytest

from linreg_core import Adam, GradientDescent, Momentum, Nesterov, Plan, Problem, RMSProp, follow
from linreg_core.losses import MSE, HalfMSE, Loss
from linreg_core.optimizers import Optimizer
from linreg_core.scaling import SCALINGS
from linreg_io.export.script_templates import NUMPY, OCTAVE
from linreg_io.export.scripts import script, step_snippets

RNG = np.random.default_rng(0)
X = RNG.uniform(-1, 3, (150, 3))
Y = X @ [2, -1, 0.5] + 1 + RNG.normal(0, 0.2, 150)
SMALL, LARGE = Problem.of(X[:7, 0], Y[:7]), Problem.of(X, Y)
OPTIMIZERS = [GradientDescent(), Momentum(0.7), Nesterov(0.6), RMSProp(0.9, 1e-3), Adam(0.8, 0.95)]
EXTRAS = [
    {},
    {"batch_size": 3, "seed": 5, "decay": 0.1},
    {"batch_size": 4, "shuffle": False, "tolerance": 3.0},
    {"decay": 0.05, "tolerance": 5.0},
]
AWKWARD_NAMES = [
    "a\nraise SystemExit(1)\rerror('x')",
    "%{",
    "coding: rot13",
    '""" \' {m} \\',
    "площадь\u2028\x00\ud800 ...",
]


@dataclass(frozen=True)
class LogCosh(Loss):
    width: float = 2.0
    script = "width * np.log(np.cosh(error / width))", "np.tanh(error / width)"

    def value(self, predicted, y):
        return self.width * np.log(np.cosh((predicted - y) / self.width))

    def slope(self, predicted, y):
        return np.tanh((predicted - y) / self.width)


class AdaGrad(Optimizer):
    script = "s = 0", "s = s + g**2\ntheta = theta - alpha * g / np.sqrt(s)"

    def update(self, theta, g, s, alpha):
        return theta - alpha * g / np.sqrt(s + g**2), s + g**2


def numpy_script(problem, plan, x_names, y_name):
    return script(NUMPY, problem, plan, [*x_names, y_name])


def octave_script(problem, plan, x_names, y_name):
    return script(OCTAVE, problem, plan, [*x_names, y_name])


def refusal(language, problem, plan):
    try:
        script(language, problem, plan, [])
    except ValueError as error:
        return str(error)


def cases():
    data = itertools.cycle([SMALL, Problem.of(X[:11], Y[:11]), LARGE])
    losses = itertools.cycle(["mse", "half_mse", "mse", "half_mse", "mse", "mse", "half_mse"])
    for optimizer, scaling, extra in itertools.product(OPTIMIZERS, SCALINGS, EXTRAS):
        problem = next(data).using(loss=next(losses), scaling=scaling)
        yield problem, Plan(0.02, 12, 0.5, -1.0, optimizer, **extra)
    for scaling, extra in zip(SCALINGS, EXTRAS, strict=True):
        yield LARGE.using(scaling=scaling), Plan(0.02, 12, 0.5, **extra)
        yield SMALL.holding(2.5), Plan(0.05, 12, **extra)
        yield SMALL.using(loss=LogCosh()), Plan(0.1, 12, optimizer=AdaGrad(), **extra)
    constant = np.column_stack([X[:7, 0], np.full(7, 0.1)])
    for scaling in SCALINGS:
        yield Problem.of(constant, Y[:7], scaling=scaling), Plan(m0=[1, -2])
        yield Problem.of(X[:1], Y[:1], scaling=scaling), Plan(np.float64(0.01), np.int64(5))
    yield SMALL, Plan(epochs=0, batch_size=2)
    yield SMALL, Plan(epochs=1, batch_size=1)
    yield SMALL, Plan(epochs=150, batch_size=2)
    yield SMALL, Plan(batch_size=7, tolerance=1e9)
    yield SMALL, Plan(alpha=1.0, epochs=20)


def unpack(download, folder):
    folder.mkdir()
    if download.file_name.endswith(".zip"):
        zipfile.ZipFile(io.BytesIO(download.write())).extractall(folder)
    else:
        (folder / download.file_name).write_bytes(download.write())
    return next(folder.glob("gradient_descent.*"))


def run_python(paths):
    driver = "import runpy, sys\nfor path in sys.argv[1:]: runpy.run_path(path)"
    return output([sys.executable, "-c", driver, *paths])


def run_octave(paths):
    if not shutil.which("octave"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Octave is not installed")
    driver = "".join(f"clear -v; source('{path}');" for path in paths)
    return output(["octave", "--no-gui", "--norc", "--no-history", "--quiet", "--eval", driver])


def output(command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return [[float(word) for word in line.split()[2:]] for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    ("write", "run"), [(numpy_script, run_python), (octave_script, run_octave)]
)
def test_scripts_repeat_the_run_whatever_the_columns_are_called(write, run, tmp_path):
    names, paths, runs = itertools.cycle(AWKWARD_NAMES), [], []
    for number, (problem, plan) in enumerate(cases()):
        x_names = [next(names) for _ in problem.x.T]
        paths.append(unpack(write(problem, plan, x_names, next(names)), tmp_path / str(number)))
        runs.append(follow(problem, plan))
    assert any(0 < ours.epoch[-1] < ours.plan.epochs for ours in runs)
    lines = run(paths)
    assert len(lines) == 3 * len(runs)
    for number, ours in enumerate(runs):
        np.testing.assert_allclose(
            np.concatenate(lines[3 * number : 3 * number + 3]),
            np.hstack([ours.m[-1], ours.b[-1], ours.loss[-1]]),
            rtol=1e-9,
            atol=1e-12,
            err_msg=str(paths[number]),
        )


@pytest.mark.parametrize(
    ("language", "run", "suffix", "frame"),
    [
        (
            "NumPy",
            run_python,
            "py",
            "import numpy as np\nx, y = np.array({x}), np.array({y})\n"
            "alpha, {m}, {b} = 0.01, 0.5, -1\n{step}\nprint('line =', {m}, {b})\n",
        ),
        (
            "Octave / MATLAB",
            run_octave,
            "m",
            "x = {x}; y = {y}; alpha = 0.01; {m} = 0.5; {b} = -1;\n{step}\n"
            "fprintf('line = %.17g %.17g\\n', {m}, {b});\n",
        ),
    ],
    ids=["numpy", "octave"],
)
def test_snippets_take_one_step(language, run, suffix, frame, tmp_path):
    data, paths, expected = {"x": SMALL.x[:, 0].tolist(), "y": SMALL.y.tolist()}, [], []
    for loss in (MSE(), HalfMSE(), LogCosh()):
        for m, b in (("m", "b"), ("w", "b"), ("theta1", "theta0")):
            for step in step_snippets(loss, m, b)[language]:
                paths.append(tmp_path / f"step{len(paths)}.{suffix}")
                paths[-1].write_text(frame.format(m=m, b=b, step=step, **data))
                expected.append(follow(SMALL.using(loss=loss), Plan(0.01, 1, 0.5, -1)).theta[1])
    np.testing.assert_allclose(run(paths), expected, rtol=1e-12)


@pytest.mark.parametrize("write", [numpy_script, octave_script])
def test_a_plain_run_gives_a_plain_script(write):
    script = write(SMALL, Plan(), ["area"], "price").write().decode()
    assert "'area'" in script and "'price'" in script
    assert len(script.splitlines()) < 45
    for word in ("shift", "scale", "batch", "decay", "tolerance", "momentum", "order"):
        assert word not in script


def test_large_data_travels_as_exact_numbers_beside_the_script():
    download = numpy_script(LARGE, Plan(), ["=1+1", "b", "c"], "y")
    archive = zipfile.ZipFile(io.BytesIO(download.write()))
    assert archive.namelist() == ["gradient_descent.py", "data.csv"]
    table = np.loadtxt(archive.open("data.csv"), delimiter=",")
    np.testing.assert_array_equal(table, np.column_stack([X, Y]))


def test_only_octave_has_a_limit_on_shuffling():
    plan = Plan(epochs=20_000, batch_size=10)
    assert refusal(NUMPY, LARGE, plan) is None
    assert refusal(OCTAVE, LARGE, replace(plan, shuffle=False)) is None
    with pytest.raises(ValueError, match="3,000,000 numbers"):
        octave_script(LARGE, plan, ["a", "b", "c"], "y")


def test_too_much_data_and_unknown_optimizers_are_refused(monkeypatch):
    class Homemade(Momentum):
        def update(self, theta, g, v, alpha):
            return theta - alpha * np.sign(g), v

    assert "built-in" in refusal(NUMPY, SMALL, Plan(optimizer=Homemade()))
    monkeypatch.setattr("linreg_io.export.scripts.MAX_NUMBERS", 599)
    assert "600 numbers" in refusal(NUMPY, LARGE, Plan())


def test_a_loss_without_script_lines_has_no_script_and_no_snippets():
    class Silent(MSE):
        def slope(self, predicted, y):
            return np.sign(predicted - y)

    assert "loss has no script" in refusal(NUMPY, SMALL.using(loss=Silent()), Plan())
    assert step_snippets(Silent(), "m", "b") == {}


def test_a_penalty_is_refused_and_not_left_out_unsaid():
    assert "no script" in refusal(NUMPY, SMALL.using(l2=0.1), Plan())


def test_a_function_that_octave_lacks_leaves_the_numpy_script():
    class Clipped(LogCosh):
        script = "error**2", "np.clip(error, -1, 1)"

    problem = SMALL.using(loss=Clipped())
    assert refusal(NUMPY, problem, Plan()) is None
    assert "only NumPy" in refusal(OCTAVE, problem, Plan())
    assert list(step_snippets(Clipped(), "m", "b")) == ["NumPy"]
