"""The reference against scikit-learn and SciPy, and the figures against exact binomial laws.

No library has Proposition 1 or the PAC bound: those are held to what they claim.
"""

import math
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import binom
from sklearn.linear_model import Perceptron
from sklearn.metrics import roc_auc_score, zero_one_loss
from sklearn.neighbors import KNeighborsClassifier

from exercises.common.chance import frequency_range
from exercises.td7 import inputs
from exercises.td7.oracle import exact_law
from figures.td7 import gaps_of_guessers, winners
from reference import td7 as right


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_risks(rng):
    H, y = inputs.classifiers(rng, 30, 200)
    losses = [zero_one_loss(y, row) for row in H]
    assert_allclose(right.empirical_risks(H, y), losses)
    assert losses[right.risk_minimiser(H, y)] == min(losses)

    H, mass, eta = inputs.distribution(rng, 4, 6)
    labels, chances = np.repeat([1, -1], 6), np.append(mass * eta, mass * (1 - eta))
    expected = [zero_one_loss(labels, np.tile(row, 2), sample_weight=chances) for row in H]
    assert_allclose(right.true_risks(H, mass, eta), expected)


def test_proposition_1_holds_and_is_tight(rng):
    terms = np.array([right.risk_bounds(*rng.random((2, 4))) for _ in range(2000)])
    assert np.all(np.diff(terms) >= 0)
    nearly_tied = right.risk_bounds(np.array([0.2, 0.4]), np.array([0.3, 0.3 - 1e-9]))
    assert_allclose(nearly_tied, [0.2, 0.4, 0.4])


@pytest.mark.parametrize(("n", "p"), list(product([10, 100, 1000], [0.1, 0.5])))
def test_hoeffding_bounds_the_binomial_tails(n, p):
    gaps, chances = abs(np.arange(n + 1) / n - p), binom.pmf(np.arange(n + 1), n, p)
    assert all(chances[gaps >= eps].sum() <= right.hoeffding_bound(n, eps, 0, 1) for eps in gaps)


def test_the_pac_bound_inverts_hoeffding_s():
    assert right.pac_epsilon(100, 100, 0.05, 1) == pytest.approx(0.2036, abs=5e-5)
    assert_allclose(30 * right.hoeffding_bound(50, right.pac_epsilon(30, 50, 0.1, 7), 0, 7), 0.1)
    n = right.pac_sample_size(30, 0.07, 0.1)
    assert right.pac_epsilon(30, n, 0.1, 1) <= 0.07 < right.pac_epsilon(30, n - 1, 0.1, 1)
    assert_allclose(right.quantised_epsilon(3, 5, 50, 0.1), right.pac_epsilon(625, 50, 0.1, 1))


def test_the_test_error_s_interval_covers_the_risk():
    error, eps = right.held_out_error(np.repeat([1.0, -1.0], [70, 30]), np.ones(100), 0.05)
    assert error == 0.3
    assert 0.005 < 2 * binom.sf(100 * (0.5 + eps), 100, 0.5) < 0.05


def test_the_exact_law_of_one_classifier_is_binomial():
    values, chances = exact_law(*inputs.COIN)
    assert_allclose(values[:3], [0, 0.01, 0.02])
    assert_allclose(chances[1], binom.pmf([29, 31], 100, 0.3).sum())


def test_the_laws_are_few_enough_for_the_stated_risk():
    problems = inputs.TWO_POINTS, inputs.THREE_POINTS, inputs.NO_NOISE, inputs.many_classifiers()
    assert (
        sum(len(exact_law(*p)[0]) for p in (*problems, inputs.COIN, inputs.COIN, inputs.TWINS))
        < 500
    )


def test_the_linear_class_is_the_library_s(rng):
    X, levels, model = rng.normal(size=(2, 9)), rng.normal(size=3), Perceptron()
    model.classes_ = np.array([-1.0, 1.0])
    for (*w, b), row in zip(product(levels, repeat=3), right.linear_class(X, levels), strict=True):
        model.coef_, model.intercept_ = np.array([w]), np.array([-b])
        assert_allclose(row, model.predict(X.T))


def test_the_nearest_neighbour(rng):
    (X, X_new), y = rng.normal(size=(2, 3, 40)), inputs.signs(rng, 40)
    expected = KNeighborsClassifier(1).fit(X.T, y).predict(X_new.T)
    assert_allclose(right.nearest_neighbour(X, y, X_new), expected)
    assert_allclose(right.nearest_neighbour(X, y, X), y)


@pytest.mark.parametrize("tied", [False, True])
def test_the_auc(rng, tied):
    scores, y = inputs.rankings(rng, 50, tied)
    assert_allclose(right.auc(scores, y), roc_auc_score(y, scores))


def test_the_best_error_by_listing_every_outcome():
    outcomes = np.array(list(product(range(5), repeat=3)))
    expected = binom.pmf(outcomes, 4, 0.3).prod(axis=1) @ outcomes.min(axis=1) / 4
    assert_allclose(right.expected_best_error(3, 4, 0.3), expected)


def test_the_bound_s_figure():
    """For 100 independent fair coins, the bound fails with probability 0.0032."""
    gaps = gaps_of_guessers(100, 100)
    assert 1 - right.coverage(gaps, 100, 100, 0.05) <= frequency_range(0.0032, len(gaps))[1]
    within = (1 - 2 * binom.sf(50 + np.arange(51), 100, 0.5)) ** 100
    exact = np.searchsorted(within, [0.5, 0.95]) / 100
    assert_allclose(np.quantile(gaps, [0.5, 0.95]), exact, atol=0.011)  # gaps are multiples of 0.01


def test_the_leaderboard_s_figure():
    errors = winners(100)
    gaps = errors.mean(axis=0) - [right.expected_best_error(100, 100, 0.3), 0.3]
    assert np.all(abs(gaps) < 4 * errors.std(axis=0) / np.sqrt(len(errors)))


def test_a_prerequisite_takes_what_a_right_answer_may_pass():
    for size in (256**785, np.float32(8), np.uint8(200), 1e300):
        expected = np.sqrt((math.log(size) + np.log(40)) / 200)
        assert_allclose(right.pac_epsilon(size, np.int8(100), 0.05, 1), expected)
    sizes = [10, 1000]
    assert_allclose(
        right.pac_epsilon(9, sizes, 0.1, 1), [right.pac_epsilon(9, n, 0.1, 1) for n in sizes]
    )
    assert_allclose(right.hoeffding_bound(sizes, 0.1, 0, 1), 2 * np.exp([-0.2, -20]))
    H, y = [[1, -1], [1, 1]], [1, 1]
    assert_allclose(right.empirical_risks(H, y), [0.5, 0])
    assert right.empirical_risks(H[0], y) == 0.5
    assert right.risk_minimiser(H, y) == 1
    assert_allclose(right.true_risks(H, [0.5, 0.5], [1, 0.2]), [0.1, 0.4])
