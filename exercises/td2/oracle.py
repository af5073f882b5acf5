"""The ranges in which the statistics of a right noisy sample fall."""

from math import erf, log, sqrt

from exercises.common import chance
from exercises.common.chance import RISK, Range
from exercises.td2.assertions import CALLS, WIDTHS


def sample_ranges(
    f: object, n: int, low: float, high: float, variance: float, seed: int
) -> dict[str, Range]:
    """Shares are binomial, and the noise's moments are χ² and Gaussian.

    Each of the n + 1 gaps between uniform points exceeds g with probability (1 − g)ⁿ < exp(−ng).
    """
    ranges = {"quarter": chance.frequency_range(1 / 4, n), "gap": (0, log((n + 1) / RISK) / n)}
    if variance > 0:
        ranges["square"] = chance.mean_square_range(variance, n)
        ranges["half square"] = chance.mean_square_range(variance, n // 2)
        ranges["half mean"] = chance.normal_range(0, sqrt(variance / (n // 2)))
        for width in WIDTHS:
            ranges[f"within {width}"] = chance.frequency_range(erf(width / sqrt(2)), n)
    return ranges


def pair_ranges(*case: object) -> dict[str, Range]:
    """Of a share of the calls, and of a correlation over the calls or over all their samples."""
    return {
        "half": chance.frequency_range(1 / 2, CALLS),
        "calls": chance.correlation_range(CALLS),
        "samples": chance.correlation_range(2 * CALLS),
    }
