"""Known wrong answers to part 1: the course's misprints, and what students really do."""

from typing import Any

import numpy as np
from numpy.linalg import lstsq, norm, pinv

from exercises.common.drawing import Array
from exercises.tp1.digit_mistakes import *  # noqa: F403
from exercises.tp1.solver_mistakes import *  # noqa: F403
from grader.checks import mistake
from reference import tp1 as right


@mistake("extend", "The ones are in the first row. They go last, since w̃ = (w, b).")
def ones_first(X: Array) -> Any:
    return np.vstack([np.ones(X.shape[1]), X])


@mistake("extend", "You add a column. X is (p, n), with samples as columns: add a row.")
def ones_as_a_column(X: Array) -> Any:
    return np.c_[X, np.ones(len(X))]


@mistake("svm_objective", "The hinge terms are weighted by 1/(nλ): the 1/n is missing.")
def sum_not_mean(X: Array, y: Array, w: Array, b: float, lam: float | None) -> Any:
    return right.svm_objective(X, y, w, b, lam and lam / len(y))


@mistake("svm_objective", "The hinge terms are divided by λ, not multiplied by it.")
def times_lambda(X: Array, y: Array, w: Array, b: float, lam: float | None) -> Any:
    return right.svm_objective(X, y, w, b, lam and 1 / lam)


@mistake("svm_objective", "The first term is ½‖w‖²: the ½ is missing.")
def no_half(X: Array, y: Array, w: Array, b: float, lam: float | None) -> Any:
    return right.svm_objective(X, y, w, b, lam) + w @ w / 2


@mistake(
    "svm_objective", "The bias is in your norm. Only w is regularised, which P_w is there for."
)
def bias_in_the_norm(X: Array, y: Array, w: Array, b: float, lam: float | None) -> Any:
    return right.svm_objective(X, y, w, b, lam) + b**2 / 2


@mistake(
    "svm_objective",
    "This is the hard h as §8.1 prints it, worth 0 or 1. A constraint costs 0 or +∞.",
    erratum="E8.1",
)
def printed_indicator(X: Array, y: Array, w: Array, b: float, lam: float | None) -> Any:
    if lam is None:
        return w @ w / 2 + np.mean(right.to_zeta(X, y, w, b) >= 0)
    return right.svm_objective(X, y, w, b, lam)


@mistake("svm_objective", "A margin of exactly 1 meets the constraint: test ≥ 1, not > 1.")
def strict_margin(X: Array, y: Array, w: Array, b: float, lam: float | None) -> Any:
    on_the_margin = lam is None and right.to_zeta(X, y, w, b).min() == 0
    return np.inf if on_the_margin else right.svm_objective(X, y, w, b, lam)


@mistake(
    "svm_objective",
    "The hard constraint is on yᵢ(wᵀxᵢ + b), not on |wᵀxᵢ + b|: a sample on the wrong side breaks "
    "it.",
)
def labels_ignored(X: Array, y: Array, w: Array, b: float, lam: float | None) -> Any:
    return right.svm_objective(X, y if lam else np.sign(w @ X + b), w, b, lam)


@mistake("to_zeta", "These are the margins themselves: subtract 1.")
def margins(X: Array, y: Array, w: Array, b: float) -> Any:
    return y * (w @ X + b)


@mistake("to_zeta", "The sign is reversed: ζ is the margin less 1, not 1 less the margin.")
def slacks(X: Array, y: Array, w: Array, b: float) -> Any:
    return 1 - y * (w @ X + b)


@mistake("to_zeta", "The label multiplies the bias too: yᵢ(wᵀxᵢ + b).")
def bias_outside(X: Array, y: Array, w: Array, b: float) -> Any:
    return y * (w @ X) + b - 1


@mistake("from_zeta", "The formula applies to ζ + 1: the 1 is missing.")
def no_shift(X: Array, y: Array, zeta: Array) -> Any:
    return right.from_zeta(X, y, zeta - 1)


@mistake("from_zeta", "D_y is missing: multiply ζ + 1 by the labels.")
def no_labels(X: Array, y: Array, zeta: Array) -> Any:
    return right.from_zeta(X, y**2, zeta)


@mistake("from_zeta", "The bias is the last entry of w̃, not the first.")
def bias_first(X: Array, y: Array, zeta: Array) -> Any:
    w_extended = np.append(*right.from_zeta(X, y, zeta))
    return w_extended[1:], w_extended[0]


@mistake(
    "grad_f2",
    "This is twice the gradient: question 1.2 of the course prints f₂ without its ½.",
    erratum="E8.7",
)
def printed_f2(X: Array, y: Array, zeta: Array) -> Any:
    return 2 * right.grad_f2(X, y, zeta)


@mistake("grad_f2", "P_w is missing: f₂ is ½‖w‖², without the bias.")
def bias_in_f2(X: Array, y: Array, zeta: Array) -> Any:
    B = pinv(right.extend(X).T * y[:, None])
    return B.T @ B @ (zeta + 1)


@mistake("grad_f2", "f₂ is a quadratic form in ζ + 1: the 1 is missing.")
def gradient_without_shift(X: Array, y: Array, zeta: Array) -> Any:
    return right.grad_f2(X, y, zeta - 1)


