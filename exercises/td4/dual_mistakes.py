"""Known wrong answers on the SVM's dual. A solver's output varies, so it has a predicate."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.linalg import norm
from scipy.optimize import minimize

from exercises.common.drawing import Array
from exercises.td4.assertions import GAP, SLACK
from exercises.td4.near_misses import Recogniser
from exercises.td4.oracle import svm_primal
from grader.checks import Failure, mistake
from reference import td4 as right

Bound = Callable[[float, int], float]

BOUNDS: dict[str, Bound] = {
    "γ/n": lambda gamma, n: gamma / n,
    "1/γ": lambda gamma, n: 1 / gamma,
    "1": lambda gamma, n: 1,
}


def _is_optimal(X: Array, y: Array, gamma: float | None, alpha: Array) -> bool:
    slack, value = SLACK * alpha.max(), alpha.sum() - norm(X @ (alpha * y)) ** 2 / 2
    is_feasible = max(-alpha.min(), abs(alpha @ y), alpha.max() - (gamma or np.inf)) <= slack
    return is_feasible and bool(abs(value / svm_primal(X, y, gamma).value - 1) <= GAP)


def _has_the_bound(name: str) -> Recogniser:
    """Whether α is optimal under this bound, reaches it, and is under no other."""

    def recognise(failure: Failure) -> bool:
        (X, y, gamma), alpha = failure.args, failure.output
        bounds = {key: bound(gamma, len(y)) for key, bound in BOUNDS.items()}
        bounds |= {"γ/2": gamma / 2, "2γ": 2 * gamma}  # other slips, which have no hint
        reached = [key for key in bounds if abs(alpha.max() / bounds[key] - 1) < 1e-3]
        return reached == [name] and _is_optimal(X, y, bounds[name], alpha)

    return recognise


def _is_signed(failure: Failure) -> bool:
    X, y, gamma = failure.args
    return len(X) > 1 and _is_optimal(X, y, gamma, failure.output * y)


def _ignores_the_equality(failure: Failure) -> bool:
    """α is then a fixed point of the gradient step, projected on the box alone."""
    (X, y, gamma), alpha = failure.args, failure.output
    slope = 1 - y * ((X @ (alpha * y)) @ X)
    is_fixed = norm(np.clip(alpha + slope, 0, gamma) - alpha) < 0.02 * norm(alpha)
    return len(X) > 1 and bool(is_fixed and abs(alpha @ y) > SLACK * alpha.max())


def _caps_the_hard_margin(failure: Failure) -> bool:
    (X, y, gamma), alpha = failure.args, failure.output
    return gamma is None and alpha.max() > 0 and _is_optimal(X, y, alpha.max(), alpha)


@mistake(
    "svm_dual",
    "These are the products αᵢyᵢ, as in scikit-learn's `dual_coef_`. α itself is never negative.",
    recognise=_is_signed,
)
def signed_multipliers(X: Array, y: Array, gamma: float | None) -> Any:
    return y * right.svm_dual(X, y, gamma)


@mistake(
    "svm_dual",
    "This α solves the dual without its constraint αᵀy = 0, which comes from the bias. Clipping "
    "to [0, γ] does not enforce it.",
    recognise=_ignores_the_equality,
    tunings=[{"tol": 1e-9}, {"tol": 1e-13}],
)
def no_equality(X: Array, y: Array, gamma: float | None, tol: float) -> Any:
    Q, n = (X * y).T @ (X * y), len(y)
    box = [(0, gamma or 1e4)] * n
    return minimize(
        lambda a: (a @ Q @ a / 2 - a.sum(), Q @ a - 1), np.zeros(n), jac=True, bounds=box, tol=tol
    ).x


@mistake(
    "svm_dual",
    "This α is optimal under the bound γ/n. The hinge terms are summed, so the bound is γ.",
    recognise=_has_the_bound("γ/n"),
)
def bound_over_n(X: Array, y: Array, gamma: float | None) -> Any:
    return right.svm_dual(X, y, gamma and gamma / len(y))


@mistake(
    "svm_dual",
    "This α is optimal under the bound 1/γ. Here γ weights the hinge terms, and is the bound.",
    recognise=_has_the_bound("1/γ"),
)
def inverse_bound(X: Array, y: Array, gamma: float | None) -> Any:
    return right.svm_dual(X, y, gamma and 1 / gamma)


@mistake(
    "svm_dual",
    "This α is optimal under the bound 1, which is a library's default C. The bound is γ.",
    recognise=_has_the_bound("1"),
)
def default_bound(X: Array, y: Array, gamma: float | None) -> Any:
    return right.svm_dual(X, y, gamma and 1)


@mistake(
    "svm_dual",
    "With gamma=None (`[]` in Matlab), your α stops at an upper bound. There must be none, or one "
    "so large that no entry reaches it.",
    recognise=_caps_the_hard_margin,
    tunings=[{"cap": 1}, {"cap": 100}],
)
def capped_hard_margin(X: Array, y: Array, gamma: float | None, cap: float) -> Any:
    return right.svm_dual(X, y, gamma or cap)


def _biases(X: Array, y: Array, alpha: Array) -> tuple[Array, Array]:
    """w, and the b that would give each sample a margin of 1."""
    w = X @ (alpha * y)
    return w, y - w @ X


@mistake(
    "svm_from_dual",
    "You average b over every αᵢ > 0. Where αᵢ = γ, the margin is only at most 1: keep 0 < αᵢ < γ.",
    erratum="E4.6",
)
def every_support_vector(X: Array, y: Array, alpha: Array, gamma: float | None) -> Any:
    w, biases = _biases(X, y, alpha)
    return w, biases[alpha > 0].mean()


@mistake(
    "svm_from_dual",
    "You take b from the largest αᵢ. If that is γ, its margin need not be 1: keep 0 < αᵢ < γ.",
)
def largest_multiplier(X: Array, y: Array, alpha: Array, gamma: float | None) -> Any:
    w, biases = _biases(X, y, alpha)
    return w, biases[alpha.argmax()]


@mistake(
    "svm_from_dual",
    "You take b from the first αᵢ > 0. If that is γ, its margin need not be 1: keep 0 < αᵢ < γ.",
)
def first_support_vector(X: Array, y: Array, alpha: Array, gamma: float | None) -> Any:
    w, biases = _biases(X, y, alpha)
    return w, biases[alpha > 0][0]


@mistake(
    "svm_from_dual",
    "You put the hyperplane midway between the classes' nearest samples, which holds for the hard "
    "margin only. Use the samples with 0 < αᵢ < γ.",
)
def midway(X: Array, y: Array, alpha: Array, gamma: float | None) -> Any:
    w = X @ (alpha * y)
    return w, -((w @ X)[y > 0].min() + (w @ X)[y < 0].max()) / 2


def _lies_on_the_support_vectors(failure: Failure) -> bool:
    """The hyperplane goes through one of the free ones, or through their mean."""
    (X, _, alpha, gamma), (w, b) = failure.args, failure.output
    heights = (w @ X + b)[(alpha > 0) & (alpha != gamma)]
    is_through = abs(np.append(heights, heights.mean())).min() < 1e-6
    return len(X) > 1 and np.allclose(w, failure.expected[0]) and bool(is_through)


@mistake(
    "svm_from_dual",
    "You solve wᵀxᵢ + b = 0 on the support vectors, as §1.3.2.1 misprints it. Their margin is 1.",
    tunings=[{"pick": np.mean}, {"pick": lambda values: values[0]}],
    recognise=_lies_on_the_support_vectors,
    erratum="E4.16",
)
def printed_bias(X: Array, y: Array, alpha: Array, gamma: float | None, pick: Any) -> Any:
    w = X @ (alpha * y)
    return w, -pick((w @ X)[(alpha > 0) & (alpha != gamma)])


@mistake("svm_from_dual", "Your w is right, and b has the wrong sign: the margin is yᵢ(wᵀxᵢ + b).")
def opposite_bias(X: Array, y: Array, alpha: Array, gamma: float | None) -> Any:
    w, b = right.svm_from_dual(X, y, alpha, gamma)
    return w, -b
