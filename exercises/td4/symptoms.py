"""How a known mistake shows when results vary. A kit holds this file, so it computes no answer."""

import numpy as np
from numpy.linalg import norm

from exercises.common.drawing import Array
from grader.checks import Failure, relative_error

OVERFLOW = 700  # exp overflows a little above


def overflows(failure: Failure) -> bool:
    """A small margin is answered with a number, and a large one is not."""
    (X, y, w, _), has_a_number = failure.args, failure.calls[0][1] is not None
    return has_a_number and failure.output is None and abs(y * (w @ X)).max() > OVERFLOW


def is_capped(failure: Failure) -> bool:
    is_large = len(failure.calls) > 1 and failure.args[0].max() > OVERFLOW
    return is_large and failure.output < failure.expected[-1]


def _second_error(failure: Failure) -> tuple[Array, float]:
    """On the second problem of a pair, which is met once the first is solved. With its size."""
    _, (_, got) = failure.calls
    best = np.hstack(failure.expected[1])
    error = np.hstack(got) - best
    return error, float(norm(error) / norm(best))


def _steepness(X: Array, error: Array) -> float:
    """1 for the direction that moves the predictions the most, and 0 for one that does not."""
    A = np.vstack([X, np.ones(X.shape[1])])[: len(error)]  # the row of ones is for b
    return float(norm(error @ A) / (norm(A, 2) * norm(error)))


def overshoots(failure: Failure) -> bool:
    """A step that is too long ends farther off than 0 is, or errs in the steep directions."""
    error, size = _second_error(failure)
    is_step = failure.check.endswith("_step")
    return is_step and (not size < 1 or (size > 0.05 and _steepness(failure.args[0], error) > 0.5))


def stops_early(failure: Failure) -> bool:
    """The flat directions are the last to converge."""
    error, size = _second_error(failure)
    is_slow = not failure.check.endswith("_step")
    return is_slow and size < 1 and _steepness(failure.args[0], error) < 0.3


def spreads_too_little(failure: Failure) -> bool:
    """What is left of the error then lies along the slowest eigenvector, which has one sign."""
    error, size = _second_error(failure)
    return size < 1 and bool(abs(error.sum()) > 0.9 * abs(error).sum())


def stops_short(failure: Failure) -> bool:
    """On the easy problem, every gradient method goes from 0 to the minimiser in a line."""
    if len(failure.calls) != 1 or not failure.check.endswith("_patience"):
        return False
    got, best = np.hstack(failure.output), np.hstack(failure.expected[0])
    share = got @ best / (best @ best)
    return bool(
        0.01 < share < 1 and norm(got - share * best) < 0.1 * min(share, 1 - share) * norm(best)
    )


def has_forgotten_the_labels(failure: Failure) -> bool:
    """KD⁻¹ keeps the sum of the scores, and shares it out in proportion to the degrees."""
    K, y_known = failure.args
    limit = (y_known.sum() * K.sum(axis=1) / K.sum())[len(y_known) :]
    return len(limit) > 1 and y_known.sum() != 0 and relative_error(failure.output, limit) < 0.005


def has_every_point(failure: Failure) -> bool:
    return failure.output is None and f"({len(failure.args[0])},)" in failure.message


def has_zeros_and_ones(failure: Failure) -> bool:
    signs = 2 * failure.output - 1
    return any(relative_error(side * signs, failure.expected) == 0 for side in (1, -1))
