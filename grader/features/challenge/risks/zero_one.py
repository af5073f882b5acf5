import numpy as np
from numpy.typing import ArrayLike

NAME = "0-1"
PREDICTS = "class"
BOUND = 1  # the risk is the mean of a loss between 0 and this


def risk(y: ArrayLike, prediction: ArrayLike) -> float:
    return float(np.mean(np.ravel(y) != np.ravel(prediction)))
