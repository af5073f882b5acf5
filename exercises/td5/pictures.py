"""What a notebook draws when a task fails."""

import numpy as np

from exercises.td5 import experiments
from exercises.td5.assertions import EXACT, ROOT
from exercises.td5.inputs import sized
from exercises.td5.laws import LAWS, departures, law_of
from grader.checks import cases, picture, relative_error, tr

DIAGONAL = np.linspace([-6, -6], [6, 6], 121).T.round(1), np.ones((2, 1)), 3.0


def draw_profile(axes, X, got, expected):
    axes.plot(X[0], expected, label=tr("right"))
    axes.plot(X[0], got, "--", label=tr("yours"))
    axes.set_xlabel("t")
    axes.legend()
    return relative_error(got, expected) > EXACT


@picture("gaussian_kernel")
@cases(first=[DIAGONAL])
def gaussian_profile(student, axes, X, Z, sigma, expected):
    """Your kernel between (t, t) and (1, 1), for σ = 3."""
    return draw_profile(axes, X, student.gaussian_kernel(X, Z, sigma), expected)


@picture("laplacian_kernel")
@cases(first=[DIAGONAL])
def laplacian_profile(student, axes, X, Z, sigma, expected):
    """Your kernel between (t, t) and (1, 1), for σ = 3."""
    return draw_profile(axes, X, student.laplacian_kernel(X, Z, sigma), expected)


@picture("cauchy_kernel")
@cases(first=[DIAGONAL])
def cauchy_profile(student, axes, X, Z, sigma, expected):
    """Your kernel between (t, t) and (1, 1), for σ = 3."""
    return draw_profile(axes, X, student.cauchy_kernel(X, Z, sigma), expected)


@picture("draw_frequencies")
@cases(first=[(name, 2, 1500, 3.0, 1) for name in LAWS], expected=law_of)
def distribution(student, axes, name, p, N, sigma, seed, expected):
    """The share of your frequencies below each value, for σ = 3. It must pass through each bar."""
    Omega = student.draw_frequencies(name, p, N, sigma, seed)
    thresholds, (low, high) = list(expected.below), np.transpose(list(expected.below.values()))
    axes.vlines(thresholds, low, high, lw=4, label=tr("right"))
    axes.plot(np.sort(Omega, axis=None), np.linspace(0, 1, p * N), "C1", label=tr("yours"))
    axes.set(xlim=(2 * thresholds[2], 2 * thresholds[-3]), title=name)
    axes.legend()
    return any(departures(Omega, expected))


@picture("gaussian_twins")
@cases(first=sized(experiments.twins, (100, 2)))
def clouds(student, axes, X, y, G, expected):
    """Your twins of two classes in the plane. Each cross must be in a circle."""
    got = student.gaussian_twins(X, y, G)
    colours = np.where(y > 0, "C0", "C3")
    axes.scatter(*expected, facecolors="none", edgecolors=colours, label=tr("right"))
    axes.scatter(*got, c=colours, marker="+", label=tr("yours"))
    axes.legend()
    return relative_error(got, expected) > ROOT
