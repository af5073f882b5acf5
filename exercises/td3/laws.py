"""What the random functions draw, as numbers that a kit can carry without SciPy."""

from typing import Any

import numpy as np
from numpy.linalg import eigh
from numpy.random import Generator
from scipy import stats

from exercises.common.chance import frequency_range, mean_square_range, normal_range
from exercises.common.drawing import Case
from exercises.td3.independence import CELLS
from exercises.td3.mixtures import mixture
from reference.td3 import toeplitz_covariance

Quantiles = list[tuple[float, float, float]]  # a value, and the range of the share below it
LEVELS = (0.02, 0.125, 0.3, 0.5, 0.7, 0.875, 0.98)
MATRICES = 20  # drawn for each Wishart case


def quantiles(values: Any, n: int) -> Quantiles:
    """For n independent draws of the law that has these values at LEVELS."""
    return [(float(v), *frequency_range(level, n)) for v, level in zip(values, LEVELS, strict=True)]


def sphere_law(p: int, n: int, radius: float) -> dict[str, Any]:
    """Of the projection of a uniform point on any unit vector."""
    law = stats.beta((p - 1) / 2, (p - 1) / 2, -radius, 2 * radius)
    return {"shares": quantiles(law.ppf(LEVELS), n), "edges": law.ppf(np.arange(1, CELLS) / CELLS)}


def wishart_law(p: int, q: int) -> dict[str, Any]:
    """For orthonormal vectors u, the q uᵀCu are independent χ² of q degrees."""
    return {
        "diagonal": quantiles(stats.chi2.ppf(LEVELS, q) / q, MATRICES * p),
        "mean": mean_square_range(1, MATRICES * p * q),
        "along_ones": mean_square_range(1, MATRICES * q),
    }


def mixture_law(n: int, priors: Any, means: Any, covariances: Any) -> list[dict[str, Any]]:
    """For each class: its share, and what its first `count` samples are once whitened."""
    classes = []
    for prior, C in zip(priors, covariances, strict=True):
        share, (variances, axes) = frequency_range(prior, n), eigh(C)
        count, spans = round(n * share[0]), variances > 1e-9
        classes.append(
            {
                "share": share,
                "count": count,
                "whitening": (axes[:, spans] / np.sqrt(variances[spans])).T,
                "flat": axes[:, ~spans].T,
                "mean": normal_range(0, count**-0.5),
                "variance": mean_square_range(1, count),
                "bell": quantiles(stats.norm.ppf(LEVELS), count * int(spans.sum())),
            }
        )
    return classes


def regular_mixture(rng: Generator, p: int, K: int, n: int = 3000) -> Case:
    """Strong correlations and variances far from 1, which a wrong square root does not give."""
    priors, means, _ = mixture(rng, p, K)
    scales = rng.permutation(np.geomspace(0.2, 9, K))
    covariances = [s * toeplitz_covariance(p, rng.choice([0.6, 0.7, 0.8])) for s in scales]
    return n, (priors + 1 / K) / 2, means, np.round(covariances, 3)


def singular_mixture(rng: Generator, p: int) -> Case:
    """The two that exercise 7 allows: α = 1, and q < p. Small integers keep them exactly so."""
    n, priors, means, _ = regular_mixture(rng, p, 2)
    Z = rng.choice([-2.0, -1.0, 1.0, 2.0], (p, 2))
    return n, priors, means, np.array([np.ones((p, p)), Z @ Z.T / 2])
