"""Expected values, by routes that the reference does not take."""

from functools import cache
from math import erf

import numpy as np
from numpy.linalg import lstsq

from exercises.common import chance
from exercises.common.drawing import Array
from exercises.td1.frequencies import CALLS, WIDTHS
from reference import td1 as right

STEP = 1e-6  # of the finite differences: no pre-activation of a case is that near to 0


def product_values(W: Array, b: Array, points: Array) -> Array:
    return np.asarray(np.cos(W @ points + b[:, None]).prod(axis=0))


@cache
def _squasher_table() -> Array:
    return right.cosine_squasher(np.linspace(-np.pi / 2, np.pi / 2, 4097))


def squasher_table(M: float) -> Array:
    """So that a kit can run a network without the squasher's code. It interpolates to 4e-8."""
    return _squasher_table()


def least_squares(X: Array, y: Array, gamma: float) -> tuple[Array, float, Array]:
    """The objective as one sum of squares, and each multiplier from its sample's error."""
    (p, n), weight = X.shape, np.sqrt(gamma / len(y))
    rows = np.r_[weight * np.c_[X.T, np.ones(n)], np.eye(p, p + 1)]
    solution = lstsq(rows, np.r_[weight * y, np.zeros(p)], rcond=None)[0]
    w, b = solution[:-1], float(solution[-1])
    return w, b, gamma / n * (1 - y * (w @ X + b))


def moment_ranges(p: int, N: int, sigma: float, seed: int) -> dict[str, chance.Range]:
    """Of the mean and the mean square of Omega's entries, and of their shares near 0."""
    return {
        "mean": chance.normal_range(0, (p * N) ** -0.5 / sigma),
        "square": chance.mean_square_range(sigma**-2, p * N),
        **{f"within {a}": chance.frequency_range(erf(a / 2**0.5), p * N) for a in WIDTHS},
    }


def call_ranges(p: int, N: int, sigma: float, seed: int) -> dict[str, chance.Range]:
    """Over the calls: of an entry's moments, a pair's correlation, and the square of their sum."""
    return {
        **moment_ranges(1, CALLS, sigma, seed),
        "correlation": chance.correlation_range(CALLS),
        "sum": chance.mean_square_range(p * N / sigma**2, CALLS),
    }


def finite_differences(
    X: Array, labels: Array, weights: list[Array], biases: list[Array], name: str
) -> right.Network:
    weights, biases = [W.copy() for W in weights], [b.copy() for b in biases]

    def loss_with(array: Array, index: tuple[int, ...], shift: float) -> float:
        saved, array[index] = array[index], array[index] + shift
        loss = right.cross_entropy(right.feed_forward(X, weights, biases, name), labels)
        array[index] = saved
        return loss

    def gradient(array: Array) -> Array:
        rises = [
            loss_with(array, i, STEP) - loss_with(array, i, -STEP) for i in np.ndindex(array.shape)
        ]
        return np.reshape(np.divide(rises, 2 * STEP), array.shape)

    return list(map(gradient, weights)), list(map(gradient, biases))
