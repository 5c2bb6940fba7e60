"""The fast path: plain descent on a bowl, without taking its updates one by one.

There the gradient is H·θ + ∇L(0), so an update is an affine map of θ. With u = (θ, 1) that is one
matrix, u ← u·M, and two updates are the product of their matrices. NumPy multiplies thousands of
small matrices in one call, where a loop pays for several calls in each update.
"""

from collections.abc import Iterator

import numpy as np

from linreg_core.checks import Array, Indices
from linreg_core.optimizers import GradientDescent
from linreg_core.plan import Plan
from linreg_core.problem import Problem
from linreg_core.quadratic import batches


def step_matrix(hessian: Array, at_zero: Array) -> Array:
    """S, such that u·S = (H·θ + ∇L(0), 0). An update is M = I − α·S."""
    step = np.zeros((len(hessian) + 1,) * 2)
    step[:-1, :-1], step[-1, :-1] = hessian, at_zero
    return step


def repeat(theta: Array, update: Array, counts: Indices) -> Array:
    """θ after each of `counts` turns of one map. Maps (…, w, w) give (…, len(counts), w − 1)."""
    u = np.ones((*update.shape[:-2], 1, update.shape[-1]))
    u[..., 0, :-1] = theta
    # M, M², M⁴, …: each doubles the number of epochs that are known…
    while u.shape[-2] < len(counts):
        u, update = np.concatenate([u, u @ update], axis=-2), update @ update
    left, known = np.divmod(counts, u.shape[-2])
    u = u.take(known, axis=-2)
    # …and a later epoch takes one of them for each binary 1 in what is left.
    while left.any():
        odd = left % 2 == 1
        u[..., odd, :] = u[..., odd, :] @ update
        left, update = left // 2, update @ update
    return u[..., :-1]


def chain(u: Array, updates: Array) -> Array:
    """u after 0, 1, 2, … of the maps. Joined in pairs, they give every second u."""
    path = np.empty((len(updates) + 1, len(u)))
    path[::2] = chain(u, updates[:-1:2] @ updates[1::2]) if len(updates) > 1 else u
    path[1::2] = np.vecmat(path[:-1:2], updates[::2])
    return path


def pays_off(problem: Problem, plan: Plan, alpha: Array) -> bool:
    """A product of maps takes width³ operations, so short, wide or many runs take the loop."""
    width = problem.x.shape[1] + 2
    if plan.batches(len(problem.y)) > 1:
        quicker = not alpha.ndim and batches.pays_off(problem, plan, runs=1)
    else:
        quicker = not plan.decay and plan.epochs > 20 + alpha.size * width**3 / 5000
    if not (quicker and problem.is_quadratic and plan.optimizer == GradientDescent()):
        return False
    # A parameter with no gradient stays put at any α, but a map can overflow, and 0·∞ is NaN.
    start, bowl = problem.start(plan.m0, plan.b0), problem.bowl
    slopes = start @ bowl.hessian + bowl.gradient(0 * start)
    return bool(slopes.all() or (slopes.any() and (alpha * bowl.modes[0][0] < 2).all()))


def full_batches(problem: Problem, start: Array, alpha: Array, epochs: Indices) -> Array:
    """θ at these epochs. Every update is the same map."""
    bowl, width = problem.bowl, start.shape[-1]
    step = alpha[..., None, None] * step_matrix(bowl.hessian, bowl.gradient(np.zeros(width)))
    return repeat(start, np.eye(width + 1) - step, epochs).swapaxes(0, -2)


def mini_batches(problem: Problem, plan: Plan, alpha: Array, start: Array) -> Iterator[Array]:
    """θ at the start and after each update, in chunks. Each batch has a map of its own."""
    u = np.append(start, 1.0)
    yield u[None, :-1]
    for steps in batches.steps(problem, plan, alpha):
        path = chain(u, np.subtract(np.eye(len(u)), steps, out=steps))
        u = path[-1]
        yield path[1:, :-1]
