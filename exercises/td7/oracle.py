"""The exact law of the fluctuation, by listing every sample up to its order, and who ties."""

from collections.abc import Callable
from itertools import combinations_with_replacement

import numpy as np
from scipy import stats

from exercises.common.chance import RISK, Range, frequency_range
from exercises.common.drawing import Array
from exercises.td7.assertions import CALLS
from reference.td7 import empirical_risks, true_risks, winner_errors

Statistic = Callable[[Array, Array], Array]  # of the risks, and a row of empirical ones a sample
Law = tuple[Array, Array]


def largest_gap(R: Array, R_emp: Array) -> Array:
    return np.asarray(abs(R - R_emp).max(axis=1))


def exact_law(H: Array, mass: Array, eta: Array, n: int, statistic: Statistic = largest_gap) -> Law:
    """Its possible values, in increasing order, and their probabilities."""
    chances = np.append(mass * eta, mass * (1 - eta))
    samples = combinations_with_replacement(np.flatnonzero(chances), n)
    counts = np.array([np.bincount(sample, minlength=len(chances)) for sample in samples])
    losses = np.hstack([H != 1, H != -1])
    gaps = statistic(true_risks(H, mass, eta), counts @ losses.T / n)
    values, index = np.unique(gaps.round(9), return_inverse=True)
    return values, np.bincount(index, stats.multinomial.pmf(counts, n, chances / chances.sum()))


def ranges_of(law: Law, runs: int) -> tuple[Array, Array, Array]:
    """Each value, and the least and the most runs that may fall at or below it.

    That count is binomial. The laws in use have under 500 values in all, so the risks add up to
    less than 1e-6.
    """
    values, probabilities = law
    low, high = stats.binom.interval(1 - RISK, runs, np.minimum(probabilities.cumsum(), 1))
    return values, low, high


def fluctuation_ranges(
    H: Array, mass: Array, eta: Array, n: int, runs: int, seed: int
) -> tuple[Array, Array, Array]:
    return ranges_of(exact_law(H, mass, eta, n), runs)


def count_ranges(
    H: Array, mass: Array, eta: Array, n: int, runs: int, seed: int
) -> tuple[Array, list[Range]]:
    """Two possible values, and the share of the calls where 0, 1, 2… runs give the larger one."""
    values, (_, chance) = exact_law(H, mass, eta, n)
    return values, [
        frequency_range(p, CALLS) for p in stats.binom.pmf(range(runs + 1), runs, chance)
    ]


def tied_errors(H: Array, y: Array, n_public: int) -> list[tuple[float, float]]:
    """Those of each classifier that has the least public error, in order."""
    return [winner_errors(H[[h]], y, n_public) for h in minimisers(H[:, :n_public], y[:n_public])]


def minimisers(H: Array, y: Array) -> list[int]:
    risks = empirical_risks(H, y)
    return [int(h) for h in np.flatnonzero(risks == risks.min())]
