"""The reference against scikit-learn and SciPy, and the figure against an independent simulation.

No library computes a bias, a variance or a Lipschitz bound: those are held to closed forms.
"""

from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from scipy.interpolate import BarycentricInterpolator
from scipy.spatial.distance import minkowski
from sklearn.linear_model import Ridge
from sklearn.metrics import max_error, mean_squared_error, zero_one_loss
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_predict
from sklearn.neural_network import MLPRegressor

from exercises.common.chance import RISK, correlation_range, size_scores
from exercises.td2.functions import mean_label, relu
from figures.td2 import squared_errors
from reference import td2 as right


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def ridge(X_train, y_train, X_new):
    return Ridge().fit(X_train.T, y_train).predict(X_new.T)


def test_risks(rng):
    y_hat, y = rng.integers(4, size=(2, 30)).astype(float)
    assert_allclose(right.zero_one_risk(y_hat, y), zero_one_loss(y, y_hat))
    assert_allclose(right.lq_risk(y_hat, y, 2.5), minkowski(y_hat, y, 2.5, np.full(30, 1 / 30)))
    assert right.lq_risk(y_hat, y, np.inf) == max_error(y, y_hat)


def test_validation(rng):
    X, y = rng.normal(size=(3, 14)), rng.normal(size=14)

    def error(folds):
        return mean_squared_error(y, cross_val_predict(Ridge(), X.T, y, cv=folds))

    assert_allclose(right.kfold_error(ridge, X, y, 4), error(KFold(4)))
    assert_allclose(right.leave_one_out_error(ridge, X, y), error(LeaveOneOut()))
    model = Ridge().fit(X.T[:9], y[:9])
    expected = [mean_squared_error(y[s], model.predict(X.T[s])) for s in np.s_[:9, 9:]]
    assert_allclose(right.holdout_errors(ridge, X, y, 9), expected)


def test_interpolation(rng):
    x, y, t = rng.uniform(-1, 1, (3, 7))
    assert_allclose(right.lagrange(x, y, t), BarycentricInterpolator(x, y)(t))
    assert_allclose(right.lagrange(x, x**3, t), t**3, atol=1e-9)


def test_the_law_of_the_samples():
    x, y = right.noisy_samples(np.square, 5000, -1, 2, 0.25, 0)
    assert stats.kstest(x, stats.uniform(-1, 3).cdf).pvalue > 1e-3
    assert stats.kstest(y - x**2, stats.norm(0, 0.5).cdf).pvalue > 1e-3


@pytest.mark.parametrize("n", [3, 20])
def test_the_penalised_polynomial_is_ridge_on_scaled_powers(rng, n):
    (x, y), b = rng.normal(size=(2, n)), rng.uniform(0.1, 5, 6)
    model = Ridge(0.3, fit_intercept=False).fit(x[:, None] ** np.arange(6) / np.sqrt(b), y)
    assert_allclose(right.ridge_polynomial(x, y, 0.3, b), model.coef_ / np.sqrt(b))


def test_the_mean_of_n_labels_has_their_variance_over_n(rng):
    Y = rng.normal(1, 2, (4000, 8))
    terms = right.bias_variance(mean_label, np.ones((1, 8)), Y, np.ones((1, 2)), np.r_[0.0, 3])
    assert_allclose(terms, [(1 + 4) / 2, 4 / 8], rtol=0.1)  # over 4 standard errors


def test_the_network_is_the_library_s(rng):
    X = rng.normal(size=(3, 10))
    model = MLPRegressor(hidden_layer_sizes=(4, 5), random_state=0).partial_fit(X.T, X.T[:, :2])
    model.intercepts_ = [0 * bias for bias in model.intercepts_]
    assert_allclose(right.network([W.T for W in model.coefs_], relu, X), model.predict(X.T).T)


def test_the_bound_holds_and_relu_ignores_scale(rng):
    weights = [rng.normal(size=(out, into)) for into, out in pairwise([3, 5, 4, 2])]
    X, X_other = rng.normal(size=(2, 3, 500))
    slope = right.largest_slope(weights, relu, X, X_other)
    assert 0 < slope <= right.lipschitz_bound(weights, 1)
    assert_allclose(right.largest_slope(weights, relu, 100 * X, 100 * X_other), slope)


def test_the_bound_is_reached():
    weights, X = [np.diag([3.0, 1.0]), np.diag([-2.0, 1.0])], np.eye(2)
    assert right.largest_slope(weights, lambda t: t / 4, X, 2 * X) == 1.5
    assert right.lipschitz_bound(weights, 1 / 4) == 1.5


def test_squaring_layers(rng):
    w, b, x = rng.normal(size=(3, 3))
    a = right.squaring_network(w, b)
    assert len(a) == 9
    expected = (w[2] * (w[1] * (w[0] * x + b[0]) ** 2 + b[1]) ** 2 + b[2]) ** 2
    assert_allclose(np.polyval(a[::-1], x), expected)


@pytest.mark.parametrize(
    ("equally_spaced", "medians", "factors", "catastrophes"),
    [(False, [0.0032, 97], [1.4, 7], 0.97), (True, [0.0019, 0.012], [1.4, 1.3], 0.31)],
)
def test_figure_2_1_1(equally_spaced, medians, factors, catastrophes):
    """The factors are 4 standard errors of a median of 400, from the spread of the logarithms."""
    errors = squared_errors(400, equally_spaced)
    assert np.all(abs(np.log(np.median(errors, axis=0) / medians)) < np.log(factors))
    assert np.mean(errors[:, 1] > 10 * errors[:, 0]) == pytest.approx(catastrophes, abs=0.1)


def test_a_prerequisite_takes_lists_and_numpy_scalars():
    X, y = [[0, 1, 2, 3]], [1, 3, 4, 8]
    assert right.lq_risk([1000, 0], [0, 0], np.int64(20)) == pytest.approx(1000 / 2**0.05)
    assert right.holdout_errors(mean_label, X, y, np.int64(2)) == (1, 20)
    assert right.kfold_error(mean_label, X, y, np.int64(2)) == 18.5
    assert_allclose(right.network([[[1, -1]], [[2]]], relu, [3, 1]), [4])


def test_the_range_of_a_correlation_is_that_of_pearson_s_test(rng):
    a, b = np.linalg.qr(np.c_[np.ones(50), rng.normal(size=(50, 2))])[0].T[1:]
    r = correlation_range(50)[1]
    assert_allclose(stats.pearsonr(a, r * a + np.sqrt(1 - r**2) * b).pvalue, RISK, rtol=1e-4)
    assert stats.kstest(size_scores(rng.normal(size=5000)), "norm").pvalue > 1e-3
