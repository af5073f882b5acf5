"""Labelled points, synthetic or from MNIST: p ≠ n, a mean that is not 0, classes of any size."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.linalg import cond, norm
from numpy.random import Generator
from numpy.typing import NDArray

from reference.tp1 import extend, pca

Array = NDArray[Any]
Cloud = tuple[Array, Array]


def labels(rng: Generator, n: int) -> Array:
    """Shuffled, and balanced one time in four."""
    positive = n // 2 if rng.random() < 0.25 else int(np.clip(n * rng.uniform(0.2, 0.8), 1, n - 1))
    return rng.permutation(np.repeat([1.0, -1.0], [positive, n - positive]))


def gaussians(rng: Generator, p: int, n: int, gap: float | None = None) -> Cloud:
    """Two classes that overlap, or that lie at least `gap` from a hyperplane."""
    while True:
        y, axis = labels(rng, n), rng.normal(size=p)
        axis /= norm(axis)
        X = rng.normal(size=(p, n)) * rng.uniform(0.7, 1.5, (p, 1))
        along = axis @ X
        wanted = along + y * rng.uniform(0.5, 1.5) if gap is None else y * (abs(along) + gap)
        X = (X + np.outer(axis, wanted - along) + rng.normal(0, 1.5, (p, 1))).round(2)
        if cond(extend(X)) < 300:
            return X, y


def far_from_the_origin(rng: Generator) -> Cloud:
    """X̃ has a condition number near 5,000, at which a cut-off on singular values shows."""
    return (rng.normal(size=(2, 60)) + 48).round(2), labels(rng, 60)


def images(rng: Generator, n: int) -> Cloud:
    """Real digits of two kinds, as columns of 784 pixels between 0 and 1."""
    pixels, digits = mnist()
    y, columns = labels(rng, n), np.empty(n, int)
    for label, digit in zip((1, -1), rng.choice(10, 2, replace=False), strict=True):
        chosen = y == label
        columns[chosen] = rng.choice(np.flatnonzero(digits == digit), chosen.sum(), replace=False)
    return pixels[:, columns] / 255, y


def projected_digits(rng: Generator, p: int, n: int) -> Cloud:
    Z, y = images(rng, n)
    X = pca(Z, p)[1]
    # The signs of an SVD and its last digits depend on the machine; the cases must not.
    return (X * np.where(X[:, :1] < 0, -1, 1)).round(3), y


@cache
def mnist() -> tuple[Array, Array]:
    with np.load(Path(__file__).parents[1] / "data" / "mnist.npz") as file:
        return file["images"].T, file["labels"].astype(int)
