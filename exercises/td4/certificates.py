"""Optimality conditions. Each allows the residual that an answer within the tolerance can have."""

import numpy as np
from numpy.linalg import norm

from exercises.common.drawing import Array
from exercises.td4.assertions import GAP, ITERATIVE, SLACK, assert_feasible
from exercises.td4.descents import landscape
from exercises.td4.oracle import Primal
from grader.checks import tr
from reference.td4 import Hyperplane, lssvm_gradient, lssvm_hessian


def assert_kkt(X: Array, y: Array, gamma: float | None, alpha: Array, primal: Primal) -> None:
    """The three residuals sum to the duality gap plus bαᵀy, so they share the gap's allowance."""
    assert_feasible(y, gamma, alpha)
    excess = y * (primal.w @ X + primal.b) - 1
    inside = 0 if gamma is None else (gamma - alpha) @ np.maximum(-excess, 0)
    residuals = {
        tr("Σ αᵢyᵢxᵢ must be the optimal w"): norm(X @ (alpha * y) - primal.w) ** 2 / 2,
        tr("αᵢ must be 0 where the optimal margin is above 1"): alpha @ np.maximum(excess, 0),
        tr("αᵢ must be γ where the optimal margin is below 1"): inside,
    }
    total = sum(residuals.values())
    allowed = GAP * primal.value + abs(primal.b) * SLACK * alpha.max()
    assert total <= allowed, tr(
        "Your α is not optimal: {condition}. In all, it misses the KKT conditions by {total:.4g}, "
        "where {allowed:.4g} is allowed.",
        total=total,
        allowed=allowed,
        condition=max(residuals, key=lambda name: float(residuals[name])),
    )


def assert_lssvm_stationary(
    X: Array, y: Array, gamma: float, got: Hyperplane, best: Hyperplane, rtol: float
) -> None:
    """The gradient is the Hessian times the error, which bounds each of its two parts."""
    radius, H = rtol * max(float(norm(np.append(*best))), 1e-3), lssvm_hessian(X, gamma)
    grad_w, grad_b = lssvm_gradient(X, y, *got, gamma)
    assert abs(grad_b) <= norm(H[-1]) * radius, tr(
        "The errors wᵀxᵢ + b − yᵢ sum to {total:.4g}. At the optimum they sum to 0.",
        total=grad_b / gamma,
    )
    assert norm(grad_w) <= norm(H[:-1], 2) * radius, tr(
        "w + γ Σ (wᵀxᵢ + b − yᵢ) xᵢ has the norm {slope:.4g}. At the optimum it is 0.",
        slope=norm(grad_w),
    )


def assert_logistic_stationary(X: Array, y: Array, gamma: float, w: Array, best: Array) -> None:
    land = landscape("logistic", X, y, gamma)
    slope, allowed = norm(land.gradient(w)), land.L * ITERATIVE * norm(best)
    assert slope <= allowed, tr(
        "The gradient at your w has the norm {slope:.4g}. It is 0 at the minimiser, and at most "
        "{allowed:.2g} within the tolerance.",
        slope=slope,
        allowed=allowed,
    )
