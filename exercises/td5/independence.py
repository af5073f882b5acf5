"""Whether frequencies are independent. Independent ones fail each test less than once in 10⁹.

The tests read two fair coins in each entry: its sign, and whether it exceeds the median size.
"""

import numpy as np

from exercises.common.drawing import Array
from exercises.td5.laws import CELLS, Law
from grader.checks import tr

RISK = 1e-9


def assert_independent(Omega: Array, law: Law) -> None:
    sizes = np.sort(abs(Omega), axis=None) / law.median_size
    repeats = int(np.sum(np.diff(sizes) < 1e-9))
    assert repeats <= max(5, Omega.size / 10), tr(
        "{repeats} of the {total} entries repeat another one, or its opposite. Independent draws "
        "do not.",
        repeats=repeats,
        total=Omega.size,
    )
    for coins in _coins(Omega, law):
        _assert_no_pattern(coins)
    # A χ² of 99 degrees is below 25 once in 10¹⁴.
    counts = np.bincount(np.searchsorted(law.edges, Omega.ravel()), minlength=CELLS)
    assert counts.mean() < 10 or counts.var() * CELLS > 25 * counts.mean(), tr(
        "The entries are spread as evenly as on a grid, which independent draws never are."
    )


def assert_independent_across_seeds(draws: Array, law: Law) -> None:
    """Two generators started from one seed soon fall out of step: only small draws show it."""
    signs, sizes = (coins.reshape(len(draws), -1) for coins in _coins(draws, law))
    coins = np.hstack([signs, sizes])
    coins = coins - coins.mean(axis=0)  # so that a wrong law is not taken for a dependence
    sums = np.triu(coins.T @ coins, 1)
    first, second = np.unravel_index(abs(sums).argmax(), sums.shape)

    def name(coin: int) -> str:
        entry = str([*map(int, np.unravel_index(coin % signs.shape[1], draws.shape[1:]))])
        if coin < signs.shape[1]:
            return tr("the sign of Omega{entry}", entry=entry)
        return tr("the size of Omega{entry}", entry=entry)

    assert not _is_too_large(sums[first, second], len(draws), sums.size), tr(
        "Over {seeds} seeds, {first} and {second} have a correlation of {value:.2f}; expected "
        "about 0. Make one generator from `seed` (in Matlab, call `rng(seed)` once), and draw "
        "everything from it.",
        seeds=len(draws),
        first=name(int(first)),
        second=name(int(second)),
        value=sums[first, second] / len(draws),
    )


def _coins(Omega: Array, law: Law) -> tuple[Array, Array]:
    return np.where(Omega > 0, 1, -1), np.where(abs(Omega) > law.median_size, 1, -1)


def _assert_no_pattern(coins: Array) -> None:
    """Along the rows. At any lag, the products of independent coins are independent coins."""
    p, N = coins.shape
    power = (abs(np.fft.rfft(coins, 2 * N)) ** 2).sum(axis=0)
    sums, pairs = np.fft.irfft(power)[1:N], p * (N - np.arange(1, N))
    lags = np.flatnonzero(_is_too_large(sums, pairs, N))
    assert not lags.size, tr(
        "Columns l and l + {lag} are not independent: their signs or their sizes have a "
        "correlation of {value:.2f}; expected about 0.",
        lag=lags[0] + 1,
        value=sums[lags[0]] / pairs[lags[0]],
    )


def _is_too_large(total: Array, terms: Array | int, tries: int) -> Array:
    """Hoeffding's bound on a sum of independent coins, with the risk shared among the tries."""
    return np.asarray(total**2 > 2 * terms * np.log(2 * tries / RISK))
