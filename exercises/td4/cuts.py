"""Ways to cut a graph in two that are easily taken for the one of exercise 10."""

from collections.abc import Callable

import numpy as np
from numpy.linalg import eigh

from exercises.common.drawing import Array
from reference.td4 import laplacian


def is_the_same_cut(one: Array, other: Array) -> bool:
    return np.array_equal(one, other) or np.array_equal(one, -other)


def _signs(v: Array) -> Array:
    return np.where(v > 0, 1.0, -1.0)


def _eigenvectors(K: Array) -> Array:
    return eigh(laplacian(K))[1]


def _normalised(K: Array) -> Array:
    roots = np.sqrt(K.sum(axis=1))
    return _signs(eigh(laplacian(K) / np.outer(roots, roots))[1][:, 1])


def _two_means(K: Array) -> Array:
    """On a line, the best two groups lie on either side of a threshold."""
    v = _eigenvectors(K)[:, 1]
    cuts = [v > threshold for threshold in np.unique(v)[:-1]]
    return _signs(min(cuts, key=lambda c: c.sum() * v[c].var() + (~c).sum() * v[~c].var()))


RIVALS: dict[str, Callable[[Array], Array]] = {
    "dominant": lambda K: _signs(_eigenvectors(K)[:, -1]),
    "third": lambda K: _signs(_eigenvectors(K)[:, 2]),
    "row": lambda K: _signs(_eigenvectors(K)[1]),
    "affinity": lambda K: _signs(eigh(K)[1][:, -2]),
    "normalised": _normalised,
    "two means": _two_means,
}
