"""The 5,000 MNIST digits of exercises/data."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator

from exercises.common.drawing import Array, Cloud


@cache
def mnist() -> tuple[Array, Array]:
    """Columns of 784 pixels between 0 and 255, and their digits."""
    with np.load(Path(__file__).parents[1] / "data" / "mnist.npz") as file:
        return file["images"].T, file["labels"].astype(int)


def two_kinds(rng: Generator, y: Array) -> Cloud:
    """Images of one digit where y is +1 and of another where it is −1, with pixels up to 1."""
    (pixels, digits), columns = mnist(), np.empty(len(y), int)
    for label, digit in zip((1, -1), rng.choice(10, 2, replace=False), strict=True):
        chosen = y == label
        columns[chosen] = rng.choice(np.flatnonzero(digits == digit), chosen.sum(), replace=False)
    return pixels[:, columns] / 255, y
