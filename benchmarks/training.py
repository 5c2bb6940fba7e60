"""`train` beside the loops it replaces. Times are processor times.

Run with `python -m benchmarks.training`.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import SGDRegressor
from threadpoolctl import threadpool_limits

from linreg_core import Plan, Problem, explain_result, train
from linreg_core.checks import Array
from linreg_core.training import sweep

ALPHA = 0.001
# Where two contestants race, each returns its last weights followed by its last intercept.
Contestant = Callable[[], Any]


class Race(NamedTuple):
    case: str
    ours: Contestant
    baseline: str = "–"
    theirs: Contestant | None = None
    target: str = "–"


def make_data(rows: int, features: int) -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    x = rng.random((rows, features))
    y = x @ rng.normal(size=features) + 3 + rng.normal(size=rows)
    return x[:, 0].copy() if features == 1 else x, y


def core(x: Array, y: Array, epochs: int, **options: Any) -> Array:
    run = train(x, y, ALPHA, epochs, loss="half_mse", shuffle=False, **options)
    # These are computed when first read, so reading them is part of the cost.
    m, b, _, _ = run.m, run.b, run.loss, run.status
    return np.append(m[-1], b[-1])


def plain_loop(x: Array, y: Array, epochs: int) -> Array:
    """The vectorised loop as a tutorial writes it. It keeps m, b and the loss of each epoch."""
    m, b = np.zeros(x.shape[1:]), 0.0
    history = []
    for _ in range(epochs):
        r = np.dot(x, m) + b - y
        history.append((m, b, np.mean(r**2) / 2))
        m = m - ALPHA * np.dot(r, x) / len(y)
        b = b - ALPHA * np.mean(r)
    return np.append(m, b)


def tuned_loop(x: Array, y: Array, epochs: int) -> Array:
    """The same loop with its slowest calls replaced: a stricter baseline than the target's."""
    n, m, b = len(y), np.zeros(x.shape[1:]), 0.0
    history = []
    for _ in range(epochs):
        r = x.dot(m) + b - y
        history.append((m, b, r.dot(r) / (2 * n)))
        m = m - ALPHA / n * r.dot(x)
        b = b - ALPHA / n * r.sum()
    return np.append(m, b)


def partial_fit(x: Array, y: Array, epochs: int, rows_per_call: int) -> Array:
    model = SGDRegressor(penalty=None, learning_rate="constant", eta0=ALPHA, shuffle=False)
    x, history = x.reshape(len(y), -1), []
    for _ in range(epochs):
        for first in range(0, len(y), rows_per_call):
            model.partial_fit(x[first : first + rows_per_call], y[first : first + rows_per_call])
            history.append(np.append(model.coef_, model.intercept_))
    return history[-1]


def full_batch(rows: int, features: int, epochs: int, target: str) -> Iterator[Race]:
    x, y = make_data(rows, features)
    case, ours = f"{rows:,} × {features} × {epochs:,}", partial(core, x, y, epochs)
    yield Race(case, ours, "plain NumPy loop", partial(plain_loop, x, y, epochs), target)
    yield Race(case, ours, "tuned NumPy loop", partial(tuned_loop, x, y, epochs))


def stochastic(rows: int, features: int, epochs: int, rows_per_call: int, target: str) -> Race:
    x, y = make_data(rows, features)
    return Race(
        f"{rows:,} × {features} × {epochs:,}, stochastic",
        lambda: core(x, y, epochs, batch_size=1),
        f"`partial_fit` for each {'row' if rows_per_call == 1 else 'epoch'}",
        lambda: partial_fit(x, y, epochs, rows_per_call),
        target,
    )


def ladder(rows: int, features: int, epochs: int, batch_size: int | None = None) -> Race:
    x, y = make_data(rows, features)
    plan, alphas = Plan(epochs=epochs, batch_size=batch_size), np.geomspace(0.001, 2, 96)
    batches = f", batches of {batch_size}" if batch_size else ""
    return Race(
        f"{rows:,} × {features} × {epochs:,}, sweep of 96 rates{batches}",
        lambda: [run.status for run in sweep(Problem.of(x, y), plan, alphas, samples=128)],
    )


def diagnoses(rows: int, features: int, epochs: int) -> Iterator[Race]:
    """A result that nothing explains costs most, because every n is searched for it."""
    x, y = make_data(rows, features)
    run, check = train(x, y, ALPHA, epochs), partial(explain_result, x, y, ALPHA, epochs)
    case = f"{rows:,} × {features} × {epochs:,}, diagnosis"
    yield Race(f"{case} of a right result", partial(check, run.m[-1], run.b[-1]))
    yield Race(f"{case} with no match", partial(check, "1.2345", "0.4321"))


def races() -> Iterator[Race]:
    yield from full_batch(6, 1, 100, "–")
    yield from full_batch(100_000, 1, 1_000, "50×")
    yield from full_batch(289, 6, 10_000, "2×")
    # No baseline here: a loop would read 40 MB twenty thousand times.
    x, y = make_data(100_000, 50)
    yield Race("100,000 × 50 × 10,000", partial(core, x, y, 10_000), "–", None, "1,000 ms")
    yield stochastic(289, 6, 10, rows_per_call=1, target="–")
    for features in (1, 6):
        yield stochastic(300, features, 100, rows_per_call=300, target="2×")
        yield stochastic(21_613, features, 2, rows_per_call=21_613, target="0.067×")
    x, y = make_data(289, 6)
    for rule in ("gd", "adam"):
        run = partial(core, x, y, 100, batch_size=32, optimizer=rule)
        yield Race(f"289 × 6 × 100, {rule}, batches of 32", run)
    yield ladder(6, 1, 100)
    yield ladder(289, 6, 10_000)
    yield ladder(289, 1, 100, batch_size=32)
    yield from diagnoses(6, 1, 100)
    yield from diagnoses(289, 6, 10_000)


def timed(contestant: Contestant) -> tuple[float, Array]:
    start = time.process_time()
    answer = contestant()
    return 1000 * (time.process_time() - start), answer


def result(race: Race, repeats: int = 5) -> str:
    """A row of the table. The two take turns, so that a busy machine slows both alike."""
    ours, theirs = [], []
    for _ in range(repeats):
        elapsed, answer = timed(race.ours)
        ours.append(elapsed)
        if race.theirs:
            elapsed, expected = timed(race.theirs)
            theirs.append(elapsed)
            np.testing.assert_allclose(answer, expected, rtol=1e-8, err_msg=race.case)
    versus = f"{min(theirs):,.1f} | {min(theirs) / min(ours):.3g}×" if theirs else "– | –"
    return f"| {race.case} | {min(ours):,.2f} | {race.baseline} | {versus} | {race.target} |"


def main() -> None:
    print("| rows × features × epochs | ours, ms | baseline | baseline, ms | speed-up | target |")
    print("|---|--:|---|--:|--:|--:|")
    # Processor time on one thread does not depend on what else the machine is doing.
    with threadpool_limits(1):
        for race in races():
            print(result(race), flush=True)


if __name__ == "__main__":
    main()
