"""The loss over one or two parameters, with the others held still."""

from dataclasses import dataclass

import numpy as np

from linreg_core.checks import Array
from linreg_core.objective import Objective

Interval = tuple[float, float]
# An endless trough is cut off this many windows away.
_FAR = 60.0


def cut(objective: Objective, free: list[int], held: Array) -> Objective:
    """The objective over the parameters in `free`. The others keep their values in `held`."""
    axes = np.eye(len(held))[free]
    return objective.cut(axes, held - held[free] @ axes)


def loss_slice(objective: Objective, theta: Array, index: int, values: Array) -> Array:
    """The loss along one parameter, through θ."""
    return cut(objective, [index], theta).loss(values[:, None])


def loss_grid(objective: Objective, us: Array, vs: Array) -> Array:
    """The loss over two parameters, with one row for each v and one column for each u."""
    return objective.loss(np.stack(np.meshgrid(us, vs), axis=-1))


@dataclass(frozen=True, eq=False)
class Window:
    """The part of a two-parameter surface to look at: its bottom ± half."""

    bottom: Array
    half: Array

    @classmethod
    def around(cls, objective: Objective, bottom: Array, usual: Array, spread: float) -> "Window":
        """Room for the way from the usual start, and for the overshoot on the far side."""
        depth = max(float(objective.distance(usual)), spread)
        steepness = np.linalg.norm(objective.a, axis=0)
        reach = depth / np.where(steepness > 0, steepness, 1.0)
        # A round bowl shows best with all its rim. A valley needs its floor enlarged.
        tilt = abs(objective.a[:, 0] @ objective.a[:, 1]) / (steepness.prod() or 1.0)
        share = 0.25 + 0.95 * (1 - tilt) ** 2
        return cls(bottom, np.maximum(1.5 * np.abs(usual - bottom), share * reach))

    def including(self, point: Array) -> "Window":
        """The same window where the point is inside, so that axes do not move without need."""
        gap = np.abs(point - self.bottom)
        return Window(self.bottom, np.where(gap > self.half, 1.2 * gap, self.half))

    def interval(self, axis: int) -> Interval:
        centre, half = float(self.bottom[axis]), float(self.half[axis])
        return centre - half, centre + half


def contours(objective: Objective, window: Window, distances: Array, points: int = 97) -> Array:
    """Level curves (len(distances), points, 2). Each starts at its distance from the bottom."""
    scaled = np.vstack([objective.a * window.half, np.zeros((1, 2))])
    _, steepness, directions = np.linalg.svd(scaled, full_matrices=False)
    angle = np.linspace(0, 2 * np.pi, points)
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    with np.errstate(all="ignore"):
        radii = np.fmin(distances[:, None] / steepness, _FAR)
        rays = (circle * radii[:, None]) @ directions * window.half
        # These ellipses are exact for a bowl. Elsewhere Newton's method slides each point along
        # its ray, to the level of the curve's first point.
        reach = np.ones(rays.shape[:2])
        for _ in range(0 if objective.is_quadratic else 30):
            theta = window.bottom + reach[..., None] * rays
            loss, rise = objective.loss(theta), np.sum(objective.gradient(theta) * rays, axis=-1)
            move = np.nan_to_num((loss[:, :1] - loss) / np.abs(rise))
            before, reach = reach, np.clip(reach + move, reach / 2, np.minimum(2 * reach, _FAR))
            if np.allclose(reach, before, rtol=1e-4):
                break
    return np.asarray(window.bottom + reach[..., None] * rays)
