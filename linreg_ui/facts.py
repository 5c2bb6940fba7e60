"""The numbers that a lesson may quote, computed from its runs."""

import math
from collections.abc import Sequence
from string import Formatter
from typing import Any

import numpy as np

from linreg_core import Forecast, Problem, Run
from linreg_core.checks import Array
from linreg_ui.text import number

Facts = dict[str, Any]


def path_facts(problem: Problem, theta: Array) -> Facts:
    """m, b, loss and the gradient are lists by epoch. With many features, m is the first weight."""
    m, b = problem.scaler.to_line(theta)
    loss, gradient = problem.bowl.loss(theta), problem.bowl.gradient(theta)
    best_m, best_b = problem.scaler.to_line(problem.optimum)
    return {
        "m": m[:, 0],
        "b": b,
        "loss": loss,
        "gradient_m": gradient[:, 0],
        "gradient_b": gradient[:, -1],
        "final_m": m[-1, 0],
        "final_b": b[-1],
        "final_loss": loss[-1],
        "gap": problem.bowl.distance(theta[-1]),
        "rises": int(np.sum(np.diff(loss) > 1e-9 * loss[1:])),
        "late_change": abs(loss[len(loss) // 2] - loss[-1]) / (loss[-1] or 1.0),
        "weight_spread": np.ptp(theta[-1, :-1]),
        "best_m": best_m[0],
        "best_b": best_b,
        "best_loss": problem.bowl.floor,
        "rows": len(problem.y),
        "features": problem.x.shape[1],
    }


def run_facts(run: Run, test: Problem | None = None) -> Facts:
    problem, plan, ahead = run.problem, run.plan, Forecast.of(run.problem)
    facts: Facts = path_facts(problem, run.theta) | {
        "alpha": plan.alpha,
        "epochs": plan.epochs,
        "updates": plan.batches(len(problem.y)),
        "status": run.status,
        "converged_at": run.converged_at,
        "condition": ahead.condition_number,
        "r2": 1 - run.loss[-1] / problem.bowl.factor / problem.spread**2,
    }
    if plan.is_plain(len(problem.y)):
        needed = ahead.epochs_needed(plan.alpha, plan.m0, plan.b0)
        facts |= {"limit": ahead.alpha_limit, "fastest": ahead.best_alpha}
        facts["needed"] = math.inf if needed is None else needed
    if test:
        facts["test_loss"] = problem.bowl_for(test).loss(run.theta[-1])
        facts["test_r2"] = 1 - facts["test_loss"] / problem.bowl.factor / test.spread**2
    return facts


def named(runs: Sequence[Facts]) -> Facts:
    """`final_m` belongs to the first run, and `run2[final_m]` to the second."""
    return runs[0] | {f"run{i}": facts for i, facts in enumerate(runs, 1)}


class _Numbers(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return format(value, format_spec) if format_spec else number(float(value))


def fill_in(text: str, facts: Facts) -> str:
    """Replace each {name} by its number."""
    return _Numbers().vformat(text, (), facts)
