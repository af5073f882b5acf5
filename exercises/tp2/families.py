"""The synthetic series of TP2. This file needs only NumPy, and the statement prints it in full."""

import numpy as np


def mackey_glass(rng: np.random.Generator, n: int) -> np.ndarray:
    """A smooth series of shape (1, n), from a delay equation with a random past."""
    u = rng.uniform(0.5, 1.3, 18).tolist()
    for _ in range(500 + n):
        u.append(0.9 * u[-1] + 0.2 * u[-18] / (1 + u[-18] ** 10))
    return np.array([[4 * (value - 0.93) for value in u[-n:]]])


def lead_lag(rng: np.random.Generator, n: int, D: int) -> np.ndarray:
    """D noisy copies of a white factor. One asset leads, and the others follow 2 or 3 days late."""
    factor = rng.normal(size=n + 3)
    lags = rng.permutation([0, *rng.integers(2, 4, D - 1)])
    copies = np.array([factor[3 - lag : 3 - lag + n] for lag in lags])
    return np.asarray(rng.choice([-1, 1], (D, 1)) * copies + 0.2 * rng.normal(size=(D, n)))


def factor_model(rng: np.random.Generator, n: int, D: int, phi: float, common: bool) -> np.ndarray:
    """Each asset is 30 % an AR(1) factor of coefficient phi, shared or its own, and 70 % noise."""
    factor = rng.normal(size=(1 if common else D, n))
    for t in range(1, n):
        factor[:, t] = phi * factor[:, t - 1] + (1 - phi**2) ** 0.5 * factor[:, t]
    return np.asarray(0.3**0.5 * factor + 0.7**0.5 * rng.normal(size=(D, n)))
