"""A long run of plain descent, cut into legs that all go through the loop side by side.

An array operation costs about the same for one θ as for a hundred, and most of a run's time is
that fixed cost. Plain full-batch updates are linear, so a whole leg of them is one map
θ → θ·M + c. That map gives each leg's start, and the loop then fills in every epoch.
"""

import math
from itertools import repeat

import numpy as np

from linreg_core.checks import Array
from linreg_core.descent import Gradient, descend
from linreg_core.forecasting import Forecast
from linreg_core.plan import Plan
from linreg_core.problem import Problem

# Shorter runs gain nothing.
_LONG = 200


def suits_relay(problem: Problem, plan: Plan) -> bool:
    """Past the limit on α, M could overflow before the run itself does."""
    is_long_and_plain = plan.epochs > _LONG and plan.is_plain(len(problem.y))
    return is_long_and_plain and plan.alpha <= Forecast.of(problem).alpha_limit


def relay(problem: Problem, plan: Plan) -> Array:
    """θ after 0…epochs updates, as `descent.record` gives it, to within rounding."""
    bowl, start = problem.bowl, problem.start(plan.m0, plan.b0)
    length = math.isqrt(plan.epochs // 4) + 1

    def leg(starts: Array, gradient: Gradient) -> list[Array]:
        alpha = np.full_like(starts, plan.alpha)
        return list(descend(starts, plan.optimizer, repeat((gradient, alpha), length)))

    # M is what a leg does to each unit vector in a bowl whose bottom is at zero.
    m = leg(np.eye(len(start)), lambda theta: theta.dot(bowl.hessian))[-1]
    c = leg(np.zeros_like(start), bowl.quick_gradient(start.shape))[-1]
    starts = [start]
    for _ in range(plan.epochs // length):
        starts.append(starts[-1].dot(m) + c)
    legs = np.array(starts)
    path = np.stack(leg(legs, bowl.quick_gradient(legs.shape))[:-1], axis=1)
    return path.reshape(-1, len(start))[: plan.epochs + 1]
