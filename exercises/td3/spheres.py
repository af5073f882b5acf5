"""The two-spheres experiment without chance: its probabilities, by quadrature."""

import numpy as np
from scipy.special import betainc

from exercises.common.chance import Range, frequency_range
from exercises.common.drawing import Array

Setting = tuple[int, int, float, float, int]  # p, n, r1, r2, trials

# Each known wrong experiment has shares of its own on these three.
TELLING = [(2, 4, 0.8, 0.4, 400), (3, 10, 1.5, 0.45, 1500), (10, 20, 1.0, 0.8, 1000)]


def within(distances: Array, p: int, radius: float, at: float) -> Array:
    """The chance that a point of a sphere is within each distance of a point of norm `at`."""
    cosine = np.clip((at**2 + radius**2 - distances**2) / (2 * at * radius), -1, 1)
    return np.asarray(betainc((p - 1) / 2, (p - 1) / 2, (1 - cosine) / 2))


def outer_wins(p: int, n: int, r1: float, r2: float, at: float, every: bool = False) -> float:
    """The chance that an outer sample, or every one, is nearer to a point of norm `at` than
    all the inner ones.
    """
    distances = np.linspace(0, at + r1, 4000)
    outer, inner = within(distances, p, r1, at), within(distances, p, r2, at)
    reached = outer ** (n // 2) if every else 1 - (1 - outer) ** (n // 2)
    no_inner = (1 - inner) ** (n // 2)
    return float(np.clip(np.diff(reached) @ (no_inner[:-1] + no_inner[1:]) / 2, 0, 1))


def accuracy_ranges(settings: list[Setting]) -> list[Range]:
    """Trials share no sample, so the number of successes is binomial."""
    return [frequency_range(outer_wins(p, n, r1, r2, r1), t) for p, n, r1, r2, t in settings]
