"""Right answers by other methods, named TASK_by_METHOD. The audit gives them full marks."""

import numpy as np


def centre_by_projection(X):
    n = X.shape[1]
    return X @ (np.eye(n) - 1 / n)


def covariance_by_sum(X):
    mean = X.mean(axis=1)
    return sum(np.outer(x - mean, x - mean) for x in X.T) / (X.shape[1] - 1)
