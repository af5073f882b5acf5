"""Ties, zeros, repeats and near misses. They are not drawn, so that no seed goes without them."""

import numpy as np

from exercises.common.drawing import Case

LINE = np.array([[0.0, 1.0, 3.0]]), np.array([-1.0, -1.0, 1.0])
# One sample comes four times, the last of them with the other label.
REPEATS = (
    np.array([[1.0, 0.0, 1.0, 3.0, 1.0, 2.0, 1.0, 0.5], [1.0, 0.0, 1.0, 2.0, 1.0, 0.5, 1.0, 2.0]]),
    np.array([1.0, -1.0, 1.0, 1.0, 1.0, -1.0, -1.0, -1.0]),
)
TWO_POINTS = np.array([[1.0, 2.0]]), np.array([1.0, -1.0])
HAIR = 2.0**-40  # 1 ± HAIR is exact, so rounding decides no side

SOFT_OBJECTIVES = [
    (*LINE, np.zeros(1), 0.0, 0.01),
    (*LINE, np.array([2.0]), -4.0, 0.01),  # no hinge term is active
    (*LINE, np.array([0.9999]), -1.9998, 0.01),  # two are, barely
]
ACCURACIES = [
    (*LINE, np.ones(1), -1 - HAIR),  # a sample is barely on its own side
    (*LINE, np.ones(1), -1 + HAIR),  # and barely on the other
    (*LINE, np.array([HAIR]), -2 * HAIR),
    (*LINE, -np.ones(1), 2.0),  # every sample is wrong
    (*LINE, np.zeros(1), 0.0),  # every sample is on the hyperplane
]
HINGES = [
    (np.array([-3e-5, -1e-5, 0.0, 1e-5]), 2e-5),
    (np.array([-3000.0, -500.0, 0.5]), 1000.0),
    (np.array([-0.5]), 2.0),
]
PROXES = [
    (np.array([-4.0, -2.0, 0.0, 2.0]), 4.0, 0.5),  # on both kinks
    (np.array([-3e-5, -1e-5, 0.0, 1e-5]), 8e-5, 1.0),
    (np.array([-9e4, -2e4, 0.0, 5.0]), 2000.0, 0.01),
]
HARD_PROXES = [
    (np.array([-1e-5, 0.0, 1e-5]), 1.0, None),
    (np.array([0.5, 2.0]), 1.0, None),
]
AFFINE_SETS = [
    (np.array([1.0, -2.0, 0.5]), np.array([[1e-4, 2e-4, 0.0], [0.0, 1e-4, -3e-4]]), np.zeros(2)),
    (np.array([1.0]), np.array([[-2.0]]), np.array([3.0])),
]
PICTURES = [
    (REPEATS[0] + [[12.0], [-14.0]], REPEATS[1], np.array([0.0, -0.5]), -6.25),  # a level line
    (*REPEATS, np.array([4.0, 0.5]), -9.0),  # a steep one
]


def selections() -> list[Case]:
    """Columns that repeat or are 0; then enough equal labels to upset an unstable sort."""
    repeats = np.array([[0.0, 5.0, 0.0, 5.0, 5.0, 1.0, 2.0]]), np.array([3, 8, 3, 8, 3, 8, 8])
    many = np.arange(300.0)[None], np.random.default_rng(0).integers(3, size=300)
    return [(*repeats, 8, 3, 3), (*repeats, 3, 8, 1), (*many, 2, 0, 60)]


def square_matrices() -> list[Case]:
    """(Z, p). Its shape cannot tell Z from its transpose; the second has small entries."""
    rng = np.random.default_rng(0)
    U, V = (np.linalg.qr(rng.normal(size=(12, 12)))[0] for _ in range(2))
    Z = (U * 30 * 0.7 ** np.arange(12) @ V).round(2)
    return [(Z, 11), (Z / 1000, 1)]
