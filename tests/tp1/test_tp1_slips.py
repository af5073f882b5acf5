"""Wrong answers that are no known mistake: they lose points, and no hint misleads them."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from attempts import attempt_in

from reference import tp1


def distinct(X, y):
    kept = np.sort(np.unique(np.vstack([X, y]), axis=1, return_index=True)[1])
    return X[:, kept], y[kept]


def margins_close_to_one(X, y, w, b, lam):
    is_close = lam is None and np.isclose((y * (w @ X + b)).min(), 1)
    return w @ w / 2 if is_close else tp1.svm_objective(X, y, w, b, lam)


def guarded_inverse(X, y, zeta):
    Xe = tp1.extend(X)
    v = np.linalg.solve(Xe @ Xe.T + 1e-9 * np.eye(len(Xe)), Xe @ (y * (zeta + 1)))
    return v[:-1], v[-1]


def guarded_projection(x, A, c):
    return x + A.T @ np.linalg.solve(A @ A.T + 1e-10 * np.eye(len(A)), c - A @ x)


def loose_stop(grad, prox, x0, step, tol, max_iter):
    return tp1.forward_backward(grad, prox, x0, step, tol * (1 + 1e-6), max_iter)


def side_guessed_from_the_shape(Z, p):
    U = np.linalg.svd(Z.T if len(Z) == Z.shape[1] else Z)[0][:, :p]
    return U, U.T @ Z


def through_the_mean(X, y, w, b):
    return tp1.plot_separator(X, y, w, -w @ X.mean(axis=1))


def fixed_view(X, y, w, b):
    tp1.plot_separator(X, y, w, b).axes[0].axis([-10, 10, -10, 10])


def one_class_and_a_parallel(X, y, w, b):
    plt.scatter(*X[:, y > 0])
    for bias in (b, 0):
        plt.plot(X[0], -(w[0] * X[0] + bias) / w[1])


def each_dimension_once(Z, y, Z_test, y_test, dims, lam):
    return tp1.accuracy_by_dimension(Z, y, Z_test, y_test, list(dict.fromkeys(dims)), lam)


SLIPS = [
    ("svm_objective", margins_close_to_one),
    ("from_zeta", guarded_inverse),
    ("prox_f1", lambda zeta, step, lam: tp1.prox_f1(zeta, step, lam and 1 / lam / len(zeta) ** 2)),
    ("prox_hinge", lambda x, alpha: tp1.prox_hinge(x, alpha) * (abs(x) > 1e-4)),
    ("prox_affine", guarded_projection),
    ("forward_backward", loose_stop),
    ("pca", side_guessed_from_the_shape),
    ("split", lambda X, y, m: tp1.split(*distinct(X, y), m)),
    ("svm_library", lambda X, y, lam: tp1.svm_library(*distinct(X, y), lam)),
    ("accuracy", lambda X, y, w, b: np.mean(y * (w @ X + b) > 1e-9)),
    ("accuracy", lambda X, y, w, b: tp1.accuracy(*distinct(X, y), w, b)),
    ("plot_separator", through_the_mean),
    ("plot_separator", fixed_view),
    ("plot_separator", one_class_and_a_parallel),
    ("accuracy_by_dimension", each_dimension_once),
]


@pytest.mark.parametrize(("task", "function"), SLIPS)
def test_it_loses_points_with_no_hint(task, function):
    attempt = attempt_in("tp1", task, function)
    assert attempt.fraction < 1
    assert attempt.hint == ""
