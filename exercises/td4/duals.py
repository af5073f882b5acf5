"""The SVM problems on which the two tasks of the dual are judged."""

import warnings
from typing import Any, Literal

import numpy as np
from hypothesis import strategies as st
from numpy.linalg import norm
from numpy.random import Generator
from sklearn.svm import SVC

from exercises.common.drawing import Array, Case, Cloud, gaussians, log_uniform, until_fair
from exercises.td4.assertions import GAP
from exercises.td4.clouds import SQUARE, WIDE
from exercises.td4.oracle import exact_multipliers, svm_primal

Gammas = tuple[float, float] | None  # None is the hard margin

SOFT = 0.01, 10
LARGEST_ALPHA = 1000  # of a hard margin; the statement gives this figure
LEAST_HALF_MARGIN = 0.05  # of the cloud's radius; and this one

LINE = np.array([[1.0, 2.0, 4.0]]), np.array([-1.0, -1.0, 1.0])
OVERLAP = np.array([[0.0, 1, 3, 2, 5]]), np.array([-1.0, -1, -1, 1, 1])
TIGHT = np.array([[0.0, 0.05, 0.1]]), np.array([-1.0, 1.0, 1.0])  # α = (800, 800, 0)
# A soft α need not reach γ, so its largest entry cannot stand for γ.
BELOW_GAMMA = [
    (5 * LINE[0], LINE[1], np.array([0, 0.02, 0.02]), 10.0),
    (*SQUARE, exact_multipliers(*SQUARE, 2.0), 2.0),
    (*WIDE, exact_multipliers(*WIDE, 2.0), 2.0),
]


def near_a_bound(free: float) -> Case:
    """On a line, with w = 1, b = −1 and γ = 1. The samples at 0 and 2 have the multiplier `free`.

    Two more are inside the margin, and the last is just beyond it.
    """
    X = np.array([[0, 2, 1.6 - free, 0.6 + free, 2.0005]])
    return X, np.array([-1.0, 1, 1, -1, 1]), np.array([free, free, 1, 1, 0]), 1.0


def soft(
    most_n: int, gammas: tuple[float, float] = SOFT, repeats: int = 0
) -> st.SearchStrategy[Case]:
    def attempt(rng: Generator) -> Case | None:
        (X, y), gamma = _cloud(rng, most_n, is_separable=False), log_uniform(rng, *gammas)
        X[:, len(y) - repeats :] = X[:, :repeats]  # with the same label or not
        best = svm_primal(X, y, gamma)
        is_fair = norm(best.w) > 0.05 and _suits_a_library(X, y, gamma, best.value)
        return (X, y, gamma) if is_fair else None

    return until_fair(attempt)


def hard(most_n: int, scale: float = 1) -> st.SearchStrategy[Case]:
    """Shrinking the features makes α large, and the problem no harder."""

    def attempt(rng: Generator) -> Case | None:
        X, y = _cloud(rng, most_n, is_separable=True)
        X = (X * scale).round(4)
        best = svm_primal(X, y, None)
        radius = norm(X - X.mean(axis=1, keepdims=True), axis=0).max()
        is_wide = 1 / norm(best.w) >= LEAST_HALF_MARGIN * radius
        is_small = best.value <= LARGEST_ALPHA  # the α of each class sum to ½‖w‖²
        is_fair = is_wide and is_small and _suits_a_library(X, y, None, best.value)
        return (X, y, None) if is_fair else None

    return until_fair(attempt)


def solved(
    most_n: int, gammas: Gammas, free_in: Literal["one class", "any class"] = "any class"
) -> st.SearchStrategy[Case]:
    """(X, y, α, γ). A soft α has entries at γ, which a recipe for b must leave out."""

    def attempt(rng: Generator) -> Case | None:
        X, y = _cloud(rng, most_n, is_separable=gammas is None)
        gamma = gammas and log_uniform(rng, *gammas)
        alpha = exact_multipliers(X, y, gamma)
        if alpha is None or (gamma and alpha.max() < gamma):
            return None
        free = (alpha > 0) & (alpha != gamma)
        return None if free_in == "one class" and np.ptp(y[free]) else (X, y, alpha, gamma)

    return until_fair(attempt)


def _cloud(rng: Generator, most_n: int, is_separable: bool) -> Cloud:
    p, n = int(rng.integers(2, min(10, most_n // 3) + 1)), rng.integers(most_n // 3, most_n + 1)
    return gaussians(rng, p, int(n), rng.uniform(0.15, 0.8) if is_separable else None)


def _suits_a_library(X: Array, y: Array, gamma: float | None, optimum: float) -> bool:
    """SVC passes with room to spare at its default `tol`, and does not stall at a tight one."""
    for tol in (1e-3, 1e-7, 1e-10):
        with warnings.catch_warnings(action="ignore"):
            model: Any = SVC(kernel="linear", C=gamma or 1e10, tol=tol, max_iter=200_000)
            model.fit(X.T, y)
        value = abs(model.dual_coef_).sum() - norm(model.coef_) ** 2 / 2
        if model.fit_status_ or optimum - value > 0.3 * GAP * optimum:
            return False
    return True
