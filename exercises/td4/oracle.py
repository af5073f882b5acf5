"""Optima found by routes that the reference does not take."""

from collections.abc import Callable
from dataclasses import dataclass

import clarabel
import numpy as np
from numpy.linalg import lstsq, matrix_rank, norm, solve
from scipy import sparse
from scipy.special import expit

from exercises.common.drawing import Array


@dataclass(frozen=True)
class Primal:
    """The optimal hyperplane of an SVM. Its objective bounds the dual's from above."""

    w: Array
    b: float
    value: float


def svm_primal(X: Array, y: Array, gamma: float | None) -> Primal:
    return _quadratic_program(X, y, gamma)[0]


def exact_multipliers(X: Array, y: Array, gamma: float | None) -> Array | None:
    """The optimal α, with exact bounds. None unless each entry is clearly free or at a bound."""
    (best, rough), bound = _quadratic_program(X, y, gamma), gamma or np.inf
    margins = y * (best.w @ X + best.b)
    free = abs(margins - 1) < 1e-3
    is_inside = (rough > max(1e-3, 0.01 * rough.max())) & (rough < min(bound - 1e-3, 0.99 * bound))
    if not 0 < free.sum() <= len(X) + 1 or not is_inside[free].all():
        return None
    # The free samples have a margin of 1, and αᵀy = 0: a linear system in their α and b.
    alpha, A = np.where(~free & (margins < 1), bound, 0), X * y
    system = np.block([[A[:, free].T @ A[:, free], y[free, None]], [y[free], 0]])
    if matrix_rank(system) < len(system):
        return None
    alpha[free] = solve(system, np.append(1 - (A @ alpha) @ A[:, free], -alpha @ y))[:-1]
    return alpha if np.allclose(alpha, rough, atol=1e-4 * rough.max()) else None


def logistic_optimum(X: Array, y: Array, gamma: float, free_bias: bool = False) -> Array:
    """Newton's method, with its step halved until the gradient shrinks."""
    A = (np.vstack([X, np.ones(len(y))]) if free_bias else X) * y
    penalty = np.diag(np.arange(len(A)) < len(X))

    def gradient(v: Array) -> Array:
        return np.asarray(penalty @ v - gamma * A @ expit(-v @ A))

    v = np.zeros(len(A))
    for _ in range(200):
        slope, wrong = gradient(v), expit(-v @ A)
        step = solve(penalty + gamma * (A * wrong * (1 - wrong)) @ A.T, slope)
        if norm(step) <= 1e-10 * max(float(norm(v)), 1):
            return np.asarray(v - step)[: len(X)]
        while norm(gradient(v - step)) > norm(slope):
            step /= 2
        v = v - step
    raise ValueError("Newton's method has not converged")


def complex_step(function: Callable[[Array], Array], point: Array) -> Array:
    """The gradient, by a finite difference that subtracts nothing and so loses no digit."""
    return np.array([function(point + 1e-30j * e).imag * 1e30 for e in np.eye(len(point))])


def least_energy(K: Array, y_known: Array, scales: Array) -> Array:
    """Minimise Σ Kᵢⱼ (ŷᵢ/sᵢ − ŷⱼ/sⱼ)² as a sum of squares, with a row for each edge."""
    (i, j), m = np.triu_indices(len(K), 1), len(y_known)
    nodes = np.diag(1 / scales)
    edges = np.sqrt(K[i, j])[:, None] * (nodes[i] - nodes[j])
    return np.asarray(lstsq(edges[:, m:], -edges[:, :m] @ y_known, rcond=None)[0])


def _quadratic_program(X: Array, y: Array, gamma: float | None) -> tuple[Primal, Array]:
    """Minimise ½‖w‖² + γΣξ, with margins + ξ ≥ 1 and ξ ≥ 0. The hard margin has no ξ."""
    (p, n), A = X.shape, np.column_stack([X.T, np.ones(len(y))]) * y[:, None]
    G, h, q = A, np.ones(n), np.zeros(p + 1)
    if gamma is not None:
        G = np.block([[A, np.eye(n)], [np.zeros_like(A), np.eye(n)]])
        h, q = np.append(h, np.zeros(n)), np.append(q, np.full(n, gamma))
    P = np.diag(np.arange(len(q)) < p).astype(float)
    settings = clarabel.DefaultSettings()
    settings.verbose, settings.max_threads = False, 1
    cones = [clarabel.NonnegativeConeT(len(h))]
    problem = sparse.csc_matrix(P), q, sparse.csc_matrix(-G), -h, cones
    solution = clarabel.DefaultSolver(*problem, settings).solve()
    if solution.status not in (clarabel.SolverStatus.Solved, clarabel.SolverStatus.AlmostSolved):
        raise ValueError(f"the QP is not solved: {solution.status}")
    best = Primal(np.array(solution.x[:p]), solution.x[p], solution.obj_val)
    return best, np.array(solution.z[:n])
