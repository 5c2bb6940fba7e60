"""Random settings: does the verdict agree with a much longer run, and does its fix mend?

python -m benchmarks.verdicts [cases]
"""

import sys
import time
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache

import numpy as np

from benchmarks.tables import print_head, print_row
from linreg_core import Run, Status, follow
from linreg_core.advice import alpha_range, round_down
from linreg_core.optimizers import OPTIMIZERS
from linreg_core.scaling import SCALINGS
from linreg_io.datasets import BUILT_IN, Dataset, load
from linreg_io.datasets.generator import Recipe, generate
from linreg_ui.experiment.experiment import Experiment
from linreg_ui.experiment.refusal import Fix
from linreg_ui.experiment.verdict import verdict

CASES = 5000


@cache
def random_table(seed: int) -> Dataset:
    random = np.random.default_rng(seed)
    slope, intercept, noise = random.normal(size=3) * 10.0 ** random.integers(-1, 3, 3)
    size, offset = int(random.choice([5, 30, 200])), float(random.choice([-5, 0, 100]))
    return generate(Recipe(slope, intercept, abs(noise), size, offset, seed % 2, seed=seed))


def random_case(seed: int) -> Experiment:
    """Any optimizer, batch, decay and scaling, with an α from far too small to too large."""
    random = np.random.default_rng(seed)
    pick = int(random.integers(len(BUILT_IN) + 4))
    data = load([*BUILT_IN][pick]) if pick < len(BUILT_IN) else random_table(seed % 12)
    rows = len(data.frame)
    batch = int(random.choice([0, 0, rows // 2, rows // 3, max(1, rows // 10)]))
    chosen = {
        "optimizer": str(random.choice([*OPTIMIZERS])),
        "scaling": str(random.choice([*SCALINGS])),
        "decay": float(random.choice([0, 0, 0.01, 0.1])),
        "epochs": int(random.choice([3, 9, 30, 100, 300][: 3 if batch and rows > 1000 else 5])),
        "shuffle": bool(random.random() < 0.9),
    }
    case = Experiment.of("fit", data, {**chosen, "batch": batch, "alpha": 1.0})
    low, high = np.log(alpha_range(case.problem, case.plan))
    return case.changed({"alpha": round_down(np.exp(random.triangular(low, high, high)), 2)})


def much_longer(run: Run) -> Run:
    """At least 20 times the epochs, and 6,000 updates where the rows are few."""
    rows = len(run.problem.y)
    least = 6000 // run.plan.batches(rows) if rows < 1000 or not run.plan.batch_size else 0
    return follow(run.problem, replace(run.plan, epochs=max(20 * run.plan.epochs, least)))


def agrees(run: Run, longer: Run) -> bool:
    """Is what the status claims true? This reads only the longer run's distances."""
    spread, epochs, distance = run.problem.spread, run.plan.epochs, longer.distance
    if longer.overflowed:
        return run.status is Status.DIVERGED
    start, end, tail = distance[0], distance[epochs], distance[-len(distance) // 4 :]
    usual = np.median(distance[epochs : 2 * epochs + 10])
    blows_up = np.median(tail) > 10 * max(start, spread)
    closer = min(np.median(tail), np.quantile(distance[epochs:], 0.02)) < end and not blows_up
    # With a decay the noise shrinks for ever, so "no closer" is about the steps of that time.
    later = distance[2 * epochs : 4 * epochs + 20] if run.plan.decay else tail
    no_closer = later.max() > min(end, usual) / 3
    bounded = run.plan.optimizer.adaptive or not blows_up
    return bool(
        {
            Status.CONVERGED: end <= 1e-4 * spread and not blows_up,
            Status.SETTLED: no_closer and max(end, np.median(tail) / 2) <= 0.05 * spread,
            Status.DESCENDING: closer and run.loss[-1] <= run.loss[0],
            Status.FLAT: usual > 0.8 * end and not blows_up,
            Status.ZIGZAG: closer,
            Status.HOVERING: no_closer and bounded and np.median(tail) > 1e-4 * spread,
            Status.DIVERGED: blows_up,
        }[run.status]
    )


def mends(case: Experiment, fix: Fix) -> bool:
    run = case.changed(fix.changes).run()
    gap = np.sqrt(
        np.mean((run.predict(run.problem.x) - run.problem.best.predict(run.problem.x)) ** 2)
    )
    return run.status.finished and bool(gap <= 0.05 * run.problem.spread)


def main() -> None:
    cases = int(sys.argv[1]) if sys.argv[1:] else CASES
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    times = []
    for seed in range(cases):
        case = random_case(seed)
        run, began = case.run(), time.process_time()
        status, _, _, fix = verdict(case, run)
        times.append(1000 * (time.process_time() - began))
        found = {
            "cases": True,
            "agree with the longer run": agrees(run, much_longer(run)),
            "fixes offered": bool(fix),
            "fixes that mend": bool(fix and mends(case, fix)),
            "no fix found": not fix and not status.finished,
        }
        for row in (status, "all"):
            counts[row].update({name: int(true) for name, true in found.items()})
    print_head(f"{cases:,} random settings", "verdict", *found)
    for row in (*Status, "all"):
        print_row(row, *(counts[row][name] for name in found))
    print_head("A verdict with its fix, in ms of processor time", "", "median", "95%", "slowest")
    print_row("all cases", *np.quantile(times, [0.5, 0.95, 1]))


if __name__ == "__main__":
    main()
