"""The cases of the tasks that are formulas. A maker takes a generator, then sizes."""

from functools import partial
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from exercises.common import drawing
from exercises.common.drawing import Array, Case, Maker, gaussians, log_uniform
from reference.td5 import draw_frequencies

LEAST = 3  # of a drawn size. Smaller ones are chosen, with `sized`.


def drawn(make: Maker, *most: int, **settings: Any) -> st.SearchStrategy[Case]:
    """Cases of random sizes, up to these."""
    return drawing.drawn(partial(make, **settings), *((LEAST, top) for top in most))


def sized(make: Maker, *sizes: tuple[int, ...], **settings: Any) -> list[Case]:
    """A fixed case for each tuple of sizes: the limits, and shapes that hide a transposition."""

    def first_fair(size: tuple[int, ...]) -> Case:
        rng = np.random.default_rng(size)
        while (case := make(rng, *size, **settings)) is None:
            pass
        return case

    return list(map(first_fair, sizes))


def points(rng: Generator, p: int, n: int, spread: float = 1) -> Array:
    """Off centre, of both signs, and some much further out than others."""
    offsets = rng.normal(size=(p, n)) * rng.uniform(0.3, 1.7, n) * spread
    return (rng.normal(size=(p, 1)) + offsets).round(2 if spread > 0.3 else 4).clip(-100, 100)


def seed(rng: Generator) -> int:
    return int(rng.integers(2**31))


def plane(rng: Generator, n: int, name: str, spread: float = 1) -> Case:
    return points(rng, 2, n, spread), name


def monomials(rng: Generator, p: int, n: int, degree: int) -> Case:
    return points(rng, p, n), degree


def quadratics(rng: Generator, p: int, n: int, m: int, c: float | None = None) -> Case:
    return points(rng, p, n), points(rng, p, m), log_uniform(rng, 0.1, 10) if c is None else c


def two_sets(
    rng: Generator, p: int, n: int, m: int, order: int = 2, sigma: float | None = None
) -> Case:
    """About σ apart in the norm of this order, so that the kernel is neither 0 nor 1."""
    sigma = sigma or log_uniform(rng, 0.1, 10)
    X, Z = np.hsplit(points(rng, p, n + m, sigma / p ** (1 / order)), [n])
    if min(n, m) > 1:
        Z[:, -1] = X[:, 0]
    return X, Z, sigma


def polynomials(rng: Generator, p: int, n: int, m: int, degree: int = 3) -> Case:
    """Inner products are of the order of 1, so that every term counts."""
    X, Z = ((points(rng, p, size) / p**0.25 / 2).round(2) for size in (n, m))
    return X, Z, rng.choice([-2, -0.5, 0.3, 1.5, 3], degree + 1)


def expansions(rng: Generator, n: int, m: int) -> Case:
    return points(rng, n, m), rng.normal(size=n).round(2), float(rng.choice([-1.3, 0.4, 2.1]))


def frequencies(rng: Generator, p: int, N: int, sigma: float, name: str = "gaussian") -> Array:
    return draw_frequencies(name, p, N, sigma, seed(rng)).round(3)


def projections(rng: Generator, p: int, n: int, m: int, N: int) -> Case:
    X, Z, sigma = two_sets(rng, p, n, m)
    return X, Z, frequencies(rng, p, N, sigma)


def predictions(rng: Generator, p: int, n: int, N: int, sigma: float | None = None) -> Case:
    """The sizes come in any order."""
    X, _, sigma = two_sets(rng, p, n, 1, sigma=sigma)
    return X, sigma, rng.permutation([1, N // 2 + 1, N // 3 + 1, N][: min(N, 4)]).tolist()


def approximations(rng: Generator, p: int, n: int, N: int, spare: int = 0) -> Case:
    X, sigma, sizes = predictions(rng, p, n, N)
    return X, frequencies(rng, p, N + spare, sigma), sigma, sizes


def regressions(rng: Generator, p: int, n: int, m: int, N: int, gamma: float | None = None) -> Case:
    X, y = gaussians(rng, p, n)
    X_test = (X[:, rng.integers(n, size=m)] + rng.normal(0, 0.5, (p, m))).round(2)
    Omega = frequencies(rng, p, N, 1.5 * p**0.5)
    return X, y, X_test, Omega, gamma or log_uniform(rng, 0.1, 100)
