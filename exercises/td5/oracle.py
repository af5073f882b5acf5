"""The inner products that a feature map must give, computed from the kernel and with no feature."""

import numpy as np

from exercises.common.drawing import Array


def quadratic_gram(X: Array, Z: Array, c: float) -> Array:
    both = np.hstack([X, Z])
    return np.asarray((both.T @ both + c) ** 2)


def fourier_gram(X: Array, Z: Array, Omega: Array) -> Array:
    phases = np.hstack([X, Z]).T @ Omega
    return np.asarray(np.cos(phases[:, None] - phases).mean(axis=2))
