"""Cases for the neuron, exercises 1 to 3 and the hard SVM. Each takes the largest size to draw."""

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from exercises.common.drawing import Array, Case, gaussians, log_uniform, two_digits, until_fair

Cases = st.SearchStrategy[Case]


def sizes(rng: Generator, largest: int, count: int) -> list[int]:
    """All different, so that a transposition shows."""
    return [int(size) for size in rng.choice(np.arange(2, largest + 1), count, replace=False)]


def neurons(largest: int) -> Cases:
    def attempt(rng: Generator) -> Case | None:
        p, n = sizes(rng, largest, 2)
        w, z0 = rng.normal(size=p).round(1), rng.normal(1, 1, p).round(1)
        X = (z0[:, None] + rng.normal(size=(p, n))).round(1)
        sides = w @ X - w @ z0
        is_clear = abs(sides).min() > 1e-3 and sides.min() < 0 < sides.max() and abs(w @ z0) > 0.1
        return (X, w, z0) if is_clear else None

    return until_fair(attempt)


def pre_activations(largest: int, name: str, spread: float = 2) -> Cases:
    def attempt(rng: Generator) -> Case:
        T = rng.normal(0, spread, sizes(rng, largest, 2)).round(2)
        return T.clip(-500, 500), name

    return until_fair(attempt)


def product_of(rng: Generator, m: int, p: int) -> Case:
    """(W, b, the points where the identity is tried)."""
    W, b = rng.normal(size=(m, p)).round(1), rng.uniform(0.2, 1.3, m) * rng.choice([-1, 1], m)
    return W, b.round(1), rng.normal(0, 2, (p, 40)).round(2)


def products(m: int, largest: int) -> Cases:
    return until_fair(lambda rng: product_of(rng, m, int(rng.integers(1, largest + 1))))


