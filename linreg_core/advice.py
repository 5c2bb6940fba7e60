"""Settings that are worth watching and end on the best line."""

import math
from dataclasses import replace

import numpy as np

from linreg_core.checks import Array
from linreg_core.descent import record, thin, update_seconds
from linreg_core.plan import Plan
from linreg_core.problem import Problem
from linreg_core.quadratic.batches import pays_off
from linreg_core.quadratic.forecasting import Forecast
from linreg_core.status import NEAR, Status, arrival
from linreg_core.training import Run, follow, horizon

MAX_EPOCHS = 100_000
# Past this condition number, a descent spends nearly all its time creeping along the valley.
_RAVINE = 30
_TRIAL_UPDATES = 3000
# The trial of many rates may take about this long, and so may the longest run that checks it.
_TRIAL_SECONDS = 0.3
# A suggested run ends within this share of the spread of y.
_AIM = 0.02


def is_ravine(problem: Problem) -> bool:
    eigenvalues, _ = problem.using(loss="mse", l2=0).bowl.modes
    return bool(eigenvalues[0] > _RAVINE * eigenvalues[-1])


def suggest_scaling(problem: Problem) -> str:
    """Leave the data as it is unless its loss surface is a ravine."""
    return "standardize" if is_ravine(problem.using(scaling="none")) else "none"


def suggest(problem: Problem, plan: Plan | None = None) -> Plan:
    """The plan with α and epochs chosen for this problem, at the problem's own scaling."""
    plan = plan or Plan()
    batches = plan.batches(len(problem.y))
    alpha, epochs = _from_forecast(problem, plan) if problem.is_quadratic else (plan.alpha, 1000)
    if Forecast.for_plan(problem, plan):
        return replace(plan, alpha=alpha, epochs=epochs)

    # Nothing forecasts the other kinds of descent, so they get a short trial.
    most = int(_TRIAL_SECONDS / update_seconds(problem, plan) / batches)
    epochs = min(max(epochs, 300), _TRIAL_UPDATES) if batches == 1 else 100
    trial = replace(plan, epochs=int(round_down(min(epochs, most or 1))), tolerance=None)
    trial = replace(trial, alpha=tune_alpha(problem, trial))
    # A single run under a linear rule has short cuts, so it can afford more.
    room = 8 if pays_off(problem, plan, runs=1) else 2
    best = _lengthened(problem, trial, min(room * most, 32 * trial.epochs))
    return replace(plan, alpha=best.alpha, epochs=best.epochs)


def _lengthened(problem: Problem, plan: Plan, most: int) -> Plan:
    """Double the epochs until the run finishes, and halve α too where noise is in the way."""
    gap = math.inf
    while 2 * plan.epochs <= most:
        run, before = follow(problem, plan), gap
        gap = run.distance[-1] / problem.spread
        noisy = run.status in (Status.SETTLED, Status.HOVERING, Status.DIVERGED)
        hopeless = not noisy and gap > max(NEAR, 0.7 * before)
        if (run.status.finished and gap <= _AIM) or hopeless:
            break
        alpha = round_down(plan.alpha / 2, digits=2) if noisy else plan.alpha
        plan = replace(plan, alpha=alpha, epochs=2 * plan.epochs)
    return plan


def run_on(run: Run) -> Run | None:
    """The same run with enough epochs to finish, where its look ahead shows that it does."""
    # A descent slows down, so one that is too slow at today's pace needs no look.
    if 0 < run.pace * (horizon(run.problem, run.plan) - run.epoch[-1]) < run.distance[-1]:
        return None
    ahead = None if run.status in (Status.HOVERING, Status.DIVERGED) else run.ahead
    if not ahead or ahead.overflowed:
        return None
    done, last = int(run.epoch[-1]) + 1, ahead.plan.epochs
    noise = np.quantile(ahead.distance[3 * last // 4 :], 0.9)
    for goal in (run.problem.close, noise):
        if (first := arrival(ahead.distance[done:], goal)) is not None:
            for epochs in (round_up(done + first), round_up(2 * (done + first))):
                if (longer := ahead.cut(min(epochs, last))).status.finished:
                    return longer
    return None


def fastest_alpha(problem: Problem, plan: Plan) -> float:
    """The α of three digits with which plain descent converges first, from the plan's start."""
    forecast = Forecast.of(problem)
    # Below half of the limit no direction overshoots, so a larger α is faster in all of them.
    low = forecast.alpha_limit / 2
    exponent = math.floor(math.log10(low)) - 2
    digits = np.append(np.arange(100, 1000), np.arange(1000, 2000, 10))
    alphas = digits.astype(np.float64) * 10.0**exponent
    usable = alphas[(alphas > 0.99 * low) & (alphas < 2 * low * (1 - 1e-9))]
    return round_down(forecast.first_to_arrive(usable, plan.m0, plan.b0), digits=3)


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
    planned = plan.epochs * plan.batches(len(problem.y))
    affordable = 1 + int(_TRIAL_SECONDS / update_seconds(problem, plan, len(alphas)))
    updates = min(planned, _TRIAL_UPDATES, affordable)
    keep = updates - thin(updates // 4, 64)[::-1]
    tail = record(problem, replace(plan, tolerance=None), alphas, keep)
    if len(tail) < len(keep):
        return float(alphas[0])
    with np.errstate(all="ignore"):
        distance = np.nan_to_num(problem.objective.distance(tail).max(axis=0), nan=np.inf)
    best = float(alphas[np.argmin(np.maximum(distance, problem.close))])
    # A run that is longer than the trial spends half of that gain on less noise, half on time.
    return round_down(best * math.sqrt(updates / planned)) if planned else best


def round_down(value: float, digits: int = 1) -> float:
    """0.0618 → 0.06"""
    exponent = math.floor(math.log10(value)) - digits + 1
    return float(f"{math.floor(value / 10.0**exponent + 1e-9)}e{exponent}")


def round_up(value: int) -> int:
    """1,234 → 1,500"""
    step = max(1, int(10 ** len(str(value)) // 20))
    return -(-value // step) * step
