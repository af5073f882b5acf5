"""Whether draws are independent. Independent ones fail each test less than once in 10⁹."""

import numpy as np

from exercises.common.drawing import Array
from grader.checks import tr

RISK = 1e-9
CELLS = 100


def assert_unrepeated(sizes: Array, what: str) -> None:
    """`sizes` are of the order of 1, and have a density. A draw and its opposite have one size."""
    repeats = int(np.sum(np.diff(np.sort(sizes, axis=None)) < 1e-9))
    assert repeats <= max(5, sizes.size / 10), tr(
        "{repeats} of {what} repeat another one, or its opposite. Draw each one anew.",
        repeats=repeats,
        what=what,
    )


def assert_unordered(values: Array, what: str) -> None:
    """At any lag, the products of independent signs are independent: Hoeffding bounds their sum."""
    n = len(values)
    spectrum = np.fft.rfft(np.where(values > 0, 1, -1), 2 * n)
    sums, pairs = np.fft.irfft(abs(spectrum) ** 2)[1:n], n - np.arange(1, n)
    lags = np.flatnonzero(sums**2 > 2 * pairs * np.log(2 * n / RISK))
    assert not lags.size, tr(
        "Among {what}, number i and number i + {lag} are on the same side of the centre "
        "{share:.0%} of the time. Independent draws give about 50%.",
        what=what,
        lag=lags[0] + 1,
        share=abs(1 + sums[lags[0]] / pairs[lags[0]]) / 2,
    )


def assert_uneven(values: Array, edges: Array) -> None:
    """`edges` cut the law into CELLS equal shares. A χ² of 99 degrees is below 25 once in 10¹⁴."""
    counts, mean = np.bincount(np.searchsorted(edges, values), minlength=CELLS), len(values) / CELLS
    assert mean < 10 or np.sum((counts - mean) ** 2) > 25 * mean, tr(
        "The points are spread as evenly as on a grid, which independent points never are."
    )