def reals(length: int, bound: float) -> Cases:
    """A vector with entries on each of the squasher's three pieces."""

    def attempt(rng: Generator) -> Case:
        pieces = rng.uniform([-bound, -1.5, 1.6], [-1.6, 1.5, bound], (length // 3, 3))
        return (rng.permutation(pieces.ravel()).round(2),)

    return until_fair(attempt)


def half_widths(low: float, high: float) -> Cases:
    return until_fair(lambda rng: (round(rng.uniform(low, high), 1),))


def broken_lines(most_knots: int, steepness: float, is_even: bool = False) -> Cases:
    """(knots, values, eps), where slope × length / eps is just under `steepness`."""

    def attempt(rng: Generator) -> Case | None:
        count, stretch = int(rng.integers(4, most_knots + 1)), log_uniform(rng, 0.1, 10)
        gaps = np.ones(count) if is_even else rng.uniform(0.3, 3, count)
        knots = (stretch * (gaps.cumsum() / count + rng.uniform(-2, 1))).round(4)
        wave = np.sin(rng.uniform(4, 9) * (knots - knots[0]) / np.ptp(knots) + rng.uniform(0, 6))
        shape = wave + rng.normal(0, 1 / count, count) + rng.choice([-3, 3])
        values = (log_uniform(rng, 0.1, 10) * shape).round(3)
        slope = np.max(abs(np.diff(values) / np.diff(knots)))
        eps = two_digits(max(1.06 * slope * np.ptp(knots) / steepness, 1e-3))
        return (knots, values, eps) if np.ptp(values) > 6 * eps else None

    return until_fair(attempt)


def hard_svms(largest: int) -> Cases:
    """(X, y, w). The hulls of the support vectors are nearest at foot ± half, so w is optimal."""

    def attempt(rng: Generator) -> Case | None:
        p, n = sizes(rng, largest, 2)
        foot, half = rng.normal(1, 1, p).round(1), rng.normal(0, 0.6, p).round(1)
        if not half[:2].any():
            return None
        w, aside = half / (half @ half), 4 * np.r_[-half[1], half[0], np.zeros(p - 2)]
        others = (foot + rng.normal(0, 2, (2 * n, p)) + np.outer(rng.normal(1, 3, 2 * n), half)).T
        others = others.round(1)[:, abs(w @ others.round(1) - w @ foot) > 1.1][:, : largest - 3]
        X = np.c_[foot + half, foot - half + aside, foot - half - 2 * aside, others].round(1)
        X = rng.permutation(X, axis=1)
        y, b = np.sign(w @ X - w @ foot), -float(w @ foot)
        return (X, y, w) if others.size and abs(b - round(b)) > 0.05 else None

    return until_fair(attempt)


def near_the_margin() -> list[Case]:
    """(X, y, w), whose last sample is just beyond the margin, in each class and at each distance.

    The tolerances of np.isclose are finer than the least of these distances.
    """
    return [
        (np.array([[-3.0, -0.75, 1.25, 4.5, x]]), np.array([-1.0, -1, 1, 1, label]), np.ones(1))
        for gap in (0.005, 5e-5)
        for label, x in [(1.0, round(1.25 + gap, 5)), (-1.0, round(-0.75 - gap, 5))]
    ]


def lssvm_of(rng: Generator, p: int, n: int, gamma: float) -> Case:
    return *gaussians(rng, p, n), gamma


def lssvms(largest: int, is_wide: bool = False) -> Cases:
    def attempt(rng: Generator) -> Case:
        p, n = sorted(sizes(rng, largest, 2), reverse=is_wide)
        return lssvm_of(rng, p, n, log_uniform(rng, 0.01, 100))

    return until_fair(attempt)


def extreme_lssvms() -> list[Case]:
    """The corners of the stated range, a square X, and a feature and a sample that come twice."""
    rng = np.random.default_rng(0)
    corners = [(1, 2, 0.01), (6, 6, 3.0), (1, 50, 100.0), (50, 2, 100.0), (50, 50, 0.01)]
    X, y, gamma = lssvm_of(rng, 3, 5, 100.0)
    again = np.c_[X, X[:, 0]]
    return [
        *(lssvm_of(rng, *corner) for corner in corners),
        (np.r_[again, again[:1]], np.r_[y, y[0]], gamma),
    ]


def with_new_points(rng: Generator, case: Case, m: int) -> Case:
    return *case, rng.normal(0.5, 1.5, (len(case[0]), m)).round(2)


def predictions(largest: int, is_wide: bool = False) -> Cases:
    def extended(case: Case) -> Cases:
        return until_fair(lambda rng: with_new_points(rng, case, *sizes(rng, largest, 1)))

    return lssvms(largest, is_wide).flatmap(extended)


def two_clouds(rng: Generator, p: int, n: int, m: int, sigma: float) -> tuple[Array, Array]:
    """Off centre, and about sigma apart, so that the kernel is neither 0 nor 1."""
    points = (rng.normal(1, 1, (p, 1)) + rng.normal(0, sigma / p**0.5, (p, n + m))).round(2)
    return points[:, :n], points[:, n:]


def fourier_of(rng: Generator, p: int, n: int, m: int, N: int) -> Case:
    return *two_clouds(rng, p, n, m, 1), rng.normal(size=(p, N)).round(2)


def fouriers(largest: int) -> Cases:
    return until_fair(lambda rng: fourier_of(rng, *sizes(rng, largest, 4)))


def bandwidth(rng: Generator) -> float:
    """Far from 1, where all its powers agree."""
    return two_digits(rng.uniform(2, 5) ** rng.choice([-1, 1]))


def kernel_of(rng: Generator, p: int, n: int, m: int, sigma: float) -> Case:
    return *two_clouds(rng, p, n, m, sigma), sigma


def kernels(largest: int) -> Cases:
    def attempt(rng: Generator) -> Case:
        p, n, m = sizes(rng, largest, 3)
        return kernel_of(rng, p, n, m, bandwidth(rng))

    return until_fair(attempt)


def frequency_draws(largest: int, N: int) -> Cases:
    return until_fair(
        lambda rng: (*sizes(rng, largest, 1), N, bandwidth(rng), int(rng.integers(2**31 - 1)))
    )
