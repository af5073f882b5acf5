"""Known wrong answers. A student whose function behaves as one of them gets its hint."""

from typing import Any

import numpy as np

from grader.checks import mistake


@mistake("centre", "The mean is taken along the wrong axis: samples are columns.")
def by_column(X: Any) -> Any:
    return X - X.mean(axis=0)


@mistake("centre", "One mean is taken over all the entries. Each feature has its own.")
def one_mean(X: Any) -> Any:
    return X - X.mean()


@mistake("covariance", "The sum is divided by n, not by n − 1.")
def biased(X: Any) -> Any:
    return np.cov(X, bias=True)


@mistake("covariance", "The samples are not centred.")
def uncentred(X: Any) -> Any:
    return X @ X.T / (X.shape[1] - 1)
