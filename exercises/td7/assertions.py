"""Comparisons for the tasks that have several right answers."""

import numpy as np

from exercises.common.drawing import Array
from grader.checks import assert_close, show, tr


def assert_among(index: float, best: list[int]) -> None:
    assert index in best, tr(
        "The result is {index:g}; the least empirical risk is at {best}.", index=index, best=best
    )


def assert_probability_bound(got: float, expected: float) -> None:
    """A bound above 1 may be cut down to 1. A tiny one must still have its digits."""
    assert_close(got, 1.0 if got == 1 < expected else expected, scale=1e-100)


def assert_count(got: float, expected: int) -> None:
    assert got == expected, tr("The result is {got:.9g}; expected {n}.", got=got, n=expected)


def assert_same_rows(got: Array, expected: Array) -> None:
    for row in np.unique(np.vstack([got, expected]), axis=0):
        yours, ours = (int(np.all(row == H, axis=1).sum()) for H in (got, expected))
        assert yours == ours, tr(
            "The number of rows equal to {row} is {yours}; expected {ours}.",
            row=show(row),
            yours=yours,
            ours=ours,
        )


def assert_law(gaps: Array, ranges: tuple[Array, Array, Array]) -> None:
    values, low, high = ranges
    distances = abs(gaps[:, None] - values)
    stray = distances.min(axis=1).argmax()
    assert distances[stray].min() <= 1e-6, tr(
        "One run gives {gap:.6g}, which no sample of this size can give.", gap=gaps[stray]
    )
    counts = np.bincount(distances.argmin(axis=1), minlength=len(values)).cumsum()
    excess = np.maximum(low - counts, counts - high)
    worst = excess.argmax()
    assert excess[worst] <= 0, tr(
        "{count} runs give at most {value:.4g}. Chance allows between {low:g} and {high:g}.",
        count=counts[worst],
        value=values[worst],
        low=low[worst],
        high=high[worst],
    )
