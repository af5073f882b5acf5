"""The reference against scikit-learn, SciPy and Clarabel.

No library has the toy features, the Cauchy kernel, the error of random features or the twins: these
are held to a quadrature, a simulation or the moments that define them. The figures test the toys.
"""

import clarabel
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, linalg, sparse, stats
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier
from sklearn.metrics import pairwise
from sklearn.preprocessing import PolynomialFeatures

from exercises.common.drawing import gaussians
from exercises.td5.experiments import nested
from grader.checks import relative_error
from reference import td5

X, Y = gaussians(np.random.default_rng(0), 3, 25)
Z = np.random.default_rng(1).normal(size=(3, 7))
OMEGA = td5.draw_frequencies("gaussian", 3, 8, 2.0, 0)
PHI, PHI_Z = td5.quadratic_features(X, 1.0), td5.quadratic_features(Z, 1.0)
K, K_NEW = PHI.T @ PHI, PHI.T @ PHI_Z  # singular


def test_monomials():
    assert_allclose(td5.monomial_features(X, 4), PolynomialFeatures(4).fit_transform(X.T).T)
    assert len(td5.monomial_features(X[:2], 4)) == 15


def test_kernels():
    assert_allclose(td5.gaussian_kernel(X, Z, 2), pairwise.rbf_kernel(X.T, Z.T, gamma=1 / 8))
    assert_allclose(td5.laplacian_kernel(X, Z, 2), pairwise.laplacian_kernel(X.T, Z.T, gamma=1 / 2))
    square = pairwise.polynomial_kernel(X.T, Z.T, degree=2, gamma=1, coef0=3)
    assert_allclose(td5.polynomial_kernel(X, Z, np.array([9.0, 6, 1])), square)
    assert_allclose(td5.quadratic_features(X, 3).T @ td5.quadratic_features(Z, 3), square)


def test_the_cauchy_kernel_is_the_transform_of_laplaces_law():
    def transform(d):
        return 2 * integrate.quad(stats.laplace(scale=0.5).pdf, 0, np.inf, weight="cos", wvar=d)[0]

    expected = np.prod([transform(d) for d in X[:, 0] - Z[:, 0]])
    assert td5.cauchy_kernel(X, Z, 2)[0, 0] == pytest.approx(expected)


def test_mercer():
    assert td5.is_mercer(K)
    assert not td5.is_mercer(pairwise.polynomial_kernel([[0], [1]], degree=2, coef0=-1))
    definite = pairwise.laplacian_kernel(X.T)
    assert_allclose(td5.mercer_features(definite), linalg.sqrtm(definite), atol=1e-10)


def test_the_svm_solves_the_quadratic_program():
    n, gamma, settings = len(Y), 0.5, clarabel.DefaultSettings()
    settings.verbose = False
    Q, A = np.triu(K * np.outer(Y, Y)), np.vstack([Y, -np.eye(n), np.eye(n)])
    bounds = np.append(np.zeros(n + 1), np.full(n, gamma))
    cones = [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(2 * n)]
    problem = sparse.csc_matrix(Q), -np.ones(n), sparse.csc_matrix(A), bounds, cones
    best = clarabel.DefaultSolver(*problem, settings).solve()
    expected = (best.x * Y) @ K_NEW + best.z[0]  # b is the multiplier of αᵀy = 0
    assert_allclose(td5.decision_values(K_NEW, *td5.kernel_svm(K, Y, gamma)), expected, atol=1e-3)


def test_the_lssvm_is_ridge_regression_on_the_features():
    expected = Ridge(alpha=1 / 4).fit(PHI.T, Y).predict(PHI_Z.T)
    assert_allclose(td5.decision_values(K_NEW, *td5.kernel_lssvm(K, Y, 4)), expected)


def test_logistic_regression_on_the_features():
    model = LogisticRegression(C=4, fit_intercept=False, solver="newton-cholesky", tol=1e-12)
    assert_allclose(PHI @ td5.kernel_logistic(K, Y, 4), model.fit(PHI.T, Y).coef_[0], atol=1e-5)


