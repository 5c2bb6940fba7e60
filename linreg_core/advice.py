"""Settings that are worth watching and end on the best line."""

import math
from dataclasses import replace

import numpy as np

from linreg_core.checks import Array
from linreg_core.descent import record, thin
from linreg_core.plan import Plan
from linreg_core.problem import Problem
from linreg_core.quadratic.forecasting import Forecast

MAX_EPOCHS = 100_000
# Past this condition number, a descent spends nearly all its time creeping along the valley.
_RAVINE = 30
_TRIAL_UPDATES = 3000
_QUICK_UPDATES = 50_000
_QUICK_CELLS = 10_000_000


def suggest_scaling(problem: Problem) -> str:
    """Leave the data as it is unless its loss surface is a ravine."""
    eigenvalues, _ = problem.using(loss="mse", scaling="none", l2=0).bowl.modes
    return "none" if eigenvalues[0] <= _RAVINE * eigenvalues[-1] else "standardize"


def suggest(problem: Problem, plan: Plan | None = None) -> Plan:
    """The plan with α and epochs chosen for this problem, at the problem's own scaling."""
    plan = plan or Plan()
    batches = plan.batches(len(problem.y))
    alpha, epochs = _from_forecast(problem, plan) if problem.is_quadratic else (plan.alpha, 1000)
    if Forecast.for_plan(problem, plan):
        return replace(plan, alpha=alpha, epochs=epochs)

    # Nothing forecasts the other kinds of descent, so they get a short trial.
    epochs = min(max(epochs, 300), _TRIAL_UPDATES) if batches == 1 else 100
    if batches > 1 or not problem.is_quadratic:
        affordable = min(_QUICK_UPDATES // batches, _QUICK_CELLS // problem.x.size)
        epochs = int(round_down(min(epochs, max(1, affordable))))
    plan = replace(plan, epochs=epochs)
    return replace(plan, alpha=tune_alpha(problem, plan))


def _from_forecast(problem: Problem, plan: Plan) -> tuple[float, int]:
    ahead = Forecast.of(problem)
    eigenvalues, _ = problem.bowl.modes

    def epochs_at(alpha: float) -> int:
        # Far beyond "converged", so that the digits on screen are those of least squares.
        needed = ahead.epochs_needed(alpha, plan.m0, plan.b0, within=problem.close / 1000)
        return MAX_EPOCHS if needed is None else min(MAX_EPOCHS, round_up(max(needed, 50)))

    # No overshoot, and no faster than a tenth of the way per epoch in the gentlest direction.
    alpha = round_down(1.0001 * min(0.8 / eigenvalues[0], 0.1 / eigenvalues[-1]))
    if epochs_at(alpha) > 10_000:
        alpha = round_down(0.9 * ahead.best_alpha, digits=2)
    return alpha, epochs_at(alpha)


def alpha_range(problem: Problem, plan: Plan) -> tuple[float, float]:
    """From an α that is far too small for this plan to one that is too large."""
    objective = problem.objective
    if plan.optimizer.adaptive:
        way = float(np.abs(problem.optimum).max()) or 1.0
        # On raw data, a step that is nothing to b can throw a steep weight far off.
        stride = problem.spread / float(np.linalg.norm(objective.a, axis=0).max())
        return min(1e-4 * way, 1e-3 * stride), 3 * way
    if problem.is_quadratic:
        limit = Forecast.of(problem).alpha_limit
    else:
        # The limit of a bowl that rises as much as this loss does, as far out as the start lies.
        depth = max(float(objective.distance(problem.start(plan.m0, plan.b0))), problem.spread)
        shifted = problem.optimum + np.outer([depth, -depth], np.eye(len(problem.optimum))[-1])
        rise = float(objective.loss(shifted).max()) - objective.floor
        limit = depth**2 / (rise or depth) / float(np.linalg.norm(objective.a, 2)) ** 2
    return (1e-3 if Forecast.for_plan(problem, plan) else 1e-4) * limit, 3 * limit


def tune_alpha(problem: Problem, plan: Plan) -> float:
    """The smallest rate tried that arrives in good time, or else the one that gets closest."""
    alphas: Array = np.unique(
        [round_down(a) for a in np.geomspace(*alpha_range(problem, plan), 48)]
    )
    updates = min(plan.epochs * plan.batches(len(problem.y)), _TRIAL_UPDATES)
    keep = updates - thin(updates // 4, 64)[::-1]
    tail = record(problem, replace(plan, tolerance=None), alphas, keep)
    if len(tail) < len(keep):
        return float(alphas[0])
    with np.errstate(all="ignore"):
        distance = np.nan_to_num(problem.objective.distance(tail).max(axis=0), nan=np.inf)
    return float(alphas[np.argmin(np.maximum(distance, problem.close))])


def round_down(value: float, digits: int = 1) -> float:
    """0.0618 → 0.06"""
    exponent = math.floor(math.log10(value)) - digits + 1
    return float(f"{math.floor(value / 10.0**exponent + 1e-9)}e{exponent}")


def round_up(value: int) -> int:
    """1,234 → 1,500"""
    step = max(1, int(10 ** len(str(value)) // 20))
    return -(-value // step) * step
