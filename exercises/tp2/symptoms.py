"""How a known mistake shows in a result that is random, or the student's own design."""

from typing import Any

import numpy as np
from numpy.linalg import eigvals, norm

from exercises.common.drawing import Array
from exercises.tp2.assertions import has_radius, has_unit_columns, is_same
from exercises.tp2.causality import leak_in
from exercises.tp2.shapes import first_day
from grader.checks import Failure


def largest_singular_value(W: Array) -> Any:
    return norm(W, 2)


def largest_real_part(W: Array) -> Any:
    return abs(eigvals(W).real).max()


def rightmost_eigenvalue(W: Array) -> Any:
    return abs(eigvals(W).max())


def _is_scaled_by(failure: Failure, *measures: Any) -> bool:
    radius, W_res = failure.args[2], failure.output[1]
    return not has_radius(W_res, radius) and any(is_same(f(W_res), radius) for f in measures)


def is_scaled_by_a_norm(failure: Failure) -> bool:
    return _is_scaled_by(failure, largest_singular_value)


def is_scaled_by_a_real_part(failure: Failure) -> bool:
    return _is_scaled_by(failure, largest_real_part, rightmost_eigenvalue)


def has_norm_one_as_a_whole(failure: Failure) -> bool:
    return failure.args[1] > 1 and is_same(norm(failure.output[0]), 1.0)


def has_unit_rows(failure: Failure) -> bool:
    W_in, W_res = failure.output
    return bool(np.ptp(W_res)) and has_unit_columns(W_in.T) and not has_unit_columns(W_in)


def _fails_on_seeds_alone(failure: Failure) -> bool:
    return failure.check == "seed_decides" and has_radius(failure.output[1], failure.args[2])


def confuses_two_seeds(failure: Failure) -> bool:
    """Two seeds are compared first, and then two calls with one seed."""
    return _fails_on_seeds_alone(failure) and len(failure.calls) == 2


def varies_with_seed_zero(failure: Failure) -> bool:
    return _fails_on_seeds_alone(failure) and len(failure.calls) > 2 and failure.args[3] == 0


def varies_with_one_seed(failure: Failure) -> bool:
    return _fails_on_seeds_alone(failure) and len(failure.calls) > 2 and failure.args[3] != 0


def stops_early(failure: Failure) -> bool:
    """The last `shift` columns are blank, and the one before them is a forecast."""
    shift = failure.args[3 if len(failure.args) > 2 else 1]
    blank = ~np.nan_to_num(failure.output).any(axis=0)
    return bool(blank[-shift:].all() and not blank[-shift - 1]) and not leak_in(failure)


def starts_late(failure: Failure) -> bool:
    """Day t₀ is blank, and all the later ones are right."""
    t0, got = first_day(*failure.args[3:6]), failure.output
    is_blank = not np.nan_to_num(got[:, t0]).any()
    return is_blank and is_same(got[:, t0 + 1 :], failure.expected[:, t0 + 1 :])


def _lead(failure: Failure) -> int:
    """How many days ahead a leak reads, or 0 if none was traced."""
    leak = leak_in(failure)
    return leak.used - leak.day if leak else 0


def reads_the_next_day(failure: Failure) -> bool:
    return _lead(failure) == 1


def reads_up_to_its_target(failure: Failure) -> bool:
    shift = failure.args[1]
    return bool(max(shift - 1, 1) <= _lead(failure) <= shift)


def reads_past_its_target(failure: Failure) -> bool:
    return bool(_lead(failure) > failure.args[1])


def resembles_the_past(failure: Failure) -> bool:
    for (x, shift), y_hat in failure.calls:
        half = x.shape[1] // 2
        past, recent = x[:, half - shift : -shift], x[:, half:]
        nearest_baseline = min(np.linalg.norm(past), np.linalg.norm(past - recent))
        if 10 <= shift <= 20 and np.linalg.norm(y_hat[:, half:] - past) < nearest_baseline / 2:
            return True
    return False
