"""How a known mistake shows in an answer that varies. Students can read this file."""

from typing import Any

import numpy as np

from exercises.common.drawing import Array
from exercises.td7.assertions import assert_law
from grader.checks import Failure, relative_error


def follows_law(
    problem: tuple[Any, ...], ranges: tuple[Array, Array, Array], failure: Failure
) -> bool:
    """`ranges` are those of a wrong law, for the arguments in `problem`."""
    if not all(map(np.array_equal, problem, failure.args)):
        return False
    try:
        assert_law(failure.output, ranges)
    except AssertionError:
        return False
    return True


def repeats_one_run(failure: Failure) -> bool:
    """The runs vary with the seed, and never within a call."""
    if failure.check != "independent_draws":
        return False
    gaps = np.array([output for _, output in failure.calls])
    return bool(np.ptp(gaps, axis=1).max() == 0 < np.ptp(gaps))


def has_rows(problem: tuple[Array, Array], rows: Array, failure: Failure) -> bool:
    """In any order, for the arguments in `problem`."""
    is_the_problem = all(map(np.array_equal, problem, failure.args))
    return is_the_problem and sorted(failure.output.tolist()) == sorted(rows.tolist())


def picks_a_later_tie(failure: Failure) -> bool:
    if failure.check != "first_of_the_tied" or failure.output[1] == 0:  # many mistakes give 0
        return False
    return any(relative_error(failure.output, errors) < 1e-6 for errors in failure.expected[1:])
