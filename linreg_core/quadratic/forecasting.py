"""What plain full-batch descent will do, known before it runs.

The loss is quadratic. Along each eigenvector of its Hessian, with eigenvalue λ, an update
multiplies the error by 1 − α·λ. All that is in this file follows from that.
"""

import math
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from linreg_core.checks import Array
from linreg_core.plan import Plan
from linreg_core.problem import Problem

_NEVER = 10**18


@dataclass(frozen=True, eq=False)
class Forecast:
    """
    alpha_limit       2 / λmax: past it the steepest direction grows at each step
    best_alpha        2 / (λmin + λmax): the steepest and the gentlest direction shrink alike
    condition_number  λmax / λmin: 1 for a round bowl, large for a ravine, infinite for a trough

    A level direction (λ = 0) holds no error, so `best_alpha` leaves it out.
    """

    problem: Problem
    alpha_limit: float
    best_alpha: float
    condition_number: float

    @classmethod
    def of(cls, problem: Problem) -> "Forecast":
        eigenvalues, _ = problem.bowl.modes
        steepest, gentlest = float(eigenvalues[0]), float(eigenvalues[-1])
        condition = steepest / gentlest if problem.best.unique else math.inf
        return cls(problem, 2 / steepest, 2 / (gentlest + steepest), condition)

    @classmethod
    def for_plan(cls, problem: Problem, plan: Plan) -> "Forecast | None":
        """None unless the forecast holds for this plan."""
        return cls.of(problem) if problem.is_quadratic and plan.is_plain(len(problem.y)) else None

    def epochs_needed(
        self, alpha: float, m0: ArrayLike = 0.0, b0: float = 0.0, within: float | None = None
    ) -> int | None:
        """Epochs until the line is `within` the best one (by default: has converged).

        None where that never happens, or takes more than 10¹⁸ epochs.
        """
        Plan(alpha)
        goal = self.problem.close if within is None else within
        if self.problem.bowl.distance(self.problem.start(m0, b0)) <= goal:
            return 0
        if alpha >= self.alpha_limit:
            return None
        after = self._misses(np.array(alpha), m0, b0)
        needed = _first(lambda epochs: math.hypot(*after(epochs).tolist()) <= goal)
        return needed if needed < _NEVER else None

    def first_to_arrive(self, alphas: Array, m0: ArrayLike = 0.0, b0: float = 0.0) -> float:
        """Of these rates below the limit, the one that converges first from this start."""
        after = self._misses(alphas, m0, b0)

        def distances(epochs: int) -> Array:
            return np.asarray(np.linalg.norm(after(epochs) / self.problem.close, axis=-1))

        return float(alphas[distances(_first(lambda k: distances(k).min() <= 1)).argmin()])

    def _misses(self, alpha: Array, m0: ArrayLike, b0: float) -> Callable[[int], Array]:
        """epochs ↦ the way from the best line, for α of shape () or (runs,)."""
        bowl, start = self.problem.bowl, self.problem.start(m0, b0)
        eigenvalues, directions = bowl.modes
        # One row for each direction's share of the first miss.
        errors = (directions[: bowl.rank] * ((bowl.a @ start - bowl.t) @ directions)).T
        # log|1 − α·λ|, written so that a tiny α·λ is not rounded away.
        rate = alpha[..., None] * eigenvalues
        with np.errstate(divide="ignore"):
            shrink = np.log1p(-np.minimum(rate, 2 - rate))
        # A direction that overshoots changes its sign in each epoch.
        signs = 1.0, np.where(rate > 1, -1.0, 1.0)
        return lambda epochs: (signs[epochs % 2] * np.exp(epochs * shrink)).dot(errors)


def _first(arrived: Callable[[int], bool]) -> int:
    """The first epoch, from 1, at which a run has arrived."""
    high = next((1000**k for k in range(1, 6) if arrived(1000**k)), _NEVER)
    return bisect_left(range(high), True, lo=1, key=arrived)


def forecast(x: ArrayLike, y: ArrayLike, loss: str = "mse", scaling: str = "none") -> Forecast:
    """The limit on α, the fastest α and the condition number, for plain full-batch descent."""
    return Forecast.of(Problem.of(x, y, loss, scaling))
