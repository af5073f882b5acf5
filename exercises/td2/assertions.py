"""What validation and random samples must satisfy, however they were computed."""

from typing import Any

import numpy as np

from exercises.common.drawing import Array, Case
from grader.checks import assert_close, show, tr


def assert_no_leak(remembering: float, ignorant: float) -> None:
    """Two learners that differ on their own training samples alone must have the same error."""
    assert np.isclose(remembering, ignorant), tr(
        "There is a leak. `memory` predicts 0 for every sample that it was not trained on, yet its "
        "test error is {remembering:.4g}, and that of `always_zero` is {ignorant:.4g}.",
        remembering=remembering,
        ignorant=ignorant,
    )


def assert_within(value: Any, bounds: tuple[float, float], what: str) -> None:
    assert bounds[0] <= value <= bounds[1], tr(
        "{what} is {value:.4g}, outside [{low:.4g}, {high:.4g}]: chance cannot explain that.",
        what=what,
        value=value,
        low=bounds[0],
        high=bounds[1],
    )


def assert_uniform(x: Array, low: float, high: float, ranges: dict[str, Any]) -> None:
    assert low <= x.min() and x.max() <= high, tr(
        "The xᵢ range over {range}, which leaves [low, high].", range=show([x.min(), x.max()])
    )
    gaps = np.diff(np.sort(x))
    assert gaps.std() > gaps.mean() / 2, tr("The xᵢ are too evenly spaced to be random.")
    assert np.mean(gaps > 0) > 0.5, tr("Most of the xᵢ are repeated.")
    for share in np.histogram(x, 4, (low, high))[0] / len(x):
        assert_within(share, ranges["quarter"], tr("The share of the xᵢ in a quarter of the range"))


def assert_gaussian_noise(case: Case, x: Array, y: Array, ranges: dict[str, Any]) -> None:
    f, *_, variance, _ = case
    noise = (y - f(x))[np.argsort(x)]
    if variance == 0:
        return assert_close(y, f(x), "y")
    # The noise is independent of x, so its law is the same on the left and on the right.
    for half in np.split(noise, 2):
        assert_within(np.mean(half**2), ranges["square"], tr("The mean of (yᵢ − f(xᵢ))²"))
        assert_within(half.mean(), ranges["mean"], tr("The mean of yᵢ − f(xᵢ)"))
    share = np.mean(noise**2 <= variance)
    return assert_within(share, ranges["inside"], tr("The share of the noise within one σ of 0"))
