"""The one training loop, and what it is fed: a gradient and an α for each update."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from itertools import islice, repeat
from typing import Any

import numpy as np

from linreg_core import checks
from linreg_core.checks import Array, Indices
from linreg_core.objective import Function, RowByRow
from linreg_core.optimizers import Optimizer
from linreg_core.plan import Plan
from linreg_core.problem import Problem
from linreg_core.quadratic import affine, batches
from linreg_core.quadratic.bowl import linear

Progress = Callable[[float], None]
_watchers: ContextVar[tuple[Progress, ...]] = ContextVar("watchers", default=())
_share = ContextVar("share", default=0.0)
# To bound the memory, rows are read about this many numbers at a time.
_BLOCK = 65_536


@contextmanager
def watching(progress: Progress | None) -> Iterator[None]:
    """In this block, `progress` hears the share done of each run in turn. It may raise to stop."""
    before = _watchers.get()
    _watchers.set((*before, progress) if progress else before)
    _share.set(0.0)
    try:
        yield
    finally:
        _watchers.set(before)


def report(share: float | None = None) -> None:
    """Give all who watch a chance to stop the work. With no share, they hear the last one again."""
    if share is not None:
        _share.set(share)
    for progress in _watchers.get():
        progress(_share.get())


def update_seconds(problem: Problem, plan: Plan, runs: int = 1) -> float:
    """Roughly what one turn of the loop takes. No clock is read, so results never depend on one."""
    rows, width = len(problem.y), len(problem.summary.x_mean) + 1
    # A full batch on a bowl reads the Hessian in place of the rows.
    read = width if plan.batches(rows) == 1 and problem.is_quadratic else rows / plan.batches(rows)
    return 1e-9 * (12_000 + 20 * runs * width + read * (30 + 3 * width + runs * (2 + width / 10)))


def descend(
    theta: Array, optimizer: Optimizer, gradients: Iterable[Function], alphas: Iterable[Array]
) -> Iterator[Array]:
    """Yield θ at the start and after each update. A leading axis of θ holds many runs."""
    state, update = optimizer.init(theta), optimizer.update
    yield theta
    for gradient, alpha in zip(gradients, alphas, strict=False):
        theta, state = update(theta, gradient(theta), state, alpha)
        yield theta


def _stretches(problem: Problem, plan: Plan, alpha: Array, start: Array) -> Iterator[Any]:
    """Run the loop, and yield its path in stretches that take a moment each."""
    theta = np.full((*alpha.shape, start.shape[-1]), start)
    # NumPy is quickest with arrays of one shape, so each parameter gets its own copy of α.
    each, per_epoch = np.full(theta.shape, alpha[..., None]), plan.batches(len(problem.y))
    alphas: Iterable[Array] = repeat(each, plan.epochs * per_epoch)
    if plan.decay:
        rates = (plan.rate(each, epoch) for epoch in range(plan.epochs))
        alphas = (rate for rate in rates for _ in range(per_epoch))
    path = descend(theta, plan.optimizer, _gradients(problem, plan, theta.shape), alphas)
    updates = min(512, 1 + int(0.02 / update_seconds(problem, plan, alpha.size)))
    while stretch := list(islice(path, updates)):
        yield stretch


def _gradients(problem: Problem, plan: Plan, shape: tuple[int, ...]) -> Iterable[Function]:
    """The gradient for each update in turn, for θ of this shape."""
    objective, runs = problem.objective, math.prod(shape[:-1])
    block = 1 + _BLOCK // (runs + shape[-1])
    if plan.batches(len(problem.y)) > 1:
        reduced = batches.pays_off(problem, plan, runs)
        return (
            batches.gradients(problem, plan) if reduced else _batch_by_batch(problem, plan, block)
        )
    if isinstance(objective, RowByRow):
        return repeat(partial(_in_blocks, objective, block, objective.design, objective.y))
    return repeat(linear(objective.hessian, objective.gradient(np.zeros(shape))))


def _batch_by_batch(problem: Problem, plan: Plan, block: int) -> Iterator[Function]:
    """Rows are fetched a block at a time, or a batch at a time where that is larger."""
    data, size = problem.row_by_row(problem, problem.penalty), plan.batch_size or len(problem.y)
    gradient = data.batch_gradient if size <= block else partial(_in_blocks, data, block)
    fetched = size * (block // size or 1)
    report()
    for order in plan.row_orders(len(data.y)):
        for first in range(0, len(order), fetched):
            picks = order[first : first + fetched]
            design, y = data.design.take(picks, axis=0), data.y.take(picks)
            for at in range(0, len(y), size):
                yield partial(gradient, design[at : at + size], y[at : at + size])


def _in_blocks(data: RowByRow, block: int, design: Array, y: Array, theta: Array) -> Array:
    """The gradient of many rows is the mean of their blocks' gradients, weighted by size."""
    total = np.zeros_like(theta)
    for at in range(0, len(y), block):
        if at:
            report()
        rows = slice(at, at + block)
        total += len(y[rows]) / len(y) * data.batch_gradient(design[rows], y[rows], theta)
    return total


def record(
    problem: Problem, plan: Plan, alpha: Array, keep: Indices, starts: Array | None = None
) -> Array:
    """θ after each number of updates in `keep` (ascending), for α of shape () or (runs,).

    The result is (len(keep), …, features + 1). It may be shorter where every run has overflowed
    or met the plan's tolerance before the end. `starts` gives each run a θ of its own to start at.
    """
    start = problem.start(plan.m0, plan.b0) if starts is None else starts
    fast, per_epoch = affine.pays_off(problem, plan, alpha), plan.batches(len(problem.y))
    kept, done = np.empty((len(keep), *alpha.shape, problem.x.shape[1] + 1)), 0
    report(0.0)
    with np.errstate(all="ignore"):
        if fast and per_epoch == 1:
            return affine.full_batches(problem, start, alpha, keep)
        # Between stretches there is time to report progress and to stop.
        for thetas in (affine.mini_batches if fast else _stretches)(problem, plan, alpha, start):
            low, high = np.searchsorted(keep, [done, done + len(thetas)])
            if high > low:
                picks = keep[low:high] - done
                kept[low:high] = thetas[picks] if fast else [thetas[i] for i in picks.tolist()]
            done += len(thetas)
            report(min(1.0, done / (keep[-1] + 1)))
            if high == len(keep) or not np.isfinite(thetas[-1]).any():
                break
            if plan.tolerance:
                epoch_ends = kept[low:high][keep[low:high] % per_epoch == 0]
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
