"""The one training loop, and what it is fed: a gradient and an α for each update."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, repeat

import numpy as np

from linreg_core import checks, formulas
from linreg_core.checks import Array, Indices
from linreg_core.optimizers import Optimizer
from linreg_core.plan import Plan
from linreg_core.problem import Problem

Gradient = Callable[[Array], Array]
Progress = Callable[[float], None]


def descend(
    theta: Array, optimizer: Optimizer, schedule: Iterable[tuple[Gradient, Array]]
) -> Iterator[Array]:
    """Yield θ at the start and after each update.

    θ is (features + 1,), or (runs, features + 1) to try many learning rates at once.
    """
    state, update = optimizer.init(theta), optimizer.update
    yield theta
    for gradient, alpha in schedule:
        theta, state = update(theta, gradient(theta), state, alpha)
        yield theta


def schedule(problem: Problem, plan: Plan, alpha: Array) -> Iterator[tuple[Gradient, Array]]:
    """For each update, the gradient to follow and the α to follow it with."""
    alphas: Iterable[Array] = repeat(alpha, plan.epochs)
    if plan.decay:
        alphas = (plan.rate(alpha, epoch) for epoch in range(plan.epochs))
    if plan.batches(len(problem.y)) == 1:
        return zip(repeat(problem.bowl.quick_gradient(alpha.shape)), alphas)
    return _mini_batches(problem, plan, alphas)


def row_orders(rows: int, plan: Plan) -> Iterator[Indices]:
    """The order in which each epoch visits the rows."""
    rng = np.random.default_rng(plan.seed)
    for _ in range(plan.epochs):
        yield rng.permutation(rows) if plan.shuffle else np.arange(rows)


def _mini_batches(
    problem: Problem, plan: Plan, alphas: Iterable[Array]
) -> Iterator[tuple[Gradient, Array]]:
    rows, factor = len(problem.y), problem.bowl.factor
    size = plan.batch_size or rows
    design = formulas.design_matrix(problem.scaler.transform(problem.x))
    for order, alpha in zip(row_orders(rows, plan), alphas, strict=True):
        x, y = design.take(order, axis=0), problem.y.take(order)
        for first in range(0, rows, size):
            batch = slice(first, first + size)
            yield partial(formulas.gradient, x[batch], y[batch], factor=factor), alpha


def record(
    problem: Problem, plan: Plan, alpha: Array, keep: Indices, progress: Progress | None = None
) -> Array:
    """θ after each number of updates in `keep` (ascending), for α of shape () or (runs,).

    The result is (len(keep), …, features + 1). It is shorter where every run has overflowed or
    met the plan's tolerance before the end.
    """
    start = problem.start(plan.m0, plan.b0)
    theta = np.tile(start, (*alpha.shape, 1))
    path = descend(theta, plan.optimizer, schedule(problem, plan, alpha[..., None] + 0 * theta))
    batches, total = plan.batches(len(problem.y)), keep[-1] + 1
    # Between stretches there is time to report progress and to stop.
    stretch = min(512, max(1, 2_000_000 // (plan.batch_size or 1)))
    kept = np.empty((len(keep), *theta.shape))
    with np.errstate(all="ignore"):
        for done in range(0, total, stretch):
            thetas = list(islice(path, min(stretch, total - done)))
            low, high = np.searchsorted(keep, [done, done + stretch])
            if high > low:
                kept[low:high] = [thetas[i] for i in (keep[low:high] - done).tolist()]
            if not np.isfinite(thetas[-1]).any():
                break
            if plan.tolerance:
                epoch_ends = kept[low:high][keep[low:high] % batches == 0]
                if at_rest(problem, plan, epoch_ends).any(axis=0).all():
                    break
            if progress:
                progress(min(1.0, (done + stretch) / total))
    return kept[:high]


def at_rest(problem: Problem, plan: Plan, theta: Array) -> np.ndarray:
    """Is the full gradient at θ shorter than the plan's tolerance?"""
    length = np.linalg.norm(problem.bowl.gradient(theta), axis=-1)
    return np.asarray(length < (plan.tolerance or 0.0))


def thin(last: int, budget: int) -> Indices:
    """At most `budget` of the numbers 0…last: all the early ones, then ever wider gaps.

    The gaps are odd, because an even stride lands on one side of a zig-zag and hides it.
    """
    checks.whole("The number of samples", budget, 3)
    if last < budget:
        return np.arange(last + 1)
    early = budget // 3
    later = np.geomspace(early, last, budget - early).astype(np.int64)
    later += (later - early - np.arange(len(later))) % 2
    return np.unique(np.concatenate([np.arange(early), later[later < last], [last]]))
