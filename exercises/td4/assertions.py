"""What public and hidden checks both demand. Nothing here computes the answer to a task."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.linalg import norm

from exercises.common.drawing import Array
from grader.checks import assert_close, show, tr

EXACT = 1e-6
ITERATIVE = 1e-3
SLACK = 1e-4  # of max α, for each constraint of the dual
GAP = 5e-3


def assert_feasible(y: Array, gamma: float | None, alpha: Array) -> None:
    allowed = SLACK * max(alpha.max(), 0)
    low, high = int(alpha.argmin()), int(alpha.argmax())
    assert alpha[low] >= -allowed, tr(
        "α[{i}] is {value:.6g}; no entry may be negative.", i=low, value=alpha[low]
    )
    assert gamma is None or alpha[high] <= gamma + allowed, tr(
        "α[{i}] is {value:.6g}; no entry may exceed γ = {gamma:g}.",
        i=high,
        value=alpha[high],
        gamma=gamma,
    )
    assert abs(alpha @ y) <= allowed, tr(
        "αᵀy is {value:.4g}; it must be 0, to within {allowed:.2g}.",
        value=alpha @ y,
        allowed=allowed,
    )


def assert_no_gap(X: Array, y: Array, gamma: float | None, alpha: Array, primal: Any) -> None:
    """No feasible α is worth more than the primal's optimum, and the best is worth as much."""
    assert_feasible(y, gamma, alpha)
    value = alpha.sum() - norm(X @ (alpha * y)) ** 2 / 2
    gap = abs(primal.value - value) / primal.value
    assert gap <= GAP, tr(
        "At your α, the dual objective is {dual:.6g}; its maximum is {primal:.6g}. That is a gap "
        "of {gap:.2%}, where {allowed:.1%} is allowed. Your α is {alpha}.",
        dual=value,
        primal=primal.value,
        gap=gap,
        allowed=GAP,
        alpha=show(alpha),
    )


def assert_bounded(got: Any, what: str) -> None:
    assert norm(np.hstack(got)) < 1e6, tr(
        "{what} is {got}: the iteration has diverged. Check the gradient, and then the step. A "
        "fixed one must stay below 2/L, where L bounds the curvature and grows with γ and with X.",
        what=what,
        got=show(got),
    )


def assert_converged(got: Any, expected: Any, what: str) -> None:
    assert_bounded(got, what)
    assert_close(got, expected, what, rtol=ITERATIVE)


def assert_both_converge(
    method: Callable[..., Any], pair: Sequence[Any], expected: Sequence[Any], what: str
) -> None:
    """The first is the easier, so that a wrong formula fails there and a wrong tuning later."""
    for case, best in zip(pair, expected, strict=True):
        assert_converged(method(*case), best, what)


def assert_same_groups(got: Array, expected: Array) -> None:
    assert np.all(abs(abs(got) - 1) <= EXACT), tr(
        "Up to a global sign, the result is {got}; each entry must be +1 or −1.", got=show(got)
    )
    assert np.ptp(np.sign(got)), tr(
        "All the points are in one group. So they are for the eigenvector of D − K with the "
        "eigenvalue 0, which is constant, and for the dominant eigenvector of K."
    )
    nearer = expected if got @ expected >= 0 else -expected
    misplaced = np.flatnonzero(got * nearer < 0)
    assert not misplaced.size, tr(
        "Up to a global sign, the result is {got}; expected {expected}. They differ on {count} "
        "of the {n} points, first at index {i}.",
        got=show(got),
        expected=show(nearer),
        count=misplaced.size,
        n=len(got),
        i=misplaced[0],
    )
