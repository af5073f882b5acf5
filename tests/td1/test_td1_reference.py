"""The reference against scikit-learn and SciPy.

No library builds the networks of exercise 1 or has the cosine squasher: those are held to the
functions that they stand for. Nor has one a sign activation, which finite differences cover.
"""

import numpy as np
import pytest
from scipy import optimize, special, stats
from sklearn.linear_model import Ridge
from sklearn.metrics import log_loss
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

from exercises.common.drawing import gaussians
from exercises.td1.networks import network_of
from reference import td1


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_the_neuron_is_the_linear_classifier_through_z0(rng):
    X, y = gaussians(rng, 3, 40)
    model = SVC(kernel="linear").fit(X.T, y)
    w, b = model.coef_[0], model.intercept_[0]
    bias, outputs = td1.neuron(X, w, -b * w / (w @ w))
    assert bias == pytest.approx(b)
    np.testing.assert_array_equal(outputs, model.predict(X.T) > 0)


@pytest.mark.parametrize("m", [1, 2, 5])
def test_a_product_of_cosines_becomes_a_sum(rng, m):
    W, b, x = rng.normal(size=(m, 3)), rng.normal(size=m), rng.normal(size=3)
    a, V, c = td1.product_to_sum(W, b)
    assert a @ np.cos(V @ x + c) == pytest.approx(np.cos(W @ x + b).prod())


def test_the_squasher_has_the_formula_of_the_statement():
    t = np.linspace(-np.pi / 2, np.pi / 2, 9)
    assert td1.cosine_squasher(t) == pytest.approx((1 + np.cos(t + 3 * np.pi / 2)) / 2)
    assert td1.cosine_squasher(np.array([-3.0, 3.0])).tolist() == [0, 1]


@pytest.mark.parametrize("M", [0.5, np.pi, 7.0, 50.0])
def test_squashers_make_the_cosine(M):
    (a, w, b), t = td1.cosine_network(M), np.linspace(-M, M, 999)
    np.testing.assert_allclose(td1.cosine_squasher(np.outer(t, w) + b) @ a, np.cos(t), atol=1e-12)


@pytest.mark.parametrize("eps", [0.5, 0.05])
def test_the_staircase_is_within_eps(rng, eps):
    knots, values = rng.uniform(0.5, 1, 6).cumsum(), rng.normal(3, 1, 6)
    (a, w, b), t = td1.approximate(knots, values, eps), np.linspace(knots[0], knots[-1], 4000)
    assert abs(special.expit(np.outer(t, w) + b) @ a - np.interp(t, knots, values)).max() < eps


def test_the_bias_of_the_hard_svm(rng):
    X, y = gaussians(rng, 3, 30, gap=0.5)
    model = SVC(kernel="linear", C=1e6, tol=1e-8).fit(X.T, y)
    assert td1.svm_bias(X, y, model.coef_[0]) == pytest.approx(model.intercept_[0], abs=1e-5)


@pytest.mark.parametrize(("p", "n"), [(3, 20), (20, 6)])
def test_the_lssvm_is_a_ridge_regression(rng, p, n):
    (X, y), X_new, gamma = gaussians(rng, p, n), rng.normal(size=(p, 4)), 2.5
    model = Ridge(alpha=n / gamma).fit(X.T, y)
    w, b, alpha = td1.lssvm_solution(X, y, gamma)
    assert [*w, b] == pytest.approx([*model.coef_, model.intercept_])
    assert alpha == pytest.approx(gamma / n * (1 - y * model.predict(X.T)))
    assert td1.lssvm_scores(X, y, gamma, X_new) == pytest.approx(model.predict(X_new.T))


