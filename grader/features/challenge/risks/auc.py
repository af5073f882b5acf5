import numpy as np
from numpy.typing import ArrayLike

NAME = "1 − AUC"
PREDICTS = "score"


def risk(y: ArrayLike, prediction: ArrayLike) -> float:
    """The share of (negative, positive) pairs in the wrong order, a tie counting for half.

    The positive class is the label that sorts last.
    """
    (negative, positive), scores = np.unique(np.ravel(y)), np.ravel(prediction)
    low, high = scores[np.ravel(y) == negative], np.sort(scores[np.ravel(y) == positive])
    inversions = np.searchsorted(high, low, "left") + np.searchsorted(high, low, "right")
    return float(inversions.mean() / (2 * len(high)))
