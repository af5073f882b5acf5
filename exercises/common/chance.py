"""Ranges that a right random answer leaves with probability at most RISK.

A task may make a thousand such comparisons, and still fail a right answer less than once in a
million. Compute them in `expected=`, so that a kit carries the numbers alone.
"""

import numpy as np
from scipy import special, stats

from exercises.common.drawing import Array

RISK = 1e-9
Range = tuple[float, float]


def frequency_range(probability: float, n: int) -> Range:
    """Of the share of successes in n independent trials."""
    low, high = stats.binom.interval(1 - RISK, n, probability)
    return float(low / n), float(high / n)


def normal_range(mean: float, deviation: float) -> Range:
    low, high = stats.norm.interval(1 - RISK, mean, deviation)
    return float(low), float(high)


def mean_square_range(variance: float, n: int) -> Range:
    """Of the mean of the squares of n independent centred Gaussians."""
    low, high = stats.chi2.interval(1 - RISK, n)
    return float(variance * low / n), float(variance * high / n)


def correlation_range(n: int) -> Range:
    """Of the correlation of n independent Gaussians with n numbers that do not depend on them."""
    low, high = stats.beta.interval(1 - RISK, n / 2 - 1, n / 2 - 1, loc=-1, scale=2)
    return float(low), float(high)


def scattered_seeds(seed: int, count: int) -> list[int]:
    """For independent calls. They lie far apart, since a right answer may use `seed + 1` too."""
    return [int(s) for s in np.random.RandomState(seed).randint(2**31 - 1, size=count)]


def size_scores(draws: Array) -> Array:
    """They grow with |draws|, and are standard Gaussians if the draws are."""
    return np.asarray(special.ndtri(special.erf(abs(draws) / np.sqrt(2)).clip(1e-15, 1 - 1e-15)))


def repeated_share(draws: Array) -> float:
    """Of the draws that equal an earlier one. Up to 100,000 right ones stay below 1 %."""
    return float(np.sum(np.diff(np.sort(draws, axis=None)) < 1e-12) / draws.size)
