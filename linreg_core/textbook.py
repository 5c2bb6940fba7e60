"""All of gradient descent. The rest of the package is tested against this loop."""

import numpy as np
from numpy.typing import ArrayLike


def gradient_descent(
    x: ArrayLike, y: ArrayLike, alpha: float = 0.01, epochs: int = 100, m: float = 0, b: float = 0
) -> list[tuple[float, float, float]]:
    """Fit the line ŷ = m·x + b. Entry k of the history is (m, b, loss) after k epochs."""
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    history = []
    for _ in range(epochs + 1):
        predicted = m * x + b  # ŷ = m·x + b
        error = predicted - y  # r = ŷ − y
        loss = np.mean(error**2)  # L = (1/n)·Σ r²
        history.append((float(m), float(b), float(loss)))

        dm = 2 * np.mean(error * x)  # ∂L/∂m = (2/n)·Σ r·x
        db = 2 * np.mean(error)  # ∂L/∂b = (2/n)·Σ r
        m = m - alpha * dm  # m ← m − α·∂L/∂m
        b = b - alpha * db  # b ← b − α·∂L/∂b
    return history
