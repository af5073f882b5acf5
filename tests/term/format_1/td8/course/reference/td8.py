"""The solutions. A docstring's first paragraph goes into the student's template."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def centre(X: Array) -> Array:
    """Return X with the mean sample taken from each column."""
    centred: Array = X - X.mean(axis=1, keepdims=True)
    return centred


def covariance(X: Array) -> Array:
    """Return the unbiased sample covariance, of shape (p, p)."""
    Z = centre(X)
    C: Array = Z @ Z.T / (X.shape[1] - 1)
    return C
