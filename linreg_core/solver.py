"""The optimum of a convex loss that no formula solves, to judge a descent against."""

from collections.abc import Callable

import numpy as np

from linreg_core.checks import Array


def minimise(
    loss: Callable[[Array], Array], gradient: Callable[[Array], Array], theta: Array, a: Array
) -> Array:
    """BFGS with a weak Wolfe line search, which also gets through the corners of a loss like |r|.

    It steps along axes on which |A·θ| is round, so the units of the features do not matter.
    """
    unit, eye = np.where(a.any(axis=0), np.linalg.norm(a, axis=0), 1.0), np.eye(len(theta))
    _, lengths, turn = np.linalg.svd(np.vstack([a / unit, 0 * eye]), full_matrices=False)
    axes = turn / np.where(lengths > 1e-13, lengths, 1.0)[:, None] / unit
    with np.errstate(all="ignore"):
        value, g, inverse_hessian = loss(theta), axes @ gradient(theta), eye
        for done in range(200 * len(theta)):
            step, size, short, long = -inverse_hessian @ g, 1.0, 0.0, np.inf
            for _ in range(200):
                trial = theta + size * step @ axes
                if not (trial_value := loss(trial)) <= value + 1e-4 * size * (g @ step):
                    long = size
                elif (trial_g := axes @ gradient(trial)) @ step < 0.9 * (g @ step):
                    short = size
                else:
                    break
                size = min(4 * size, (short + long) / 2)
            if not trial_value < value:
                break
            step, bend = size * step, trial_g - g
            if not done:  # The first step shows the scale of the loss.
                inverse_hessian = eye * (step @ bend) / (bend @ bend)
            mix = eye - np.outer(step, bend) / (step @ bend)
            inverse_hessian = mix @ inverse_hessian @ mix.T + np.outer(step, step) / (step @ bend)
            theta, value, g = trial, trial_value, trial_g
    return theta
