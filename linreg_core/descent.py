"""The one training loop, and what it is fed: a gradient and an α for each update."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, repeat
from typing import Any

import numpy as np

from linreg_core import checks
from linreg_core.checks import Array, Indices
from linreg_core.objective import Function
from linreg_core.optimizers import Optimizer
from linreg_core.plan import Plan
from linreg_core.problem import Problem
from linreg_core.quadratic import affine

Progress = Callable[[float], None]
Updates = Iterable[tuple[Function, Array]]


def descend(theta: Array, optimizer: Optimizer, updates: Updates) -> Iterator[Array]:
    """Yield θ at the start and after each update. A leading axis of θ holds many runs."""
    state, update = optimizer.init(theta), optimizer.update
    yield theta
    for gradient, alpha in updates:
        theta, state = update(theta, gradient(theta), state, alpha)
        yield theta


def _updates(problem: Problem, plan: Plan, alpha: Array) -> Updates:
    alphas: Iterable[Array] = repeat(alpha, plan.epochs)
    if plan.decay:
        alphas = (plan.rate(alpha, epoch) for epoch in range(plan.epochs))
    if plan.batches(len(problem.y)) == 1:
        return zip(repeat(problem.objective.gradient_for(alpha.shape)), alphas)
    return _mini_batches(problem, plan, alphas)


def _mini_batches(problem: Problem, plan: Plan, alphas: Iterable[Array]) -> Updates:
    data, rows = problem.row_by_row(problem, problem.penalty), len(problem.y)
    size, gradient = plan.batch_size or rows, data.batch_gradient
    for order, alpha in zip(plan.row_orders(rows), alphas, strict=True):
        design, y = data.design.take(order, axis=0), data.y.take(order)
        for batch in map(slice, range(0, rows, size), range(size, rows + size, size)):
            yield partial(gradient, design[batch], y[batch]), alpha


def _stretches(problem: Problem, plan: Plan, alpha: Array) -> Iterator[Any]:
    theta = np.tile(problem.start(plan.m0, plan.b0), (*alpha.shape, 1))
    # NumPy is quickest with arrays of one shape, so each parameter gets its own copy of α.
    alphas = np.repeat(alpha[..., None], theta.shape[-1], axis=-1)
    path = descend(theta, plan.optimizer, _updates(problem, plan, alphas))
    rows = plan.batch_size or (1 if problem.is_quadratic else len(problem.y))
    while stretch := list(islice(path, min(512, 2_000_000 // rows or 1))):
        yield stretch


def record(
    problem: Problem, plan: Plan, alpha: Array, keep: Indices, progress: Progress | None = None
) -> Array:
    """θ after each number of updates in `keep` (ascending), for α of shape () or (runs,).

    The result is (len(keep), …, features + 1). It may be shorter where every run has overflowed
    or met the plan's tolerance before the end.
    """
    fast, batches = affine.pays_off(problem, plan, alpha), plan.batches(len(problem.y))
    kept, done = np.empty((len(keep), *alpha.shape, problem.x.shape[1] + 1)), 0
    with np.errstate(all="ignore"):
        if fast and batches == 1:
            return affine.full_batches(problem, plan, alpha, keep)
        # Between stretches there is time to report progress and to stop.
        for thetas in (affine.mini_batches if fast else _stretches)(problem, plan, alpha):
            low, high = np.searchsorted(keep, [done, done + len(thetas)])
            if high > low:
                picks = keep[low:high] - done
                kept[low:high] = thetas[picks] if fast else [thetas[i] for i in picks.tolist()]
            done += len(thetas)
            if progress:
                progress(min(1.0, done / (keep[-1] + 1)))
            if high == len(keep) or not np.isfinite(thetas[-1]).any():
                break
            if plan.tolerance:
                epoch_ends = kept[low:high][keep[low:high] % batches == 0]
                if at_rest(problem, plan, epoch_ends).any(axis=0).all():
                    break
    return kept[:high]


def at_rest(problem: Problem, plan: Plan, theta: Array) -> np.ndarray:
    """Is the full gradient at θ shorter than the plan's tolerance?"""
    length = np.linalg.norm(problem.objective.gradient(theta), axis=-1)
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
    kept = np.sort(np.concatenate([np.arange(early), later[later < last], [last]]))
    return kept[np.diff(kept, prepend=-1) > 0]