def test_fourier_features_tend_to_the_gaussian_kernel(rng):
    X, Z, sigma = rng.normal(size=(3, 4)), rng.normal(size=(3, 5)), 2.0
    kernel, Omega = rbf_kernel(X.T, Z.T, gamma=1 / 8), td1.draw_frequencies(3, 40_000, sigma, 0)
    np.testing.assert_allclose(td1.gaussian_kernel(X, Z, sigma), kernel)
    assert stats.kstest(Omega.ravel(), stats.norm(scale=1 / sigma).cdf).pvalue > 1e-3
    # An entry's deviation is at most 1/√(2N) = 0.0035.
    np.testing.assert_allclose(td1.fourier_kernel(X, Z, Omega), kernel, atol=0.02)


def test_the_softmax_and_its_loss(rng):
    S, labels = rng.normal(size=(4, 9)), rng.integers(4, size=9)
    P = special.softmax(S, axis=0)
    np.testing.assert_allclose(td1.softmax(S), P)
    assert td1.cross_entropy(S, labels) == pytest.approx(log_loss(labels, P.T, labels=range(4)))


@pytest.mark.parametrize(("name", "activation"), [("relu", "relu"), ("sigmoid", "logistic")])
def test_an_epoch_is_that_of_scikit_learn(rng, name, activation):
    X, labels, weights, biases, _ = network_of(rng, [5, 6, 4, 3], 11, name)
    plain = {"solver": "sgd", "momentum": 0, "alpha": 0, "shuffle": False}
    model = MLPClassifier([6, 4], activation, batch_size=4, learning_rate_init=0.3, **plain)
    model.partial_fit(X.T, labels, classes=range(3))
    model.coefs_, model.intercepts_ = [W.T.copy() for W in weights], [b.copy() for b in biases]
    scores = td1.feed_forward(X, weights, biases, name)
    np.testing.assert_allclose(td1.softmax(scores).T, model.predict_proba(X.T))

    model.partial_fit(X.T, labels)
    weights, biases = td1.train_epoch(X, labels, weights, biases, name, 0.3, 4)
    for ours, theirs in zip(weights + biases, model.coefs_ + model.intercepts_, strict=True):
        np.testing.assert_allclose(ours, theirs.T, atol=1e-12)


@pytest.mark.parametrize("layer", [0, 1])
def test_the_gradient_through_signs(rng, layer):
    X, labels, weights, biases, name = network_of(rng, [3, 4, 2], 5, "sign")

    def loss(flat):
        moved = [flat.reshape(W.shape) if i == layer else W for i, W in enumerate(weights)]
        return td1.cross_entropy(td1.feed_forward(X, moved, biases, name), labels)

    gradient = td1.backpropagate(X, labels, weights, biases, name)[0][layer]
    expected = optimize.approx_fprime(weights[layer].ravel(), loss)
    np.testing.assert_allclose(gradient.ravel(), expected, atol=1e-6)


def test_a_prerequisite_takes_lists_and_columns(rng):
    X, labels, weights, biases, name = network_of(rng, [3, 4, 2], 4, "sigmoid")
    lists = [W.tolist() for W in weights], [b[:, None].tolist() for b in biases]
    S = td1.feed_forward(X, weights, biases, name)
    np.testing.assert_allclose(td1.feed_forward(X.tolist(), *lists, name), S)
    np.testing.assert_allclose(td1.feed_forward(X[:, 0], weights, biases, name), S[:, 0])
    np.testing.assert_allclose(td1.softmax(S.tolist()), td1.softmax(S))
    assert td1.cross_entropy(S.tolist(), list(1.0 * labels)) == td1.cross_entropy(S, labels)
    assert td1.activate(np.float32(0), name) == td1.cosine_squasher(0) == 0.5

    got = td1.train_epoch(X.tolist(), list(1.0 * labels), *lists, name, 0.5, np.int64(3))
    expected = td1.train_epoch(X, labels, weights, biases, name, 0.5, 3)
    np.testing.assert_allclose(got[0][0], expected[0][0])
    np.testing.assert_allclose(got[1][0], expected[1][0][:, None])
    assert td1.lssvm_solution([[-1, 1]], [-1, 1], 1)[0] == pytest.approx([0.5])
