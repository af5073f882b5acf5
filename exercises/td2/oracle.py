"""The ranges in which the statistics of a right noisy sample fall."""

from math import erf, sqrt

from exercises.common.chance import Range, frequency_range, mean_square_range, normal_range


def sample_ranges(
    f: object, n: int, low: float, high: float, variance: float, seed: int
) -> dict[str, Range]:
    """The laws are exact: binomial for the shares, χ² and Gaussian for each half of the noise."""
    ranges = {"quarter": frequency_range(1 / 4, n), "inside": frequency_range(erf(sqrt(1 / 2)), n)}
    if variance > 0:
        ranges["square"] = mean_square_range(variance, n // 2)
        ranges["mean"] = normal_range(0, sqrt(variance / (n // 2)))
    return ranges
