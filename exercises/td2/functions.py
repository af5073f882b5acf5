"""The functions that checks pass as arguments. Feedback prints them, so they use `np` alone."""

from typing import Any

import numpy as np

from exercises.common.drawing import Array

# Each learner takes a lone sample as a vector too, and ignores the order of its training samples.


def mean_label(X_train: Array, y_train: Array, X_new: Array) -> Any:
    return np.full(np.c_[X_new].shape[1], np.mean(y_train))


def smoother(X_train: Array, y_train: Array, X_new: Array) -> Any:
    gaps = np.asarray(X_train)[:, None, :] - np.asarray(np.c_[X_new])[:, :, None]
    closeness = 1 / (0.3 + np.sum(gaps**2, axis=0))
    return closeness @ np.ravel(y_train) / closeness.sum(axis=1)


def memory(X_train: Array, y_train: Array, X_new: Array) -> Any:
    """0 for a new sample. For a training sample, its label: more nearly, the more there are."""
    is_same = np.asarray(X_train)[:, None, :] == np.asarray(np.c_[X_new])[:, :, None]
    return is_same.all(axis=0) @ np.ravel(y_train) * (1 - 0.5 / np.size(y_train))


def always_zero(X_train: Array, y_train: Array, X_new: Array) -> Any:
    return np.zeros(np.c_[X_new].shape[1])


def relu(t: Array) -> Any:
    return np.maximum(t, 0)


def square(t: Array) -> Any:
    return np.square(t)


def cubic(t: Array) -> Any:
    return np.power(t, 3) - np.multiply(2, t) + 1


def sigmoid(t: Array) -> Any:
    return (1 + np.tanh(np.divide(t, 2))) / 2


def threshold(t: Array) -> Any:
    return 1.0 * (np.abs(t) > 1 / 3)  # no sum of rounded inputs falls on a third
