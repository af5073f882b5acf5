"""Known wrong answers: the course's misprints, and what students really do."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from numpy.linalg import eigh, lstsq, norm, pinv, svd
from sklearn.svm import SVC

from exercises.tp1.clouds import Array
from exercises.tp1.solver_mistakes import *  # noqa: F403
from grader.checks import Failure, mistake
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
)
def printed_indicator(X: Array, y: Array, w: Array, b: float, lam: float | None) -> Any:
    if lam is None:
        return w @ w / 2 + np.mean(right.to_zeta(X, y, w, b) >= 0)
    return right.svm_objective(X, y, w, b, lam)


@mistake("svm_objective", "A margin of exactly 1 meets the constraint: test ≥ 1, not > 1.")
def strict_margin(X: Array, y: Array, w: Array, b: float, lam: float | None) -> Any:
    on_the_margin = lam is None and right.to_zeta(X, y, w, b).min() == 0
    return np.inf if on_the_margin else right.svm_objective(X, y, w, b, lam)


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
    "grad_f2", "This is twice the gradient: question 1.2 of the course prints f₂ without its ½."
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
)
def printed_prox(x: Array, alpha: float) -> Any:
    return x * (x >= 0) + (x - alpha) * (x <= alpha)


@mistake("prox_hinge", "This is the prox of α|x|. The hinge leaves positive entries alone.")
def soft_threshold(x: Array, alpha: float) -> Any:
    return np.sign(x) * np.maximum(abs(x) - alpha, 0)


@mistake("prox_hinge", "An entry between −α and 0 stops at the kink, 0: it does not cross it.")
def no_flat_zone(x: Array, alpha: float) -> Any:
    return np.where(x < 0, x + alpha, x)


@mistake(
    "prox_f1",
    "This uses the prox of the hinge as the course's table prints it, with two signs wrong.",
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


@mistake("select_pair", "The labels are swapped: a is +1 and b is −1.")
def swapped_labels(Z: Array, labels: Array, a: int, b: int, m: int) -> Any:
    Z_ab, y = right.select_pair(Z, labels, a, b, m)
    return Z_ab, -y


@mistake(
    "select_pair", "The columns are in the order of Z. Those of a come first, then those of b."
)
def original_order(Z: Array, labels: Array, a: int, b: int, m: int) -> Any:
    columns = np.sort(np.r_[np.flatnonzero(labels == a)[:m], np.flatnonzero(labels == b)[:m]])
    return Z[:, columns], np.where(labels[columns] == a, 1.0, -1.0)


@mistake("select_pair", "The labels must be +1 and −1, not 1 and 0.")
def zero_and_one(Z: Array, labels: Array, a: int, b: int, m: int) -> Any:
    Z_ab, y = right.select_pair(Z, labels, a, b, m)
    return Z_ab, (y + 1) / 2


def _same_axes(failure: Failure, V: Array) -> bool:
    return bool(np.allclose(abs(failure.output[0]), abs(V), atol=1e-4))


def _centred(Z: Array) -> Any:
    return Z - Z.mean(axis=1, keepdims=True)


@mistake(
    "pca",
    "Your U is that of the centred data, as in scikit-learn's PCA. Here Z is not centred.",
    recognise=lambda f: _same_axes(f, right.pca(_centred(f.args[0]), f.args[1])[0]),
)
def centred(Z: Array, p: int) -> Any:
    return right.pca(_centred(Z), p)


@mistake(
    "pca",
    "The vectors are in increasing order, as `eigh` gives them. The largest comes first.",
    recognise=lambda f: f.args[1] > 1 and _same_axes(f, f.expected[0][:, ::-1]),
)
def increasing(Z: Array, p: int) -> Any:
    U = eigh(Z @ Z.T)[1][:, -p:]
    return U, U.T @ Z


@mistake("pca", "You take rows of U. The singular vectors are its columns.")
def rows_of_u(Z: Array, p: int) -> Any:
    U = svd(Z)[0][:p].T
    return U, U.T @ Z


@mistake("split", "You take the first 2m columns, whatever their class. Take m of each class.")
def first_columns(X: Array, y: Array, m: int) -> Any:
    return X[:, : 2 * m], y[: 2 * m], X[:, 2 * m :], y[2 * m :]


@mistake("split", "You assume that each half of X is one class. Find the classes from y.")
def halves(X: Array, y: Array, m: int) -> Any:
    train = np.isin(np.arange(len(y)), np.r_[:m, len(y) // 2 : len(y) // 2 + m])
    return X[:, train], y[train], X[:, ~train], y[~train]


@mistake("split", "You keep m test samples of each class. All the others go to the test set.")
def short_test_set(X: Array, y: Array, m: int) -> Any:
    test = np.concatenate([np.flatnonzero(y == label)[m : 2 * m] for label in (1, -1)])
    return *right.split(X, y, m)[:2], X[:, test], y[test]


@mistake("accuracy", "This is a percentage. Return a fraction, between 0 and 1.")
def percentage(X: Array, y: Array, w: Array, b: float) -> Any:
    return 100 * right.accuracy(X, y, w, b)


@mistake("accuracy", "The bias is missing from your prediction.")
def accuracy_without_bias(X: Array, y: Array, w: Array, b: float) -> Any:
    return right.accuracy(X, y, w, 0)


@mistake("accuracy", "A sample on the hyperplane is not classified: test > 0, not ≥ 0.")
def ties_count(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.mean(y * (w @ X + b) >= 0)


@mistake("accuracy", "You average the two classes' rates, which only suits balanced classes.")
def mean_of_the_classes(X: Array, y: Array, w: Array, b: float) -> Any:
    return np.mean([right.accuracy(X[:, y == c], y[y == c], w, b) for c in (1, -1)])


def _draws(failure: Failure, line: Any) -> bool:
    w, b = line(*failure.args[2:])
    curves = [curve for panel in failure.output for curve in panel.curves if len(curve) > 1]
    return any(abs(curve @ w + b).max() < 1e-6 for curve in curves)


def _picture(X: Array, w: Array, b: float) -> Any:
    plt.scatter(*X)
    plt.plot(X[0], -(w[0] * X[0] + b) / w[1])


@mistake(
    "plot_separator",
    "Your line is wᵀx = b. Check the sign of b when you solve wᵀx + b = 0 for x[1].",
    recognise=lambda f: _draws(f, lambda w, b: (w, -b)),
)
def bias_negated(X: Array, y: Array, w: Array, b: float) -> Any:
    return _picture(X, w, -b)


@mistake(
    "plot_separator",
    "The two entries of w are swapped in your line.",
    recognise=lambda f: _draws(f, lambda w, b: (w[::-1], b)),
)
def entries_swapped(X: Array, y: Array, w: Array, b: float) -> Any:
    return _picture(X, w[::-1], b)


@mistake(
    "plot_separator",
    "Your line goes through the origin: b is missing.",
    recognise=lambda f: _draws(f, lambda w, b: (w, 0)),
)
def through_the_origin(X: Array, y: Array, w: Array, b: float) -> Any:
    return _picture(X, w, 0)


def _scores(projections: Any, y: Array, y_test: Array, lam: float) -> Any:
    model = SVC(kernel="linear", C=1 / (len(y) * lam))
    return np.array([model.fit(X.T, y).score(X_test.T, y_test) for X, X_test in projections])


@mistake("accuracy_by_dimension", "These are the accuracies on the training set.")
def training_accuracy(
    Z: Array, y: Array, Z_test: Array, y_test: Array, dims: Any, lam: float
) -> Any:
    return right.accuracy_by_dimension(Z, y, Z, y, dims, lam)


@mistake("accuracy_by_dimension", "The test set has its own PCA. Project it with the training U.")
def two_pcas(Z: Array, y: Array, Z_test: Array, y_test: Array, dims: Any, lam: float) -> Any:
    return _scores([(right.pca(Z, p)[1], right.pca(Z_test, p)[1]) for p in dims], y, y_test, lam)


@mistake("accuracy_by_dimension", "Your U has seen the test set. Fit it on Z_train alone.")
def pca_on_everything(
    Z: Array, y: Array, Z_test: Array, y_test: Array, dims: Any, lam: float
) -> Any:
    bases = [right.pca(np.hstack([Z, Z_test]), p)[0] for p in dims]
    return _scores([(U.T @ Z, U.T @ Z_test) for U in bases], y, y_test, lam)


@mistake("accuracy_by_dimension", "Your PCA centres the data. Here it is not centred, as in `pca`.")
def centred_pca(Z: Array, y: Array, Z_test: Array, y_test: Array, dims: Any, lam: float) -> Any:
    bases = [right.pca(_centred(Z), p)[0] for p in dims]
    return _scores([(U.T @ Z, U.T @ Z_test) for U in bases], y, y_test, lam)


@mistake("accuracy_by_dimension", "Your SVM has C = 1/λ. With n samples, C is 1/(nλ).")
def penalty_without_n(
    Z: Array, y: Array, Z_test: Array, y_test: Array, dims: Any, lam: float
) -> Any:
    return right.accuracy_by_dimension(Z, y, Z_test, y_test, dims, lam / len(y))
