"""The one training loop, and what it is fed: a gradient and an α for each update."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice, repeat
from typing import Any

import numpy as np

from linreg_core import checks
from linreg_core.checks import Array, Indices
from linreg_core.objective import Function
from linreg_core.optimizers import Optimizer
from linreg_core.plan import Plan
from linreg_core.problem import Problem
from linreg_core.quadratic import affine, batches

Progress = Callable[[float], None]


def descend(
    theta: Array, optimizer: Optimizer, gradients: Iterable[Function], alphas: Iterable[Array]
) -> Iterator[Array]:
    """Yield θ at the start and after each update. A leading axis of θ holds many runs."""
    state, update = optimizer.init(theta), optimizer.update
    yield theta
    for gradient, alpha in zip(gradients, alphas, strict=False):
        theta, state = update(theta, gradient(theta), state, alpha)
        yield theta


def _stretches(problem: Problem, plan: Plan, alpha: Array) -> Iterator[Any]:
    """Run the loop, and yield its path as lists of some hundred θ."""
    theta = np.tile(problem.start(plan.m0, plan.b0), (*alpha.shape, 1))
    gradients = _row_gradients(problem, plan)
    if (per_epoch := plan.batches(len(problem.y))) == 1:
        gradients = repeat(problem.objective.gradient_for(theta.shape))
    elif batches.pays_off(problem, plan, runs=alpha.size):
        gradients = batches.gradients(problem, plan)
    # NumPy is quickest with arrays of one shape, so each parameter gets its own copy of α.
    alphas = _alphas(plan, np.repeat(alpha[..., None], theta.shape[-1], axis=-1), per_epoch)
    path = descend(theta, plan.optimizer, gradients, alphas)
    rows_read = plan.batch_size or (1 if problem.is_quadratic else len(problem.y))
    while stretch := list(islice(path, min(512, 2_000_000 // rows_read or 1))):
        yield stretch


def _alphas(plan: Plan, alpha: Array, per_epoch: int) -> Iterable[Array]:
    """α for each update. A schedule is worked out for many updates at a time."""
    total, shape = plan.epochs * per_epoch, (-1,) + (1,) * alpha.ndim
    if not plan.decay:
        return repeat(alpha, total)
    blocks = (np.arange(at, min(at + 256, total)).reshape(shape) for at in range(0, total, 256))
    return chain.from_iterable(plan.rate(alpha, block // per_epoch) for block in blocks)


def _row_gradients(problem: Problem, plan: Plan) -> Iterator[Function]:
    """The gradient of each mini-batch in turn."""
    data, size = problem.row_by_row(problem, problem.penalty), plan.batch_size or len(problem.y)
    for order in plan.row_orders(len(data.y)):
        design, y = data.design.take(order, axis=0), data.y.take(order)
        for at in range(0, len(y), size):
            yield partial(data.batch_gradient, design[at : at + size], y[at : at + size])


def record(
    problem: Problem, plan: Plan, alpha: Array, keep: Indices, progress: Progress | None = None
) -> Array:
    """θ after each number of updates in `keep` (ascending), for α of shape () or (runs,).

    The result is (len(keep), …, features + 1). It may be shorter where every run has overflowed
    or met the plan's tolerance before the end.
    """
    fast, per_epoch = affine.pays_off(problem, plan, alpha), plan.batches(len(problem.y))
    kept, done = np.empty((len(keep), *alpha.shape, problem.x.shape[1] + 1)), 0
    with np.errstate(all="ignore"):
        if fast and per_epoch == 1:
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
