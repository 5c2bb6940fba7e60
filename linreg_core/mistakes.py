"""The usual mistakes in a hand-written descent, as arithmetic.

All but one keep an epoch linear in u = (θ, 1), so a square matrix S describes it:

    u ← u − u·S

For the right descent, u·S is α times the gradient. S is built from the reduced loss, so its
size does not depend on the number of rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from linreg_core import formulas
from linreg_core.checks import Array
from linreg_core.descent import Gradient
from linreg_core.formulas import LOSS_FACTORS
from linreg_core.plan import Plan
from linreg_core.problem import Problem
from linreg_core.scaling import Scaler

NO_BUG = ("correct", "half_mse")
NAMES = (
    *NO_BUG,
    "sum_not_mean",
    "sequential_update",
    "wrong_sign",
    "squared_residual",
    "off_by_one",
    "broadcasting",
    "swapped_xy",
    "summed_gradient",
    "wrong_n",
)
# Third moments take width³ numbers, so wider data is cheaper to read row by row.
_MOMENTS_WIDTH = 24


@dataclass(frozen=True, eq=False)
class Variant:
    """One way to write one mistake, under one loss convention.

    step    S; for `squared_residual`, the number in front of the mean of r²·x
    scaler  what turns the student's θ into a line
    form    which of the ways to make this mistake
    n       what stands in place of the number of rows, if anything does
    """

    name: str
    loss: str
    step: Array
    epochs: int
    scaler: Scaler
    form: str = ""
    n: int | None = None

    def dividing_by(self, n: int, rows: int) -> "Variant":
        name = "wrong_n" if self.name in NO_BUG else self.name
        return replace(self, name=name, step=self.step * (rows / n), n=n)


def then(first: Array, second: Array) -> Array:
    """One step that does the work of two: I − S = (I − S₁)·(I − S₂)."""
    return first + second - first @ second


def variants(problem: Problem, plan: Plan) -> list[Variant]:
    """Each form of each mistake with the right n, under the problem's own convention first."""
    swaps = list(_swaps(problem))
    return [
        variant
        for loss in sorted(LOSS_FACTORS, key=lambda loss: loss != problem.loss)
        for variant in _variants(problem, plan, loss, swaps)
    ]


def usual_wrong_ns(problem: Problem) -> list[int]:
    """The number of columns, with or without the ones, a row too few or too many, x.size."""
    rows, features = problem.x.shape
    usual = (features, rows - 1, rows + 1, features + 1, rows * features)
    return [n for n in dict.fromkeys(usual) if n > 1 and n != rows]


def _variants(
    problem: Problem, plan: Plan, loss: str, swaps: list[tuple[Problem, Scaler]]
) -> Iterator[Variant]:
    rows, features = problem.x.shape
    rate = 2 * LOSS_FACTORS[loss] * plan.alpha
    step = rate * _step(*_moments(problem))
    right = Variant("correct", loss, step, plan.epochs, problem.scaler)

    def wrong(name: str, step: Array, form: str = "") -> Variant:
        return replace(right, name=name, step=step, form=form)

    # Column j of a step moves parameter j, so multiplying by one of these picks who moves.
    *each_m, only_b, _ = np.eye(features + 2)
    only_m = np.sum(each_m, axis=0)

    yield right if loss == problem.loss else wrong("half_mse", step)
    yield wrong("sum_not_mean", rows * step)

    for weights in [[only_m], each_m] if features > 1 else [[only_m]]:
        for form, order in (("m first", [*weights, only_b]), ("b first", [only_b, *weights])):
            yield wrong("sequential_update", reduce(then, (step * who for who in order)), form)

    yield wrong("wrong_sign", -step)
    yield wrong("wrong_sign", step * (only_b - only_m), "m")
    yield wrong("wrong_sign", step * (only_m - only_b), "b")
    # Squaring loses the sign of the residual, so y − ŷ no longer mirrors ŷ − y.
    yield wrong("squared_residual", np.array(rate))
    yield wrong("squared_residual", np.array(-rate), "y - prediction")

    if plan.epochs:
        yield replace(right, name="off_by_one", epochs=plan.epochs - 1, form="fewer")
    yield replace(right, name="off_by_one", epochs=plan.epochs + 1, form="more")

    for form, mixed in _broadcasts(problem):
        # A mean divides the n × n table by n², and sum / n only by n.
        for times in (1, rows, rows * only_m + only_b):
            yield wrong("broadcasting", rate * mixed * times, form)

    for swapped, scaler in swaps:
        yield replace(wrong("swapped_xy", rate * _step(*_moments(swapped))), scaler=scaler)

    if features > 1:
        yield wrong("summed_gradient", step @ np.outer(only_m, only_m) + step * only_b)
    yield wrong("summed_gradient", step @ np.outer(only_m + only_b, only_m + only_b), "with b")


def _moments(problem: Problem) -> tuple[Array, Array]:
    """XᵀX / n and Xᵀy / n, for the design matrix X."""
    a, t = problem.bowl.a, problem.bowl.t
    return a.T @ a, t @ a


def _step(xx: Array, xy: Array) -> Array:
    """S for the direction θ·xx − xy. Its last column is zero, so the 1 in u stays."""
    return np.pad(np.vstack([xx, -xy]), ((0, 0), (0, 1)))


def _broadcasts(problem: Problem) -> Iterator[tuple[str, Array]]:
    """A column against a row pairs each value with every other, so means take their place."""
    xx, xy = _moments(problem)
    x_mean = problem.bowl.a[0]
    xx_of_means, xy_of_means = np.outer(x_mean, x_mean), problem.summary.y_mean * x_mean
    yield "", _step(xx, xy_of_means)  # Σᵢⱼ (ŷᵢ − yⱼ)·xᵢ
    yield "", _step(xx_of_means, xy)  # Σᵢⱼ (ŷⱼ − yᵢ)·xᵢ
    yield "x", _step(xx_of_means, xy_of_means)  # Σᵢⱼ (ŷᵢ − yᵢ)·xⱼ


def _swaps(problem: Problem) -> Iterator[tuple[Problem, Scaler]]:
    """x and y can change places before the scaling or after it."""
    if problem.x.shape[1] == 1:
        before = Problem.of(problem.y, problem.x, scaling=problem.scaling)
        yield before, before.scaler
        if problem.scaling != "none":
            yield Problem.of(problem.y, problem.scaler.transform(problem.x)), problem.scaler


def squared_gradient(problem: Problem) -> tuple[Gradient, int]:
    """θ ↦ (1/n)·Σ r²·x for θ of shape (runs, features + 1), and how many numbers a call reads."""
    design, y = formulas.design_matrix(problem.scaler.transform(problem.x)), problem.y
    rows, width = design.shape
    if width > _MOMENTS_WIDTH:
        return lambda theta: formulas.residuals(design, y, theta) ** 2 @ design / rows, design.size

    # Measured from the best line, r = X·(θ − θ*) + r*, and the sums do not cancel near it.
    best = problem.optimum
    parts = np.column_stack([design, formulas.residuals(design, y, best)])
    moments = np.hstack([parts.T @ (design * part[:, None]) for part in parts.T]) / rows

    def gradient(theta: Array) -> Array:
        u = np.ones((len(theta), 1, width + 1))
        u[:, 0, :-1] = theta - best
        return np.asarray(u @ (u @ moments).reshape(-1, width + 1, width))[:, 0]

    return gradient, moments.size