def test_errors_on_samples_and_on_twins():
    rng = np.random.default_rng(2)
    (data, y), G = nested(rng, 3, 80), rng.normal(size=(3, 80))

    def errors(points):
        features = linalg.sqrtm(pairwise.rbf_kernel(points.T, gamma=1 / 2) + 1e-10 * np.eye(80))
        wrong = RidgeClassifier(alpha=1 / 4).fit(features[:30], y[:30]).predict(features) != y
        return wrong[:30].mean(), wrong[30:].mean()

    curves = td5.error_curves(data[:, :30], y[:30], data[:, 30:], y[30:], np.ones(1), 4)
    assert_allclose(np.ravel(curves), errors(data))
    expected = errors(data)[1], errors(td5.gaussian_twins(data, y, G))[1]
    assert_allclose(td5.twin_errors(data, y, G, 30, 1, 4), expected)


def test_twins_have_the_moments_of_their_class():
    G = np.empty(X.shape)
    for members in (Y > 0, Y < 0):  # white noise with exact moments
        G[:, members] = linalg.helmert(members.sum())[:3] * np.sqrt(members.sum() - 1)
    twins = td5.gaussian_twins(X, Y, G)
    for members in (Y > 0, Y < 0):
        assert_allclose(twins[:, members].mean(axis=1), X[:, members].mean(axis=1))
        assert_allclose(np.cov(twins[:, members]), np.cov(X[:, members]))


@pytest.mark.parametrize("name", ["gaussian", "laplacian", "cauchy"])
def test_fourier_features_converge_to_the_kernel(name):
    Phi = td5.fourier_features(Z, td5.draw_frequencies(name, 3, 40_000, 2.0, 0))
    # By Hoeffding's inequality, an entry is further off with probability 2 exp(−18).
    assert_allclose(Phi.T @ Phi, getattr(td5, f"{name}_kernel")(Z, Z, 2.0), atol=0.03)


def test_the_predicted_error_is_the_mean_of_the_measured_ones():
    sizes, draws = [1, 4, 64], 400
    frequencies = (td5.draw_frequencies("gaussian", 3, 64, 2.0, seed) for seed in range(draws))
    squares = np.array([td5.approximation_errors(Z, W, 2.0, sizes) ** 2 for W in frequencies])
    gaps = abs(squares.mean(axis=0) - td5.predicted_errors(Z, 2.0, sizes) ** 2)
    assert np.all(gaps < 4 * stats.sem(squares))


def test_the_fourier_lssvm_is_ridge_regression():
    train, test = td5.fourier_features(X, OMEGA).T, td5.fourier_features(Z, OMEGA).T
    expected = Ridge(alpha=1 / 4).fit(train, Y).predict(test)
    assert_allclose(td5.fourier_lssvm(X, Y, Z, OMEGA, 4), expected)


def test_the_fourier_lssvm_approaches_the_kernels():
    machine = td5.kernel_lssvm(td5.gaussian_kernel(X, X, 2), Y, 1)
    limit = td5.decision_values(td5.gaussian_kernel(X, Z, 2), *machine)

    def mean_gap(N):
        draws = (td5.draw_frequencies("gaussian", 3, N, 2.0, seed) for seed in range(10))
        return np.mean([linalg.norm(td5.fourier_lssvm(X, Y, Z, W, 1) - limit) for W in draws])

    assert 2.5 < mean_gap(10) / mean_gap(160) < 6.5  # √16 = 4


def test_prerequisites_take_lists_and_single_points():
    """They stand in for a student's own, which may well have taken these."""
    X, y = np.array([[1.0, 2, 4, 0], [0, 1, 3, 2]]), np.array([-1.0, -1, 1, 1])
    K = X.T @ X
    for function, *args in [
        (td5.monomial_features, X, 2),
        (td5.gaussian_kernel, X, X, 2),
        (td5.is_mercer, K),
        (td5.mercer_features, K),
        (td5.decision_values, K, y, 1),
        (td5.kernel_lssvm, K, y, 2),
        (td5.error_curves, X, y, X + 1, y, [1, 2], 2),
        (td5.fourier_features, X, X),
        (td5.gaussian_twins, X, y, X),
    ]:
        lists = [np.asarray(arg, float).tolist() for arg in args]
        assert relative_error(function(*lists), function(*args)) < 1e-12
    assert td5.gaussian_kernel(X[:, 0], X, 1).shape == (1, 4)
    assert td5.error_curves(X, y, X, y, np.float64(1), 2)[1].shape == (1,)
    assert td5.monomial_features(X, 0).tolist() == [[1, 1, 1, 1]]
