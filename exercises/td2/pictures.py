"""What a notebook draws when a polynomial is wrong."""

import numpy as np
from numpy.polynomial.polynomial import polyval

from grader.checks import cases, picture, relative_error, tr

POINTS = np.array([0.3, -1.0, 1.0, -0.4, 0.7]), np.array([-0.5, 1.0, 1.5, 0.6, 0.2])
GRID = np.linspace(-1.1, 1.1, 100)


def compare(axes, x, y, got, expected):
    axes.plot(GRID, expected, label=tr("expected"))
    axes.plot(GRID, got, "--", label=tr("yours"))
    axes.plot(x, y, "ko")
    axes.legend()
    return relative_error(got, expected) > 1e-6


@picture("lagrange")
@cases(first=[(*POINTS, GRID)])
def interpolation(student, axes, x, y, t, expected):
    """Your polynomial against the right one, through five points."""
    return compare(axes, x, y, student.lagrange(x, y, t), expected)


@picture("ridge_polynomial")
@cases(first=[(*POINTS, 0.1, np.array([0.5, 1.0, 4.0, 9.0]))])
def penalised_fit(student, axes, x, y, gamma, b, expected):
    """Your polynomial against the right one, for m = 3 and γ = 0.1."""
    got = student.ridge_polynomial(x, y, gamma, b)
    return compare(axes, x, y, polyval(GRID, got), polyval(GRID, expected))
