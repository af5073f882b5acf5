"""How a known mistake shows in a figure, in vectors of any sign, or in an iteration's result."""

import numpy as np
from numpy.linalg import norm

from exercises.common.drawing import Array
from exercises.tp1.assertions import OFF_THE_LINE, distances_to_line
from grader.checks import Failure, relative_error


def has_centred_axes(failure: Failure) -> bool:
    """The columns of U are eigenvectors of the covariance, and some is not one of ZZᵀ."""
    Z, U = failure.args[0], failure.output[0]

    def are_axes_of(A: Array) -> bool:
        image = A @ (A.T @ U)
        return bool(np.allclose(image / norm(image, axis=0), U, atol=1e-4))

    return are_axes_of(Z - Z.mean(axis=1, keepdims=True)) and not are_axes_of(Z)


def has_reversed_axes(failure: Failure) -> bool:
    U, reversed_axes = failure.output[0], failure.expected[0][:, ::-1]
    signs = np.sign(np.sum(U * reversed_axes, axis=0))
    return len(signs) > 1 and bool(np.allclose(U * signs, reversed_axes, atol=1e-4))


def _draws_instead(failure: Failure, other_w: Array, other_b: float) -> bool:
    """For a level line, the wrong ones would be the axes, which anyone may draw."""
    X, _, w, b = failure.args
    is_missing = min(distances_to_line(X, w, b, failure.output)) > OFF_THE_LINE * norm(np.ptp(X, 1))
    is_drawn = min(distances_to_line(X, other_w, other_b, failure.output)) < 1e-6
    return bool(w.all() and is_missing and is_drawn)


def draws_the_opposite_bias(failure: Failure) -> bool:
    return _draws_instead(failure, failure.args[2], -failure.args[3])


def draws_swapped_entries(failure: Failure) -> bool:
    return _draws_instead(failure, failure.args[2][::-1], failure.args[3])


def draws_no_bias(failure: Failure) -> bool:
    return _draws_instead(failure, failure.args[2], 0)


def draws_the_opposite_slope(failure: Failure) -> bool:
    w, b = failure.args[2] * [-1, 1], failure.args[3]
    return _draws_instead(failure, w, b) or _draws_instead(failure, w, -b)


def has_the_opposite_bias(failure: Failure) -> bool:
    (X, y, lam), (w, b) = failure.args, failure.output
    return len(X) > 1 and bool(failure.expected.miss(X, y, w, -b, lam) <= 1)


def _gives_on_four_points(failure: Failure, w: float) -> bool:
    is_the_example = np.array_equal(failure.args[0], [[-2, -1, 1, 2]])
    return is_the_example and relative_error(failure.output, (np.array([w]), 0.0)) < 0.02


def is_the_least_squares_fit(failure: Failure) -> bool:
    return _gives_on_four_points(failure, 0.6)


def swings_or_blows_up(failure: Failure) -> bool:
    """On the four points, a long step makes w swing between 0.6 and 1.4, around the optimum."""
    is_huge = norm(failure.output[0]) > 1e6 * norm(failure.expected.w)
    return bool(is_huge) or _gives_on_four_points(failure, 1.4)


def is_near(failure: Failure) -> bool:
    best = failure.expected
    return relative_error(failure.output, (best.w, best.b)) < 0.1
