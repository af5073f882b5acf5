"""What is asked of random frequencies. Times σ, they are independent standard Gaussians."""

from itertools import combinations
from typing import Any

import numpy as np

from exercises.common.chance import Range, repeated_share, size_scores
from exercises.common.drawing import Array
from grader.checks import tr

CALLS = 200  # with as many seeds, to see a dependence that one long call hides
WIDTHS = 1, 3.2  # in standard deviations: the middle of the law, and its tails


def assert_usual(value: Any, bounds: Range, what: str) -> None:
    assert bounds[0] <= value <= bounds[1], tr(
        "{what} is {value:.4g}. With the right law, it lies between {low:.4g} and {high:.4g}.",
        what=what,
        value=value,
        low=bounds[0],
        high=bounds[1],
    )


def assert_gaussian(Omega: Array, sigma: float, ranges: dict[str, Range]) -> None:
    assert_usual(Omega.mean(), ranges["mean"], tr("The mean of the entries of Omega"))
    assert_usual(np.mean(Omega**2), ranges["square"], tr("The mean square of the entries of Omega"))
    for width in WIDTHS:
        what = tr("The share of the entries of Omega between −{a:.3g} and {a:.3g}", a=width / sigma)
        assert_usual(np.mean(abs(Omega) < width / sigma), ranges[f"within {width}"], what)
    share = repeated_share(abs(Omega))
    assert share <= 0.01, tr(
        "{share:.0%} of the entries of Omega repeat an earlier one, up to its sign. Independent "
        "draws that are not rounded are all different.",
        share=share,
    )


def assert_independent(draws: Array, sigma: float, ranges: dict[str, Range]) -> None:
    """`draws` holds a small Omega for each call."""

    def assert_over_calls(value: float, kind: str, what: str) -> None:
        opening = tr("Over {calls} calls, each with another seed,", calls=len(draws))
        assert_usual(value, ranges[kind], f"{opening} {what}")

    entries = {f"Omega[{i}, {j}]": draws[:, i, j] for i, j in np.ndindex(draws.shape[1:])}
    for name, values in entries.items():
        assert_over_calls(values.mean(), "mean", tr("the mean of {name}", name=name))
        assert_over_calls(np.mean(values**2), "square", tr("the mean square of {name}", name=name))
    for a, b in combinations(entries, 2):
        pair = np.array([entries[a], entries[b]])
        what = tr("the correlation between {a} and {b}", a=a, b=b)
        assert_over_calls(np.corrcoef(pair)[0, 1], "correlation", what)
        what = tr("the correlation between the sizes of {a} and {b}", a=a, b=b)
        assert_over_calls(np.corrcoef(size_scores(sigma * pair))[0, 1], "correlation", what)
    # Centring the entries correlates each pair too weakly to be seen above.
    what = tr("the mean square of the sum of Omega's entries")
    assert_over_calls(np.mean(draws.sum(axis=(1, 2)) ** 2), "sum", what)
