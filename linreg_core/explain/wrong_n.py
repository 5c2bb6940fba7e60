"""Which number might a student have divided by, in place of the number of rows?"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

from linreg_core.checks import Array
from linreg_core.explain.mistakes import CONVENTIONS, NO_BUG, Variant
from linreg_core.explain.replays import Replayer
from linreg_core.explain.reported import Reported


def usual(base: Variant, rows: int, features: int) -> list[Variant]:
    """The number of columns, with or without the ones, a row too few or too many, x.size."""
    ns = (features, rows - 1, rows + 1, features + 1, rows * features)
    return _dividing(base, [n for n in ns if n > 1], rows)


def searched(replayer: Replayer, result: Reported, bases: list[Variant]) -> Iterator[Variant]:
    """The values of n that bring each base closest to the result."""
    moved = replayer.to_theta(result.values) - replayer.to_theta(replayer.first_line)
    blur = np.abs(replayer.to_theta(result.last_digit)) + 1e-3 * np.abs(moved)
    as_one = (moved - blur)[:-1].max() <= (moved + blur)[:-1].min()
    for base in bases:
        if base.name in NO_BUG or as_one:
            yield from _dividing(base, _closest(replayer, result, base), len(replayer.problem.y))


def _dividing(base: Variant, ns: list[int], rows: int) -> list[Variant]:
    """Leave out each n that only turns one convention into the other, or a mean into a sum."""
    same = {rows * base.loss.quadratic / loss.quadratic for loss in CONVENTIONS}
    same |= {1} if base.name in NO_BUG else set()
    return [base.dividing_by(n, rows) for n in dict.fromkeys(ns) if n not in same]


def _closest(replayer: Replayer, result: Reported, base: Variant) -> list[int]:
    """The best n for each way to measure a miss."""
    problem, rows = replayer.problem, len(replayer.problem.y)
    goal = replayer.to_theta(result.values)
    end = cache(lambda n: replayer.end(base.dividing_by(n, rows)))
    misses: tuple[Callable[[Array], Any], ...] = (
        lambda at: np.max(
            abs(replayer.to_line(at, base.scaler) - result.values) / result.last_digit
        ),
        # In the bowl's own measure, a stable descent passes the result only once.
        lambda at: np.linalg.norm(problem.bowl.a @ (at - goal)),
        # A diverging one passes it in a flash, which only orders of magnitude show.
        lambda at: abs(np.log(np.abs(at).max() / np.abs(goal).max())),
    )
    # Steps overshoot below this n and fall short above it, so each side has its own best point.
    most = max(10 * rows, 10_000)
    turn = int(np.fmin(1 + rows * np.abs(np.linalg.eigvals(np.nan_to_num(base.step))).max(), most))
    return [_lowest(miss, end, *side) for miss in misses for side in ((1, turn), (turn, most))]


def _lowest(miss: Callable[[Array], Any], end: Callable[[int], Any], low: int, high: int) -> int:
    """Narrow a grid of n around its best point, until the grid has no gaps."""
    points = 24
    while True:
        grid: list[int] = np.unique(np.geomspace(low, high, points).round()).astype(int).tolist()
        if last := high - low < points:
            grid = list(range(low, high + 1))
        at = int(np.argmin(np.nan_to_num([miss(end(n)) for n in grid], nan=np.inf)))
        if last:
            return grid[at]
        low, high, points = grid[max(at - 1, 0)], grid[min(at + 1, len(grid) - 1)], 7
