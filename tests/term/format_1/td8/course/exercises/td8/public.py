"""The checks that students run. Without `expected=`, the reference gives `expected`."""

import numpy as np

from exercises.td8.inputs import samples
from grader.checks import assert_close, cases, check

SMALL = np.array([[1.0, 2.0, 6.0], [0.0, 4.0, 2.0]])


@check("centre")
@cases(samples(), first=[(SMALL,)], count=5)
def test_centred(student, X, expected):
    """The mean sample is taken from each column."""
    assert_close(student.centre(X), expected)


@check("covariance")
@cases(samples(), first=[(SMALL,)], count=5)
def test_covariance(student, X, expected):
    """The covariance follows the formula."""
    assert_close(student.covariance(X), expected)
