"""Ranges that a right random answer leaves with probability at most RISK.

A task may make a thousand such comparisons, and still fail a right answer less than once in a
million. Compute them in `expected=`, so that a kit carries the numbers alone.
"""

from scipy import stats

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
