"""Comparisons for the tasks that have several right answers."""

import numpy as np

from exercises.common.chance import Range
from exercises.common.drawing import Array
from grader.checks import assert_close, show, tr

CALLS = 200  # with as many seeds, to see a dependence that one long call hides


def assert_among(index: float, best: list[int]) -> None:
    assert index in best, tr(
        "The result is {index:g}; expected the index of a best classifier: {best}.",
        index=index,
        best=tr(" or ").join(map(str, best)),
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
            "The row of labels {row} appears {yours} time(s) in your H; expected {ours}.",
            row=show(row),
            yours=yours,
            ours=ours,
        )


def assert_possible(gaps: Array, values: Array) -> None:
    distances = abs(gaps[:, None] - values).min(axis=1)
    gap = gaps[distances.argmax()]
    assert distances.max() <= 1e-6, tr(
        "One of your runs gives Δ = {gap:.7g}, which no sample of this size can give. The nearest "
        "possible value is {nearest:.7g}.",
        gap=gap,
        nearest=values[abs(values - gap).argmin()],
    )


def assert_law(gaps: Array, ranges: tuple[Array, Array, Array]) -> None:
    values, low, high = ranges
    assert_possible(gaps, values)
    counts = np.bincount(abs(gaps[:, None] - values).argmin(axis=1), minlength=len(values)).cumsum()
    excess = np.maximum(low - counts, counts - high)
    worst = excess.argmax()
    assert excess[worst] <= 0, tr(
        "Δ is at most {value:.4g} in {count} of your {runs} runs. With the right law, that happens "
        "in {low:g} to {high:g} of them.",
        value=values[worst],
        count=counts[worst],
        runs=len(gaps),
        low=low[worst],
        high=high[worst],
    )


def assert_independent(gaps: Array, values: Array, ranges: list[Range]) -> None:
    """`gaps` has a row for each call. The order within a row is not judged."""
    assert_possible(gaps.ravel(), values)
    counts = np.sum(gaps > values.mean(), axis=1)
    for count, (low, high) in enumerate(ranges):
        share = np.mean(counts == count)
        assert low <= share <= high, tr(
            "Your function was called {calls} times, each with another seed. In {share:.0%} of the "
            "calls, Δ = {value:.4g} in exactly {count} of the {runs} runs. With independent draws, "
            "that happens in {low:.0%} to {high:.0%} of the calls.",
            calls=len(gaps),
            share=share,
            value=values[1],
            count=count,
            runs=gaps.shape[1],
            low=low,
            high=high,
        )
