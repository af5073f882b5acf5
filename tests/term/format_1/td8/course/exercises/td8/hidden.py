"""The checks that only `grader grade` runs."""

import numpy as np

from exercises.td8.inputs import samples
from grader.checks import assert_close, cases, check


@check("covariance")
@cases(samples(), first=[(np.array([[1.0, 4.0]]),)], count=10)
def test_against_numpy(student, X):
    """The covariance is NumPy's, down to one feature and two samples."""
    assert_close(student.covariance(X), np.atleast_2d(np.cov(X)))
