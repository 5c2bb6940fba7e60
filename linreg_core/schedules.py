"""A schedule gives the learning rate of each epoch, counted from 0."""

from linreg_core.checks import Array, Indices


def inverse(alpha: Array, epoch: float | Array | Indices, decay: float) -> Array:
    return alpha / (1 + decay * epoch)
