"""The fast path: plain descent on a bowl, without taking its updates one by one.

There the gradient is H·θ + ∇L(0), so an update is an affine map of θ. With u = (θ, 1) that is one
matrix, u ← u·M, and two updates are the product of their matrices. NumPy multiplies thousands of
small matrices in one call, where a loop pays for several calls in each update.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from linreg_core.checks import Array, Indices
from linreg_core.optimizers import GradientDescent
from linreg_core.plan import Plan
from linreg_core.problem import Problem

# A chunk of maps holds about this many numbers, so that it stays in the processor's cache.
_CHUNK = 65_536


def step_matrix(hessian: Array, at_zero: Array) -> Array:
    """S, such that u·S = (H·θ + ∇L(0), 0). An update is M = I − α·S."""
    step = np.zeros((len(hessian) + 1,) * 2)
    step[:-1, :-1], step[-1, :-1] = hessian, at_zero
    return step


def repeat(theta: Array, update: Array, counts: Indices) -> Array:
    """θ after each of `counts` turns of one map. Maps (…, w, w) give (…, len(counts), w − 1)."""
    u = np.broadcast_to(np.append(theta, 1.0), (*update.shape[:-2], 1, len(theta) + 1))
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
    path[1::2] = np.einsum("ni,nij->nj", path[:-1:2], updates[::2])
    return path


def pays_off(problem: Problem, plan: Plan, alpha: Array) -> bool:
    """A map has width² numbers and a gradient only width, so wide or many runs take the loop."""
    rows, width = len(problem.y), problem.x.shape[1] + 2
    if not problem.is_quadratic or plan.optimizer != GradientDescent():
        return False
    # A parameter with no gradient stays put at any α, but a map can overflow, and 0·∞ is NaN.
    start = problem.start(plan.m0, plan.b0)
    slopes = problem.bowl.gradient_for(start.shape)(start)
    if not slopes.all() and (not slopes.any() or (alpha * problem.bowl.modes[0][0] > 2).any()):
        return False
    if plan.is_plain(rows):
        return bool(alpha.size * width**3 <= 5000 * plan.epochs)
    size = plan.batch_size if plan.batch_size and plan.batch_size < rows else 1
    return not alpha.ndim and width <= 24 and size * width**2 <= 20_000


def plain_runs(problem: Problem, plan: Plan, alpha: Array, epochs: Indices) -> Array:
    """θ at these epochs, where every update is the same map."""
    updates = np.eye(problem.x.shape[1] + 2) - alpha[..., None, None] * _full_step(problem)
    return repeat(problem.start(plan.m0, plan.b0), updates, epochs).swapaxes(0, -2)


def _full_step(problem: Problem) -> Array:
    return step_matrix(problem.bowl.hessian, problem.bowl.gradient(np.zeros_like(problem.optimum)))


def stretches(problem: Problem, plan: Plan, alpha: Array) -> Iterator[Array]:
    """θ at the start and after each update, in chunks, where the map changes as the run goes."""
    u = np.append(problem.start(plan.m0, plan.b0), 1.0)
    yield u[None, :-1]
    for updates in _updates(problem, plan, alpha):
        updates.reshape(len(updates), -1)[:, :: len(u) + 1] += 1  # I − α·S, from −α·S
        path = chain(u, updates)
        u = path[-1]
        yield path[1:, :-1]


def _updates(problem: Problem, plan: Plan, alpha: Array) -> Iterator[Array]:
    """−α·S for each update."""
    bowl, rows, width = problem.bowl, len(problem.y), problem.x.shape[1] + 2
    batches, size = plan.batches(rows), plan.batch_size or rows
    chunk = min(2048, _CHUNK // width // max(width, size if batches > 1 else 1))
    if batches == 1:
        for first in range(0, plan.epochs, chunk):
            epochs = np.arange(first, min(first + chunk, plan.epochs), dtype=float)
            yield -plan.rate(alpha, epochs)[:, None, None] * _full_step(problem)
        return
    # For a row, r = u·(x, 1, −y). A row of zeros fills up the last batch.
    table = np.zeros((rows + 1, width))
    table[:-1, :-1], table[:-1, -1] = problem.design(problem.x), -problem.y
    shares = 2 * bowl.factor / np.minimum(size, rows - size * np.arange(batches))
    orders, together, weights = plan.row_orders(rows), chunk // batches or 1, np.arange(width - 2)
    for first in range(0, plan.epochs, together):
        picks = np.full((min(together, plan.epochs - first), batches * size), rows)
        picks[:, :rows] = list(islice(orders, together))
        rates = plan.rate(alpha, np.arange(first, first + len(picks), dtype=float)).repeat(batches)
        picks, scales = picks.reshape(-1, size), -rates * np.tile(shares, len(picks))
        for part in (slice(low, low + chunk) for low in range(0, len(picks), chunk)):
            batch = table.take(picks[part], axis=0)
            moves = batch * scales[part, None, None]
            moves[..., -1] = 0
            # matmul is slow on batches of one row.
            steps = np.einsum("nbi,nbj->nij", batch, moves) if size == 1 else batch.mT @ moves
            steps[:, weights, weights] -= 2 * problem.l2 * rates[part, None]
            yield steps
