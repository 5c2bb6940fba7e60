"""What plain full-batch descent will do, known before it runs.

The loss is quadratic. Along each eigenvector of its Hessian, with eigenvalue λ, an update
multiplies the error by 1 − α·λ. All that is in this file follows from that.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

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
        bowl, start = self.problem.bowl, self.problem.start(m0, b0)
        eigenvalues, directions = bowl.modes
        # One column for each direction's share of the first miss.
        errors = directions[: bowl.rank] * ((bowl.a @ start - bowl.t) @ directions)
        goal = self.problem.close if within is None else within
        if bowl.distance(start) <= goal:
            return 0
        if alpha >= self.alpha_limit:
            return None
        # log|1 − α·λ|, written so that a tiny α·λ is not rounded away.
        rate = alpha * eigenvalues
        with np.errstate(divide="ignore"):
            shrink = np.log1p(-np.minimum(rate, 2 - rate))
        # A direction that overshoots changes its sign in each epoch.
        signed = errors, errors * np.where(rate > 1, -1, 1)

        def arrived(epochs: int) -> bool:
            return math.hypot(*signed[epochs % 2].dot(np.exp(epochs * shrink)).tolist()) <= goal

        needed = bisect_left(range(_NEVER), True, lo=1, key=arrived)
        return needed if needed < _NEVER else None


def forecast(x: ArrayLike, y: ArrayLike, loss: str = "mse", scaling: str = "none") -> Forecast:
    """The limit on α, the fastest α and the condition number, for plain full-batch descent."""
    return Forecast.of(Problem.of(x, y, loss, scaling))
