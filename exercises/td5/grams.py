"""Kernel matrices, matrices that are none, and the problems that the three machines solve."""

import warnings

import numpy as np
from numpy.linalg import eigh, norm
from numpy.random import Generator
from scipy.linalg import block_diag
from sklearn.svm import SVC

from exercises.common.drawing import Array, Case, gaussians, log_uniform, two_digits
from exercises.td5.assertions import DUAL_GAP, PRIMAL_GAP, svm_values
from reference.td5 import gaussian_kernel, kernel_svm, laplacian_kernel

LARGEST = 1000  # of ‖K‖₂ and of γ‖K‖₂; the statement gives this figure

DEFINITE = np.array([[2.0, -1.0], [-1.0, 2.0]])
INDEFINITE = np.array([[1.0, 2.0], [2.0, 1.0]])
RANK_ONE = np.outer([1.0, -2.0, 3.0], [1.0, -2.0, 3.0])

# The kernel 1 + xz, which is singular on five points, and the Laplacian kernel, which is not.
LINE, LABELS = np.array([[0.0, 1, 3, 2, 5]]), np.array([-1.0, -1, -1, 1, 1])
AFFINE, SMOOTH = 1 + LINE.T @ LINE, laplacian_kernel(LINE, LINE, 3).round(2)
# One point is given twice, with both labels.
TWICE = np.array([[2.0, 2, 1, 0], [2, 2, 1, 0], [1, 1, 3, 1], [0, 0, 1, 1]]), LABELS[[0, 3, 3, 0]]
# A few updates solve the first logistic problem. The second has the greatest L of the statement,
# from a point that is given with both labels, and its other scores take 1,100 updates.
EASY = np.array([[1.0, 0.2, 0], [0.2, 1.1, 0], [0, 0, 0.9]]), np.array([1.0, -1.0, -1.0]), 0.7
SLOWEST = block_diag(np.full((2, 2), 499.0), 0.2, 0.1), np.array([1.0, -1.0, 1.0, -1.0]), 1.0


def gram(rng: Generator, n: int, kind: str) -> tuple[Array, Array]:
    """With its labels. A "definite" one is well conditioned, and a "singular" one has rank ≤ 6."""
    X, y = gaussians(rng, 2 if kind == "singular" else 4, n)
    if kind == "singular":
        K = (X.T @ X / 4 + rng.integers(2)) ** rng.integers(1, 3)
    elif kind == "definite":
        K = (
            laplacian_kernel(X, X, 6) * rng.choice([1, 3]) + np.diag(rng.uniform(0.1, 1, n))
        ).round(3)
    else:
        K = gaussian_kernel(X, X, log_uniform(rng, 1, 4))
    return (K + K.T) / 2, y


def matrices(rng: Generator, n: int, kind: str, size: float | None = None) -> Case | None:
    K, _ = gram(rng, n, kind)
    if size:
        return (K * (size / norm(K, 2)),)
    return (K,) if 1 <= norm(K, 2) <= LARGEST else None


def pairs(
    rng: Generator, n: int, kind: str, negative: tuple[float, ...], size: float | None = None
) -> Case | None:
    """A kernel matrix, and the same with its smallest eigenvalues replaced by `negative`."""
    if (case := matrices(rng, n, kind, size)) is None:
        return None
    values, vectors = eigh(case[0])
    values[: len(negative)] = negative
    bad = vectors * values @ vectors.T
    return case[0], (bad + bad.T) / 2


def lopsided(rng: Generator, n: int) -> Case:
    """Each triangle of the second matrix, mirrored, is a kernel matrix. So is their mean."""
    good, _ = gram(rng, n, "definite")
    bad = good.copy()
    bad[tuple(rng.choice(n, 2, replace=False))] += 0.02
    return good, bad


def problems(rng: Generator, n: int, kind: str, gamma: float | None = None) -> Case | None:
    (K, y), chosen = gram(rng, n, kind), gamma or log_uniform(rng, 0.05, 20)
    if gamma and gamma * norm(K, 2) > LARGEST:
        K = K * two_digits(0.9 * LARGEST / (gamma * norm(K, 2)))
    return (K, y, chosen) if 1 <= norm(K, 2) <= LARGEST / max(chosen, 1) else None


def svm_problems(rng: Generator, n: int, kind: str, gamma: float | None = None) -> Case | None:
    case = problems(rng, n, kind, gamma)
    return case if case and suits_a_library(*case) else None


def svm_optimum(K: Array, y: Array, gamma: float) -> float:
    """Certified by the duality gap, so that it does not rest on the solver."""
    dual, primal = svm_values(K, y, gamma, *kernel_svm(K, y, gamma))
    if primal - dual > 0.1 * DUAL_GAP * dual:
        raise ValueError(f"the SVM is not solved: its value is between {dual} and {primal}")
    return float(dual)


def suits_a_library(K: Array, y: Array, gamma: float) -> bool:
    """SVC passes with room to spare at its default `tol`, and does not stall at a tight one.
    One multiplier, at least, is clearly free, so that it gives b.
    """
    for tol in (1e-3, 1e-10):
        with warnings.catch_warnings(action="ignore"):
            model = SVC(kernel="precomputed", C=gamma, tol=tol, max_iter=50_000).fit(K, y)
        beta = np.zeros(len(y))
        beta[model.support_] = model.dual_coef_[0]
        dual, primal = svm_values(K, y, gamma, beta, model.intercept_[0])
        is_free = abs(abs(beta) / gamma - 0.5) < 0.49
        if model.fit_status_ or primal - dual > 0.2 * PRIMAL_GAP * dual or not is_free.any():
            return False
    return True
