"""Arguments for the tasks on labelled points that have a formula."""

import numpy as np
from hypothesis import strategies as st
from numpy.linalg import cond, norm
from numpy.random import Generator

from exercises.common.drawing import Array, Case, gaussians, log_uniform, until_fair
from exercises.td4.clouds import Regime, sizes
from grader.checks import generators
from reference.td4 import lssvm_hessian

GAMMAS = 1e-3, 100
SMALL, LARGE = 6, 100  # the most that p and n can be


def margins(name: str) -> st.SearchStrategy[Case]:
    """Each vector covers one stretch, since e³⁰ in a norm would hide every other entry."""

    def make(rng: Generator) -> Case:
        low, high = [(-2, 3), (-2, 3), (-30, 30), (0, 8)][rng.integers(4)]
        return rng.uniform(low, high, rng.integers(5, 40)).round(2), name

    return generators().map(make)


def regressions(regime: Regime, most: int) -> st.SearchStrategy[Case]:
    def attempt(rng: Generator) -> Case | None:
        X, y = gaussians(rng, *sizes(rng, regime, most, most))
        gamma = log_uniform(rng, *GAMMAS)
        return (X, y, gamma) if _is_well_conditioned(X, gamma) else None

    return until_fair(attempt)


def hyperplanes(regime: Regime, most: int) -> st.SearchStrategy[Case]:
    def make(rng: Generator) -> Case:
        X, y = gaussians(rng, *sizes(rng, regime, most, most))
        b = round(rng.uniform(0.3, 2), 2) * float(rng.choice([-1, 1]))
        return X, y, _weights(rng, X, 3), b, log_uniform(rng, *GAMMAS)

    return generators().map(make)


def experiments(regime: Regime, most: int) -> st.SearchStrategy[Case]:
    """The test set is larger or smaller than the training set, and never of its size."""

    def attempt(rng: Generator) -> Case | None:
        (p, n), n_test = sizes(rng, regime, most, most), int(rng.integers(2, most + 1))
        (X, y), gamma = gaussians(rng, p, n + n_test), log_uniform(rng, *GAMMAS)
        if n == n_test or np.ptp(y[:n]) == 0 or not _is_well_conditioned(X[:, :n], gamma):
            return None
        return X[:, :n].copy(), y[:n], X[:, n:].copy(), y[n:], gamma

    return until_fair(attempt)


def logistic_points(most: int, reach: tuple[float, float]) -> st.SearchStrategy[Case]:
    """(X, y, w, γ), whose largest margin in size is within `reach`, and whose margins have both
    signs. Large margins come from a long w or from large features.
    """

    def attempt(rng: Generator) -> Case | None:
        regime: Regime = "p < n" if rng.random() < 0.6 else "p ≥ n"
        X, y = gaussians(rng, *sizes(rng, regime, most, most))
        largest = log_uniform(rng, *reach)
        if rng.random() < 0.5:
            X = (X * max(1, largest // 10)).round(2)
        w = _weights(rng, X, largest)
        t = y * (w @ X)
        is_fair = reach[0] <= abs(t).max() <= reach[1] and min(t.max(), -t.min()) > largest / 4
        return (X, y, w, log_uniform(rng, *GAMMAS)) if is_fair else None

    return until_fair(attempt)


def _weights(rng: Generator, X: Array, largest: float) -> Array:
    w = rng.normal(size=len(X))
    return np.asarray(w * largest / abs(w @ X).max()).round(3)


def _is_well_conditioned(X: Array, gamma: float) -> bool:
    """An explicit inverse of any of the usual matrices keeps two digits to spare."""
    return bool(1 + gamma * norm(X, 2) ** 2 <= 1e5 and cond(lssvm_hessian(X, gamma)) <= 1e5)
