"""Expected values, by routes that the reference does not take."""

from functools import cache

import numpy as np
from numpy.linalg import lstsq

from exercises.common import chance
from exercises.common.drawing import Array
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


def moment_ranges(p: int, N: int, sigma: float, seed: int) -> list[chance.Range]:
    """Of the mean and the mean square of σΩ, and its share of entries between −1 and 1."""
    return [
        chance.normal_range(0, (p * N) ** -0.5),
        chance.mean_square_range(1, p * N),
        chance.frequency_range(0.682689492137, p * N),
    ]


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
