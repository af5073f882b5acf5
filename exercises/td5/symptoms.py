"""How a known mistake shows when results vary. A kit holds this file, so it computes no answer."""

import numpy as np

from exercises.common.drawing import Array
from exercises.td5.assertions import EXACT, ROOT
from exercises.td5.laws import Law, departures
from grader.checks import Failure, relative_error

TELLING = "gaussian_law", "other_laws"  # they draw at two widths, which tells σ² from 2πσ


def _has_products(failure: Failure, wrong: Array) -> bool:
    """Whatever the order of the rows. Too many formulas agree on one row or column of X."""
    Phi = np.hstack([output for _, output in failure.calls])
    is_telling = min(failure.args[0].shape) > 1 and relative_error(wrong, failure.expected) > 1e-3
    return is_telling and relative_error(Phi.T @ Phi, wrong) <= EXACT


def _samples(failure: Failure) -> Array:
    return np.hstack([args[0] for args, _ in failure.calls])


def counts_cross_terms_once(failure: Failure) -> bool:
    X = _samples(failure)
    return _has_products(failure, failure.expected - ((X.T @ X) ** 2 - X.T**2 @ X**2) / 2)


def has_c_to_the(power: int, failure: Failure) -> bool:
    """The power 0 stands for no c at all."""
    X, c = _samples(failure), failure.args[1]
    return _has_products(failure, (X.T @ X + (c**power if power else 0)) ** 2)


def has_a_constant_of_one(failure: Failure) -> bool:
    return _has_products(failure, failure.expected + 1 - failure.args[1] ** 2)


def is_scaled_by(factor: float, power: int, failure: Failure) -> bool:
    """By factor × N to the power. For N = 2 or 4, that could be a constant."""
    N = failure.args[1].shape[1]
    return N not in (2, 4) and _has_products(failure, failure.expected * factor * N**power)


def has_two_pi(failure: Failure) -> bool:
    phases = 2 * np.pi * _samples(failure).T @ failure.args[1]
    return _has_products(failure, np.cos(phases[:, None] - phases).mean(axis=2))


def is_complex(failure: Failure) -> bool:
    return failure.output is None and "complex" in failure.message  # in French too


def is_transposed(failure: Failure) -> bool:
    return relative_error(failure.output @ failure.output.T, failure.args[0]) <= EXACT


def lost_its_null_rows(failure: Failure) -> bool:
    rest = failure.output[~np.isnan(failure.output).any(axis=1)]
    is_enough = relative_error(rest.T @ rest, failure.args[0]) <= EXACT
    return len(rest) < len(failure.output) and is_enough


def loses_one_class(failure: Failure) -> bool:
    """Its twins are NaN, and the other's, whose covariance is definite, are right."""
    lost = np.isnan(failure.output).any(axis=0)
    error = relative_error(failure.output[:, ~lost], failure.expected[:, ~lost])
    return bool(lost.any() and not lost.all() and error <= ROOT)


def stops_early(failure: Failure) -> bool:
    """The easy problem of a pair is solved, and the slow one's scores are a share of the right."""
    _, ((K, _, _), beta) = failure.calls
    got, best = K @ beta, K @ failure.expected[1]
    share = got @ best / (best @ best)
    return bool(0 < share < 1 and relative_error(got, share * best) < 0.1)


def _follows(Omega: Array, law: Law) -> bool:
    return not any(departures(Omega, law))


def is_too_large_by(factor: float, power: int, failure: Failure) -> bool:
    """Whether some kernel's frequencies are factor × σ to the power times the right ones."""
    if failure.check not in TELLING:
        return False
    fits: dict[str, list[bool]] = {}
    for ((name, _, _, sigma, _), Omega), law in zip(failure.calls, failure.expected, strict=True):
        fits.setdefault(name, []).append(_follows(Omega / (factor * sigma**power), law))
    return any(map(all, fits.values()))


def swaps_the_laws(failure: Failure) -> bool:
    """At each width, this check calls for one kernel and then for the other."""
    draws = enumerate(Omega for _, Omega in failure.calls)
    is_swapped = (_follows(Omega, failure.expected[index ^ 1]) for index, Omega in draws)
    return failure.check == "other_laws" and all(is_swapped)


def ignores_the_seed(failure: Failure) -> bool:
    return failure.check == "seed" and _follows(failure.output, failure.expected)
