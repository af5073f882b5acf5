import numpy as np
from numpy.typing import ArrayLike

NAME = "(y − ŷ)²"


def risk(y: ArrayLike, prediction: ArrayLike) -> float:
    return float(np.mean((np.ravel(y) - np.ravel(prediction)) ** 2))
