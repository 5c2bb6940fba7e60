"""A mini-batch is a small bowl of its own, and NumPy can reduce thousands of them at once."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from linreg_core.checks import Array
from linreg_core.objective import Function
from linreg_core.plan import Plan
from linreg_core.problem import Problem
from linreg_core.quadratic.bowl import linear

# To bound the memory, batches are reduced about this many numbers at a time.
_CHUNK = 131_072


def pays_off(problem: Problem, plan: Plan, runs: int) -> bool:
    """Reducing a row takes width² products, once. Reading it takes width, for each run."""
    width, size = problem.x.shape[1] + 2, plan.batch_size or len(problem.y)
    # An adaptive rule would blow up the rounding of H·θ + ∇L(0) where the rows fit exactly.
    suits = problem.is_quadratic and problem.held_b is None and not plan.optimizer.adaptive
    return suits and width <= 24 and size * width**2 <= 10_000 * runs


def steps(problem: Problem, plan: Plan, alpha: Array) -> Iterator[Array]:
    """α·S for each update, in chunks. With u = (θ, 1), u·S is the batch's gradient and a zero."""
    rows, width = len(problem.y), problem.x.shape[1] + 2
    size, batches, orders = plan.batch_size or rows, plan.batches(rows), plan.row_orders(rows)
    # For a row, the residual is u·(x, 1, −y). A row of zeros fills up the last batch.
    table = np.zeros((rows + 1, width))
    table[:-1, :-1], table[:-1, -1] = problem.design(problem.x), -problem.y
    chunk = min(2048, _CHUNK // width // max(width, size) or 1)
    for first in range(0, plan.epochs, together := chunk // batches or 1):
        picks = np.full((min(together, plan.epochs - first), batches * size), rows)
        picks[:, :rows] = list(islice(orders, together))
        epoch, batch = np.divmod(np.arange(len(picks) * batches), batches)
        rates, sizes = plan.rate(alpha, first + epoch), np.minimum(size, rows - size * batch)
        for part in (slice(low, low + chunk) for low in range(0, len(rates), chunk)):
            taken = table.take(picks.reshape(-1, size)[part], axis=0)
            moves = taken * (2 * problem.bowl.factor * rates[part] / sizes[part])[:, None, None]
            moves[..., -1] = 0
            # For single rows, einsum is faster than matmul.
            step = np.einsum("nbi,nbj->nij", taken, moves) if size == 1 else taken.mT @ moves
            if problem.l2:
                np.einsum("nii->in", step)[:-2] += 2 * problem.l2 * rates[part]
            yield step


def gradients(problem: Problem, plan: Plan) -> Iterator[Function]:
    """The gradient of each batch in turn, for the training loop."""
    for chunk in steps(problem, replace(plan, decay=0.0), np.array(1.0)):
        yield from map(linear, chunk[:, :-1, :-1].copy(), chunk[:, -1, :-1])
