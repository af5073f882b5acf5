"""The exact law of the fluctuation, by listing every sample up to its order."""

from collections.abc import Callable
from itertools import combinations_with_replacement

import numpy as np
from scipy import stats

from exercises.common.chance import RISK
from exercises.common.drawing import Array
from reference.td7 import empirical_risks, true_risks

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


def minimisers(H: Array, y: Array) -> list[int]:
    risks = empirical_risks(H, y)
    return [int(h) for h in np.flatnonzero(risks == risks.min())]
