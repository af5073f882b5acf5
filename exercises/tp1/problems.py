"""The SVM problems on which the two solvers are judged."""

import warnings
from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from hypothesis import strategies as st
from numpy.linalg import norm
from numpy.random import Generator
from sklearn.svm import SVC

from exercises.common.drawing import Array, Case, Cloud, log_uniform, until_fair
from exercises.tp1.clouds import gaussians, projected_digits
from exercises.tp1.oracle import Optimum, qp_optimum
from reference.tp1 import svm_proximal

Fairness = Callable[[Array, Array, float | None, Optimum], bool]
Source = Literal["gaussians", "digits"]

FOUR_POINTS = np.array([[-2.0, -1.0, 1.0, 2.0]]), np.array([-1.0, -1.0, 1.0, 1.0])
OFF_CENTRE = np.array([[1.0, 2.0, 3.0, 5.0]]), np.array([-1.0, -1.0, -1.0, 1.0])
NARROW = np.array([[-3.0, 0.95, 1.05, 5.0]]), np.array([-1.0, -1.0, 1.0, 1.0])  # α is 200
PROMISED_ITERATIONS = 5_000  # of Davis-Yin with the step 1/L; the statement gives this figure


def soft(
    source: Source, fair: Fairness, lam: tuple[float, float] = (0.01, 1)
) -> st.SearchStrategy[Case]:
    def attempt(rng: Generator) -> Case | None:
        X, y = _cloud(rng, source, gap=None)
        penalty = log_uniform(rng, *lam)
        best = qp_optimum(X, y, penalty)
        return (X, y, penalty) if norm(best.w) > 0.1 and fair(X, y, penalty, best) else None

    return until_fair(attempt)


def hard(
    source: Source, fair: Fairness, half_margin: tuple[float, float] = (0.05, 1)
) -> st.SearchStrategy[Case]:
    """`half_margin` is a share of the cloud's radius."""

    def attempt(rng: Generator) -> Case | None:
        X, y = _cloud(rng, source, gap=rng.uniform(0.03, 0.6))
        try:
            best = qp_optimum(X, y, None)
        except ValueError:
            return None  # these digits are not separable
        radius = norm(X - X.mean(axis=1, keepdims=True), axis=0).max()
        is_in_range = half_margin[0] <= 1 / (norm(best.w) * radius) <= half_margin[1]
        return (X, y, None) if is_in_range and fair(X, y, None, best) else None

    return until_fair(attempt)


def for_a_library(X: Array, y: Array, lam: float | None, best: Optimum) -> bool:
    """SVC passes with room to spare at its default `tol`, and does not stall at a tight one."""
    C = 1e10 if lam is None else 1 / (len(y) * lam)
    for tol in (1e-3, 1e-7, 1e-10):
        with warnings.catch_warnings(action="ignore"):
            model: Any = SVC(kernel="linear", C=C, tol=tol, max_iter=200_000).fit(X.T, y)
        if model.fit_status_ or best.miss(X, y, model.coef_[0], model.intercept_[0], lam) > 0.3:
            return False
    return True


def for_splitting(X: Array, y: Array, lam: float | None, best: Optimum) -> bool:
    """The statement's method passes within the promised number of iterations."""
    w, b = svm_proximal(X, y, lam, max_iter=PROMISED_ITERATIONS)
    return best.miss(X, y, w, b, lam) <= 0.3


def _cloud(rng: Generator, source: Source, gap: float | None) -> Cloud:
    if source == "digits":
        return projected_digits(rng, int(rng.integers(2, 21)), int(rng.integers(40, 201)))
    p = int(rng.integers(2, 9))
    return gaussians(rng, p, int(rng.integers(2 * p + 4, 15 * p)), gap)
