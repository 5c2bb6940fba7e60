"""The loss over one or two parameters, with the others held still."""

from dataclasses import dataclass

import numpy as np

from linreg_core.bowl import Bowl
from linreg_core.checks import Array

Interval = tuple[float, float]


def cut(bowl: Bowl, free: list[int], held: Array) -> Bowl:
    """The bowl over the parameters in `free`. The others keep their values in `held`."""
    rest = held.copy()
    rest[free] = 0.0
    return Bowl(bowl.a[:, free], bowl.t - bowl.a @ rest, bowl.floor, bowl.factor)


def loss_slice(bowl: Bowl, theta: Array, index: int, values: Array) -> Array:
    """The parabola through θ along one parameter."""
    return cut(bowl, [index], theta).loss(values[:, None])


def loss_grid(bowl: Bowl, us: Array, vs: Array) -> Array:
    """The loss of a two-parameter bowl, with one row for each v and one column for each u."""
    return bowl.loss(np.stack(np.meshgrid(us, vs), axis=-1))


@dataclass(frozen=True, eq=False)
class Window:
    """The part of a two-parameter bowl to look at: its bottom ± half."""

    bottom: Array
    half: Array

    @classmethod
    def around(cls, bowl: Bowl, bottom: Array, usual: Array, spread: float) -> "Window":
        """Room for the way from the usual start, and for the overshoot on the far side."""
        depth = max(float(bowl.distance(usual)), spread)
        steepness = np.linalg.norm(bowl.a, axis=0)
        reach = depth / np.where(steepness > 0, steepness, 1.0)
        # A round bowl shows best with all its rim. A valley needs its floor enlarged.
        tilt = abs(bowl.hessian[0, 1]) / (2 * bowl.factor * steepness.prod() or 1.0)
        share = 0.25 + 0.95 * (1 - tilt) ** 2
        return cls(bottom, np.maximum(1.5 * np.abs(usual - bottom), share * reach))

    def including(self, point: Array) -> "Window":
        """The same window where the point is inside, so that axes do not move without need."""
        gap = np.abs(point - self.bottom)
        return Window(self.bottom, np.where(gap > self.half, 1.2 * gap, self.half))

    def interval(self, axis: int) -> Interval:
        centre, half = float(self.bottom[axis]), float(self.half[axis])
        return centre - half, centre + half


def contours(bowl: Bowl, window: Window, distances: Array, points: int = 97) -> Array:
    """Exact level curves, with shape (len(distances), points, 2): ellipses around the bottom."""
    # In window units, so that an endless trough can be cut off far outside the picture.
    scaled = np.vstack([bowl.a * window.half, np.zeros((1, 2))])
    _, steepness, directions = np.linalg.svd(scaled, full_matrices=False)
    with np.errstate(divide="ignore"):
        radii = np.minimum(distances[:, None] / steepness, 60.0)
    angle = np.linspace(0, 2 * np.pi, points)
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    return np.asarray(window.bottom + (circle * radii[:, None]) @ directions * window.half)
