"""What a notebook draws when a function of exercise 1 fails."""

import numpy as np

from exercises.td1.assertions import EXACT, curve_of, logistic, probes, tabulated
from exercises.td1.oracle import squasher_table
from grader.checks import cases, picture, relative_error

KNOTS = np.array([-1.0, 0.0, 0.5, 2.0, 3.0])


@picture("cosine_squasher")
@cases(first=[(np.linspace(-5, 5, 201),)])
def squasher(student, axes, t, expected):
    """Your squasher, against the right one (dashed)."""
    got = student.cosine_squasher(t)
    axes.plot(t, got, t, expected, "k--")
    return relative_error(got, expected) > 1e-6


@picture("cosine_network")
@cases(first=[(8.0,), (5.0,)], expected=squasher_table)
def waves(student, axes, M, expected):
    """Your network, against the cosine (dashed)."""
    t = np.linspace(-M, M, 401)
    got = curve_of(student.cosine_network(M), tabulated(expected), t)
    axes.plot(t, got, t, np.cos(t), "k--")
    return abs(got - np.cos(t)).max() > EXACT


@picture("approximate")
@cases(first=[(KNOTS, np.array([2.0, 1.0, 3.0, 2.5, 1.5]), eps) for eps in (0.25, 0.08)])
def band(student, axes, knots, values, eps):
    """Your network, and the band of half-width eps around f that it must stay in."""
    layer = student.approximate(knots, values, eps)
    t = probes(layer, knots)
    got = curve_of(layer, logistic, t)
    axes.fill_between(knots, values - eps, values + eps, color="0.85")
    axes.plot(t, got)
    return abs(got - np.interp(t, knots, values)).max() > eps
