"""The SVM as a quadratic program, solved by an interior-point method that no student may use."""

from dataclasses import dataclass
from typing import Any

import clarabel
import numpy as np
from numpy.linalg import norm
from scipy import sparse

from exercises.common.drawing import Array
from reference.tp1 import extend, pca

SOFT_TOLERANCE = 0.005  # on the objective
HARD_TOLERANCE = 0.01  # on the margins and on ‖w‖


@dataclass(frozen=True)
class Optimum:
    w: Array
    b: float
    alpha: Array  # the multipliers of the margins
    value: float

    def excess(self, X: Array, y: Array, w: Array, b: float, lam: float) -> float:
        """By how much the soft objective at (w, b) is above the optimum, as a share of it.

        It is written with the optimality conditions, since the objective itself is a task.
        """
        C, slack = 1 / (len(y) * lam), 1 - y * (w @ X + b)
        gaps = np.maximum((C - self.alpha) * slack, -self.alpha * slack)
        return float((np.sum((w - self.w) ** 2) / 2 + gaps.sum()) / self.value)

    def miss(self, X: Array, y: Array, w: Array, b: float, lam: float | None) -> float:
        """The error of (w, b), in units of the tolerance: up to 1 passes."""
        if lam is not None:
            return self.excess(X, y, w, b, lam) / SOFT_TOLERANCE
        errors = 1 - np.min(y * (w @ X + b)), abs(norm(w) / norm(self.w) - 1)
        return float(max(errors) / HARD_TOLERANCE)


def qp_optimum(X: Array, y: Array, lam: float | None, *, bias_weight: float = 0) -> Optimum:
    """`bias_weight` adds that many times b²/2. Raises ValueError if there is no solution."""
    solution = _solve(extend(X).T * y[:, None], lam, np.append(np.ones(len(X)), bias_weight))
    w, b = np.array(solution.x[: len(X)]), solution.x[len(X)]
    return Optimum(w, b, np.array(solution.z[: len(y)]), solution.obj_val)


def accuracy_ranges(
    Z_train: Array, y_train: Array, Z_test: Array, y_test: Array, dims: list[int], lam: float
) -> list[tuple[float, float]]:
    """For each p, the least and the most that a solver within tolerance can score."""
    ranges = []
    for p in dims:
        U, X = pca(Z_train, p)
        best, X_test = qp_optimum(X, y_train, lam), U.T @ Z_test
        right = y_test * (best.w @ X_test + best.b) > 0
        costs = np.array([_cost_through(x, X, y_train, lam) for x in X_test.T])
        undecided = costs <= (1 + SOFT_TOLERANCE) * best.value
        ranges.append((float(np.mean(right & ~undecided)), float(np.mean(right | undecided))))
    return ranges


def _cost_through(point: Array, X: Array, y: Array, lam: float) -> float:
    """The least objective of a hyperplane through `point`: with it as the origin, b is 0."""
    return float(_solve((X.T - point) * y[:, None], lam, np.ones(len(X))).obj_val)


def _solve(A: Array, lam: float | None, weights: Array) -> Any:
    """Minimise ½ Σ weights·v² + Σξ/(nλ), with Av + ξ ≥ 1 and ξ ≥ 0. The hard margin has no ξ."""
    n, size = A.shape
    G, h, q = A, np.ones(n), np.zeros(size)
    if lam is not None:
        G = np.block([[A, np.eye(n)], [np.zeros_like(A), np.eye(n)]])
        h, q = np.append(h, np.zeros(n)), np.append(q, np.full(n, 1 / (n * lam)))
    P = np.diag(np.append(weights, np.zeros(len(q) - size)))
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_threads = False, 1
    cones = [clarabel.NonnegativeConeT(len(h))]
    problem = sparse.csc_matrix(P), q, sparse.csc_matrix(-G), -h, cones
    solution = clarabel.DefaultSolver(*problem, settings).solve()
    if solution.status not in (clarabel.SolverStatus.Solved, clarabel.SolverStatus.AlmostSolved):
        raise ValueError(f"the QP is not solved: {solution.status}")
    return solution