@mistake("grad_f2", "The D_y on the left is missing: the chain rule brings it back.")
def one_label_matrix(X: Array, y: Array, zeta: Array) -> Any:
    return y * right.grad_f2(X, y, zeta)


@mistake(
    "prox_hinge",
    "This is the prox as the course's table prints it, with two signs wrong. Derive it again: "
    "a very negative entry must move up, towards 0.",
    erratum="E8.5",
)
def printed_prox(x: Array, alpha: float) -> Any:
    return x * (x >= 0) + (x - alpha) * (x <= alpha)


@mistake("prox_hinge", "This is the prox of α|x|. The hinge leaves positive entries alone.")
def soft_threshold(x: Array, alpha: float) -> Any:
    return np.sign(x) * np.maximum(abs(x) - alpha, 0)


@mistake(
    "prox_hinge",
    "This is the table's row for the ℓ₁ norm, which is another function and is misprinted too.",
    erratum="E8.4",
)
def printed_soft_threshold(x: Array, alpha: float) -> Any:
    return np.sign(x) * np.maximum(x - alpha, 0)


@mistake("prox_hinge", "An entry between −α and 0 stops at the kink, 0: it does not cross it.")
def no_flat_zone(x: Array, alpha: float) -> Any:
    return np.where(x < 0, x + alpha, x)


@mistake(
    "prox_f1",
    "This uses the prox of the hinge as the course's table prints it, with two signs wrong.",
    erratum="E8.5",
)
def printed_prox_f1(zeta: Array, step: float, lam: float | None) -> Any:
    return np.maximum(zeta, 0) if lam is None else printed_prox(zeta, step / (len(zeta) * lam))


@mistake("prox_f1", "The threshold is step/(nλ): the n is missing.")
def threshold_without_n(zeta: Array, step: float, lam: float | None) -> Any:
    return right.prox_f1(zeta, step * len(zeta), lam)


@mistake("prox_f1", "This is the prox of f₁. That of step·f₁ has the step in its threshold.")
def threshold_without_step(zeta: Array, step: float, lam: float | None) -> Any:
    return right.prox_f1(zeta, 1, lam)


@mistake("project_zeta", "The set is affine, not linear: project ζ + 1, then subtract 1.")
def linear_projection(X: Array, y: Array, zeta: Array) -> Any:
    return right.project_zeta(X, y, zeta - 1) + 1


@mistake("project_zeta", "This projects on the hyperplanes with b = 0. Use X̃, not X.")
def projection_without_bias(X: Array, y: Array, zeta: Array) -> Any:
    A = X.T * y[:, None]
    return A @ lstsq(A, zeta + 1)[0] - 1


@mistake("prox_affine", "The factor (AAᵀ)⁻¹ is missing; the rows of A are not orthonormal.")
def no_inverse(x: Array, A: Array, c: Array) -> Any:
    return x + A.T @ (c - A @ x)


@mistake("prox_affine", "The correction has the wrong sign: it moves x away from the set.")
def moves_away(x: Array, A: Array, c: Array) -> Any:
    return 2 * x - right.prox_affine(x, A, c)


@mistake("prox_affine", "This is the point of the set nearest to 0, not to x.")
def least_norm_point(x: Array, A: Array, c: Array) -> Any:
    return lstsq(A, c)[0]


def _iterate(grad: Any, prox: Any, x: Array, step: float, stops: Any, max_iter: int) -> Any:
    """The last two iterates."""
    for _ in range(max_iter):
        previous, x = x, prox(x - step * grad(x), step)
        if stops(x - previous, previous):
            break
    return previous, x


@mistake("forward_backward", "When it stops, you return the iterate before the last update.")
def previous_iterate(
    grad: Any, prox: Any, x0: Array, step: float, tol: float, max_iter: int
) -> Any:
    previous, x = _iterate(grad, prox, x0, step, lambda move, _: norm(move) <= tol, max_iter)
    return previous if norm(x - previous) <= tol else x


@mistake("forward_backward", "You make one update too few: max_iter counts updates.")
def one_short(grad: Any, prox: Any, x0: Array, step: float, tol: float, max_iter: int) -> Any:
    return right.forward_backward(grad, prox, x0, step, tol, max_iter - 1)


@mistake("forward_backward", "You make one update too many: max_iter counts updates.")
def one_over(grad: Any, prox: Any, x0: Array, step: float, tol: float, max_iter: int) -> Any:
    return right.forward_backward(grad, prox, x0, step, tol, max_iter + 1)


@mistake("forward_backward", "An update that moves x by exactly tol stops it too: use ≤, not <.")
def strict_stop(grad: Any, prox: Any, x0: Array, step: float, tol: float, max_iter: int) -> Any:
    return _iterate(grad, prox, x0, step, lambda move, _: norm(move) < tol, max_iter)[1]


@mistake("forward_backward", "You compare the square of the move with tol: take its root.")
def squared_move(grad: Any, prox: Any, x0: Array, step: float, tol: float, max_iter: int) -> Any:
    return right.forward_backward(grad, prox, x0, step, tol**0.5, max_iter)


@mistake("forward_backward", "You measure the move by its largest entry: use the Euclidean norm.")
def largest_entry(grad: Any, prox: Any, x0: Array, step: float, tol: float, max_iter: int) -> Any:
    return _iterate(grad, prox, x0, step, lambda move, _: abs(move).max() <= tol, max_iter)[1]
