"""The reference, against libraries, general-purpose minimisers and values found by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime, minimize
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.svm import SVC

from exercises.common.drawing import gaussians
from grader.checks import relative_error
from reference import td4 as right

SHAPES = [(3, 20), (8, 8), (15, 6)]


def cloud(p, n):
    return gaussians(np.random.default_rng([p, n]), p, n)


def test_losses_by_hand():
    t, e = np.array([-1.0, 0.0, 1.0]), np.e
    assert_allclose(right.margin_loss(t, "logistic"), np.log([1 + e, 2, 1 + 1 / e]))
    assert_allclose(right.margin_loss(t, "square"), [2, 0.5, 0])
    assert_allclose(right.margin_loss(t, "hinge"), [2, 1, 0])
    assert_allclose(right.margin_loss(t, "exponential"), [e, 1, 1 / e])
    assert_allclose(right.margin_loss(t, "hard"), [np.inf, np.inf, 0])


def test_two_points_share_the_margin():
    X, y = np.array([[0.0, 2.0]]), np.array([-1.0, 1.0])
    assert_allclose(right.svm_dual(X, y, None), [0.5, 0.5])
    assert_allclose(right.svm_dual(X, y, 0.1), [0.1, 0.1])


def test_the_hyperplane_of_each_given_alpha_is_the_library_s(calls):
    for X, y, alpha, gamma in calls("svm_from_dual"):
        model = SVC(kernel="linear", C=gamma or 1e6, tol=1e-6).fit(X.T, y)
        got = np.append(*right.svm_from_dual(X, y, alpha, gamma))
        assert_allclose(got, np.append(model.coef_, model.intercept_), atol=1e-3)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("solver", [right.lssvm_fit, right.lssvm_descent])
def test_the_lssvm_is_ridge_regression(solver, shape):
    X, y = cloud(*shape)
    model = Ridge(alpha=1 / 3).fit(X.T, y)
    assert_allclose(np.append(*solver(X, y, 3)), [*model.coef_, model.intercept_], atol=1e-8)


def test_the_errors_are_those_of_ridge_regression():
    X, y = cloud(4, 30)
    train, test = (X[:, :12], y[:12]), (X[:, 12:], y[12:])
    model = Ridge(alpha=2).fit(train[0].T, train[1])
    expected = [mean_squared_error(t, model.predict(A.T)) for A, t in (train, test)]
    assert_allclose(right.lssvm_errors(*train, *test, 0.5), expected)


@pytest.mark.parametrize("shape", SHAPES)
def test_logistic_regression_is_the_library_s(shape):
    X, y = cloud(*shape)
    model = LogisticRegression(C=3, fit_intercept=False, tol=1e-12, solver="newton-cholesky")
    w = model.fit(X.T, y).coef_[0]
    assert_allclose(right.logistic_descent(X, y, 3), w, atol=1e-7)
    loss = log_loss(y, model.predict_proba(X.T), normalize=False)
    assert right.logistic_objective(X, y, w, 3) == pytest.approx(w @ w / 2 + 3 * loss)


def test_the_logistic_gradient_is_not_the_printed_one():
    X, y, w = np.array([[1.0, -2.0]]), np.array([1.0, -1.0]), np.ones(1)
    slope = approx_fprime(w, lambda v: right.logistic_objective(X, y, v, 1))
    assert_allclose(right.logistic_gradient(X, y, w, 1), slope, rtol=1e-6)
    assert slope == pytest.approx(0.4927, abs=1e-4)  # §4.4 gives −1.4927


def test_huge_margins_cost_their_size_or_nothing():
    X, y, w = np.array([[1e4, 1e4]]), np.array([1.0, -1.0]), np.ones(1)
    with np.errstate(over="raise", invalid="raise"):
        assert right.logistic_objective(X, y, w, 2) == 0.5 + 2e4
        assert right.logistic_gradient(X, y, w, 2) == 1 + 2e4


@pytest.mark.parametrize("task", ["harmonic_labels", "normalised_labels", "propagate_labels"])
def test_the_scores_minimise_the_sum_as_it_is_written(task):
    A = np.random.default_rng(0).uniform(0.1, 1, (7, 7)) ** 3
    K, y_known = A + A.T, np.array([1.0, -1.0, 1.0])
    scales = 1 if task == "harmonic_labels" else K.sum(axis=1)

    def cost(scores):
        u = np.append(y_known, scores) / scales
        return np.sum(K * (u[:, None] - u) ** 2)

    best = minimize(cost, np.zeros(4), tol=1e-9).x
    assert_allclose(getattr(right, task)(K, y_known), best, atol=1e-5)


def test_clustering_finds_planted_groups_of_unequal_size():
    groups = np.array([1, -1, -1, 1, -1, -1, -1])
    K = np.where(np.outer(groups, groups) > 0, 1, 0.05)
    assert abs(right.spectral_clustering(K) @ groups) == len(groups)


def test_prerequisites_take_lists_and_columns():
    """They stand in for a student's own, which may well have taken these."""
    X, y, w = np.array([[1.0, 2.0, 4.0]]), np.array([-1.0, -1.0, 1.0]), np.array([0.5])
    for function, *args in [
        (right.svm_from_dual, X, y, np.array([0, 0.5, 0.5]), 2),
        (right.lssvm_fit, X, y, 2),
        (right.lssvm_gradient, X, y, w, 1, 2),
        (right.lssvm_descent, X, y, 2),
        (right.logistic_objective, X, y, w, 2),
        (right.logistic_gradient, X, y, w, 2),
        (right.harmonic_labels, X.T @ X, y[:2]),
    ]:
        lists = [np.asarray(arg).tolist() for arg in args]
        assert relative_error(function(*lists), function(*args)) < 1e-12
    assert right.logistic_objective(X, y[:, None], w[:, None], 2) == right.logistic_objective(
        X, y, w, 2
    )
    assert right.margin_loss([0, 2], "hinge").tolist() == [1, 0]
    assert right.margin_loss(0, "hinge") == 1
