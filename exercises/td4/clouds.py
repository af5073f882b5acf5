"""Labelled points few enough to work by hand, and the sizes of those that are drawn."""

from typing import Literal

import numpy as np
from numpy.random import Generator

Regime = Literal["p < n", "p ≥ n"]

THREE_POINTS = np.array([[0.0, 1.0, 3.0]]), np.array([-1.0, 1.0, 1.0])
FOUR_POINTS = np.array([[1.0, 2, 0, 3], [0, 1, 2, -1]]), np.array([1.0, -1, -1, -1])
SQUARE = np.array([[1.0, 2, 0], [0, 1, 2], [1, 0, 0]]), np.array([1.0, 1, -1])
WIDE = np.array([[1.0, 0, 2], [0, 2, 1], [1, 1, 0], [2, 0, 0]]), np.array([-1.0, 1, -1])
ONE_POINT = np.array([[2.0], [-1.0]]), np.array([-1.0])
# One sample comes twice with one label, another with both, and one is 0.
REPEATED = np.array([[1.0, 1, 2, 2, 0, -1], [2, 2, 0, 0, 0, 1]]), np.array([1.0, 1, -1, 1, -1, 1])


def sizes(rng: Generator, regime: Regime, most_p: int, most_n: int) -> tuple[int, int]:
    """(p, n). One time in four they are as near to each other as the regime allows."""
    near = rng.random() < 0.25
    if regime == "p < n":
        p = int(rng.integers(2, min(most_p, most_n - 1) + 1))
        return p, p + 1 if near else int(rng.integers(p + 1, most_n + 1))
    n = int(rng.integers(3, min(most_p, most_n) + 1))
    return n if near else int(rng.integers(n, most_p + 1)), n
