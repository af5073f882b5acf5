"""What public and hidden checks both demand. Nothing here computes the answer to a task."""

from typing import Any

import numpy as np
from numpy.linalg import norm
from numpy.typing import NDArray

from grader.checks import assert_close, show

Array = NDArray[Any]

EXACT = 1e-6
ITERATIVE = 1e-3
SLACK = 1e-4  # of max α, for each constraint of the dual
GAP = 5e-3


def assert_feasible(y: Array, gamma: float | None, alpha: Array) -> None:
    allowed = SLACK * max(alpha.max(), 0)
    low, high = int(alpha.argmin()), int(alpha.argmax())
    assert alpha[low] >= -allowed, f"α[{low}] is {alpha[low]:.6g}; no entry may be negative."
    assert gamma is None or alpha[high] <= gamma + allowed, (
        f"α[{high}] is {alpha[high]:.6g}; no entry may exceed γ = {gamma:g}."
    )
    assert abs(alpha @ y) <= allowed, (
        f"αᵀy is {alpha @ y:.4g}; it must be 0, to within {allowed:.2g}."
    )


def assert_no_gap(X: Array, y: Array, gamma: float | None, alpha: Array, primal: Any) -> None:
    """No feasible α is worth more than the primal's optimum, and the best is worth as much."""
    assert_feasible(y, gamma, alpha)
    value = alpha.sum() - norm(X @ (alpha * y)) ** 2 / 2
    gap = abs(primal.value - value) / primal.value
    assert gap <= GAP, (
        f"The dual is worth {value:.6g} at your α, and the primal {primal.value:.6g} at its "
        f"optimum: a gap of {100 * gap:.2f} %, where {100 * GAP:g} % is allowed.\n"
        f"α is {show(alpha)}."
    )


def assert_bounded(got: Any, what: str) -> None:
    assert norm(np.hstack(got)) < 1e6, (
        f"{what} is {show(got)}: the iteration has diverged. A fixed step must stay below 2/L, "
        "where L bounds the curvature and grows with γ and with the size of X."
    )


def assert_converged(got: Any, expected: Any, what: str) -> None:
    assert_bounded(got, what)
    assert_close(got, expected, what, rtol=ITERATIVE)


def assert_same_groups(got: Array, expected: Array) -> None:
    result = f"Up to a global sign, the result is {show(got)}"
    assert np.all(abs(abs(got) - 1) <= EXACT), f"{result}; each entry must be +1 or −1."
    assert np.ptp(np.sign(got)), (
        "All the points are in one group. So they are for the eigenvector of D − K with the "
        "eigenvalue 0, which is constant, and for the dominant eigenvector of K."
    )
    nearer = expected if got @ expected >= 0 else -expected
    misplaced = np.flatnonzero(got * nearer < 0)
    assert not misplaced.size, (
        f"{result}; expected {show(nearer)}. They differ on "
        f"{misplaced.size} of the {len(got)} points, first at index {misplaced[0]}."
    )
