"""Labelled points in K classes."""

import numpy as np
from numpy.random import Generator

from exercises.common.drawing import Array, Case, Cloud


def labels(rng: Generator, n: int, K: int) -> Array:
    """Shuffled, with every class present and some larger than others."""
    others = rng.choice(K, n - K, p=rng.dirichlet(np.full(K, 6)))
    return rng.permutation(np.r_[np.arange(K), others])


def cloud(rng: Generator, p: int, n: int, K: int) -> Cloud:
    """Classes that overlap, off the origin, with features of unequal spreads."""
    y = labels(rng, n, K)
    X = rng.normal(size=(p, n)) + rng.normal(0, p**-0.5, (p, K))[:, y]
    return (X * rng.uniform(0.5, 3, (p, 1)) + rng.normal(0, 2, (p, 1))).round(2), y


def among(rng: Generator, X: Array, n: int) -> Array:
    """New points, spread as the samples are."""
    noise = rng.normal(size=(len(X), n)) * (X.std(axis=1, keepdims=True) + 0.1)
    return np.asarray(X.mean(axis=1, keepdims=True) + noise).round(2)


def rescaled(case: Case, unit: float) -> Case:
    """The same problem in other units. Rounding, or a constant taken for small or large, shows."""
    return tuple(part * unit if np.ndim(part) >= 2 else part for part in case)


def with_repeats(case: Case) -> Case:
    """The first three samples come twice."""
    X, y, *others = case
    return np.hstack([X, X[:, :3]]), np.r_[y, y[:3]], *others
