"""The usual mistakes in a hand-written descent, as arithmetic.

All but one keep an epoch an affine map of θ, so with u = (θ, 1) a matrix S describes it:
u ← u − u·S. For the right descent, u·S is α times the gradient.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from linreg_core.checks import Array
from linreg_core.losses import MSE, HalfMSE, Loss
from linreg_core.plan import Plan
from linreg_core.problem import Problem
from linreg_core.quadratic.affine import step_matrix
from linreg_core.scaling import Scaler

NO_BUG = ("correct", "half_mse")
NAMES: tuple[str, ...] = (*NO_BUG, "sum_not_mean", "sequential_update", "wrong_sign")
NAMES += ("squared_residual", "off_by_one", "broadcasting", "swapped_xy", "summed_gradient")
NAMES += ("wrong_n",)
CONVENTIONS = (MSE(), HalfMSE())


@dataclass(frozen=True, eq=False)
class Variant:
    """One way to write one mistake, under one loss convention.

    step    S; for `squared_residual`, the number in front of the mean of r²·x
    scaler  what turns the student's θ into a line
    form    which of the ways to make this mistake, as the part of the code that differs
    n       what stands in place of the number of rows, if anything does
    """

    name: str
    loss: Loss
    step: Array
    epochs: int
    scaler: Scaler
    form: str = ""
    n: int | None = None

    def dividing_by(self, n: int, rows: int) -> "Variant":
        name = "wrong_n" if self.name in NO_BUG else self.name
        return replace(self, name=name, step=self.step * (rows / n), n=n)


def _then(first: Array, second: Array) -> Array:
    """One step that does the work of two: I − S = (I − S₁)·(I − S₂)."""
    return first + second - first @ second


def variants(problem: Problem, plan: Plan) -> list[Variant]:
    """Each form of each mistake with the right n, under the problem's own convention first."""
    swaps = list(_swaps(problem))
    losses = sorted(CONVENTIONS, key=lambda loss: loss != problem.loss)
    return [variant for loss in losses for variant in _variants(problem, plan, loss, swaps)]


def _variants(
    problem: Problem, plan: Plan, loss: Loss, swaps: list[tuple[Problem, Scaler]]
) -> Iterator[Variant]:
    rows, features = problem.x.shape
    rate = 2 * loss.quadratic * plan.alpha
    step = rate * step_matrix(*_moments(problem))
    right = Variant("correct", loss, step, plan.epochs, problem.scaler)

    def wrong(name: str, step: Array, form: str = "") -> Variant:
        return replace(right, name=name, step=step, form=form)

    # Column j of a step moves parameter j, so multiplying by one of these picks who moves.
    *each_m, only_b, _ = np.eye(features + 2)
    only_m = np.sum(each_m, axis=0)

    yield right if loss == problem.loss else wrong("half_mse", step)
    yield wrong("sum_not_mean", rows * step)

    for weights in [[only_m], each_m] if features > 1 else [[only_m]]:
        for form, order in (("m", [*weights, only_b]), ("b", [only_b, *weights])):
            yield wrong("sequential_update", reduce(_then, (step * who for who in order)), form)

    yield wrong("wrong_sign", -step)
    yield wrong("wrong_sign", step * (only_b - only_m), "m")
    yield wrong("wrong_sign", step * (only_m - only_b), "b")
    # Squaring loses the sign of the residual, so y − ŷ no longer mirrors ŷ − y.
    yield wrong("squared_residual", np.array(rate))
    yield wrong("squared_residual", np.array(-rate), "-")

    if plan.epochs:
        yield replace(right, name="off_by_one", epochs=plan.epochs - 1, form="1, epochs")
    yield replace(right, name="off_by_one", epochs=plan.epochs + 1, form="epochs + 1")

    for form, mixed in _broadcasts(problem):
        # A mean divides the n × n table by n², and sum / n only by n.
        for times in (1, rows, rows * only_m + only_b):
            yield wrong("broadcasting", rate * mixed * times, form)

    for swapped, scaler in swaps:
        yield replace(wrong("swapped_xy", rate * step_matrix(*_moments(swapped))), scaler=scaler)

    if features > 1:
        yield wrong("summed_gradient", step @ np.outer(only_m, only_m) + step * only_b)
    yield wrong("summed_gradient", step @ np.outer(only_m + only_b, only_m + only_b), "with b")


def _moments(problem: Problem) -> tuple[Array, Array]:
    """XᵀX / n and −Xᵀy / n, for the design matrix X."""
    a, t = problem.bowl.a, problem.bowl.t
    return a.T @ a, -t @ a


def _broadcasts(problem: Problem) -> Iterator[tuple[str, Array]]:
    """A column against a row pairs each value with every other, so means take their place."""
    xx, xy = _moments(problem)
    x_mean = problem.bowl.a[0]
    xx_of_means, xy_of_means = np.outer(x_mean, x_mean), -problem.summary.y_mean * x_mean
    yield "", step_matrix(xx, xy_of_means)  # Σᵢⱼ (ŷᵢ − yⱼ)·xᵢ
    yield "", step_matrix(xx_of_means, xy)  # Σᵢⱼ (ŷⱼ − yᵢ)·xᵢ
    yield "x", step_matrix(xx_of_means, xy_of_means)  # Σᵢⱼ (ŷᵢ − yᵢ)·xⱼ


def _swaps(problem: Problem) -> Iterator[tuple[Problem, Scaler]]:
    """x and y can change places before the scaling or after it."""
    if problem.x.shape[1] == 1:
        before = Problem.of(problem.y, problem.x, scaling=problem.scaling)
        yield before, before.scaler
        if problem.scaling != "none":
            yield Problem.of(problem.y, problem.scaler.transform(problem.x)), problem.scaler
