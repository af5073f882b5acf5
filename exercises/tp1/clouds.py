"""Labelled points, synthetic or from MNIST, for which X̃ is within the statement's limits."""

import numpy as np
from numpy.linalg import cond
from numpy.random import Generator

from exercises.common import drawing
from exercises.common.digits import two_kinds
from exercises.common.drawing import Cloud, labels
from reference.tp1 import extend, pca


def gaussians(rng: Generator, p: int, n: int, gap: float | None = None) -> Cloud:
    """Well conditioned, and moved further off centre so that a wrong bias shows."""
    while True:
        X, y = drawing.gaussians(rng, p, n, gap)
        X = (X + rng.normal(0, 1.1, (p, 1))).round(2)
        if cond(extend(X)) < 300:
            return X, y


def far_from_the_origin(rng: Generator) -> Cloud:
    """X̃ has a condition number near 5,000, at which a cut-off on singular values shows."""
    return (rng.normal(size=(2, 60)) + 48).round(2), labels(rng, 60)


def projected_digits(rng: Generator, p: int, n: int) -> Cloud:
    Z, y = two_kinds(rng, labels(rng, n))
    X = pca(Z, p)[1]
    # The signs of an SVD and its last digits depend on the machine; the cases must not.
    return (X * np.where(X[:, :1] < 0, -1, 1)).round(3), y
