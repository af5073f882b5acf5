"""The reference against scikit-learn and SciPy.

Neither has the Marčenko-Pastur edges, the Fisher distance or the Gaussian divergence. These are
held to simulated spectra, to a matrix logarithm and to a quadrature.
"""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import integrate, linalg, stats
from sklearn.covariance import empirical_covariance
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.tree import DecisionTreeClassifier

from exercises.td3 import clouds, mixtures, neighbours, trees
from grader.checks import relative_error
from reference import td3


@pytest.fixture
def rng():
    return np.random.default_rng(3)


@pytest.mark.parametrize("k", [1, 4, 15])
def test_neighbours(rng, k):
    X, y, X_test, _ = case = neighbours.classification(rng, 3, 60, 4, k)
    theirs = KNeighborsClassifier(k).fit(X.T, y).predict(X_test.T)
    assert_array_equal(td3.knn_classify(*case), theirs)
    case = neighbours.with_real_targets(case)
    theirs = KNeighborsRegressor(k).fit(X.T, case[1]).predict(X_test.T)
    assert_allclose(td3.knn_regress(*case), theirs)


def test_sphere_points(rng):
    ours, theirs = td3.sphere_points(4, 5000, 2, rng), stats.uniform_direction(4).rvs(5000, rng)
    assert stats.ks_2samp(ours.sum(axis=0), 2 * theirs.sum(axis=1)).pvalue > 1e-3


def test_best_split(rng):
    X, y = trees.telling_cloud(rng, 4, 50, 3)
    stump = DecisionTreeClassifier(max_depth=1).fit(X.T, y).tree_
    assert td3.best_split(X, y) == pytest.approx((stump.feature[0], stump.threshold[0]))


@pytest.mark.parametrize("depth", [1, 2, 4, 100])
def test_both_trees_are_greedy_ones(rng, depth):
    """Where splits tie, scikit-learn chooses at random. Elsewhere the two must agree."""
    X, y, X_test, _ = case = trees.tree_problem(rng, 3, 60, 3, depth, 200)
    permitted = trees.tree_labels(*case)
    theirs = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X.T, y).predict(X_test.T)
    for labels in (td3.tree_predict(*case), theirs):
        assert permitted[labels, range(200)].all()
    assert np.mean(permitted.sum(axis=0) == 1) > 0.5


def test_the_forest_agrees_where_the_vote_is_clear(rng):
    """This covers `bootstrap` and `bagging`, which the forest is made of."""
    X, y, X_test, _ = trees.tree_problem(rng, 3, 60, 2, 100, 200)
    forest = RandomForestClassifier(100, max_features=None, random_state=0).fit(X.T, y)
    clear = X_test[:, forest.predict_proba(X_test.T).max(axis=1) > 0.75]
    assert clear.shape[1] > 50
    assert_array_equal(td3.forest_predict(X, y, clear, 100, 100, rng), forest.predict(clear.T))


def test_density_posterior_and_boundaries(rng):
    X, priors, means, covariances = case = mixtures.points_and_mixture(rng, 4, 2, 30)

    def joint(covariances):
        laws = map(stats.multivariate_normal, means.T, covariances)
        return priors[:, None] * [law.pdf(X.T) for law in laws]

    assert_allclose(td3.mixture_density(*case), joint(covariances).sum(axis=0))
    assert_allclose(td3.bayes_posterior(*case), joint(covariances) / td3.mixture_density(*case))
    A, b, c = td3.quadratic_boundary(priors, means, covariances)
    assert_allclose(np.sum(X * (A @ X), axis=0) + b @ X + c, np.log(np.divide(*joint(covariances))))
    b, c = td3.linear_boundary(priors, means, covariances[0])
    assert_allclose(b @ X + c, np.log(np.divide(*joint(covariances[[0, 0]]))))


def test_discriminant_analysis(rng):
    """scikit-learn's divisors depend on its version, and are always among those allowed."""
    X, y, X_test = case = mixtures.qda_problem(rng, 4, 3, 6, 20)
    for model, ours, allowed in (
        (QuadraticDiscriminantAnalysis(), td3.qda_posterior, mixtures.allowed_qda(*case)),
        (LinearDiscriminantAnalysis(), td3.lda_posterior, mixtures.allowed_lda(*case)),
    ):
        theirs = model.fit(X.T, y).predict_proba(X_test.T).T
        assert any(np.allclose(theirs, posterior) for posterior in allowed)
        assert_allclose(ours(*case), allowed[0])
        priors, means, _ = td3.class_moments(X, y)
        assert_allclose(priors, model.priors_)
        assert_allclose(means, model.means_.T)


def test_covariances(rng):
    X, _ = clouds.cloud(rng, 4, 9, 2)
    assert_allclose(td3.empirical_covariance(X), empirical_covariance(X.T, assume_centered=True))
    assert_allclose(td3.toeplitz_covariance(5, 0.3), linalg.toeplitz(0.3 ** np.arange(5)))
    ours = [td3.wishart_covariance(3, 5, rng) for _ in range(1000)]
    theirs = stats.wishart(5, np.eye(3) / 5).rvs(1000, rng)
    assert stats.ks_2samp(np.linalg.det(ours), np.linalg.det(theirs)).pvalue > 1e-3


def test_sample_mixture(rng):
    priors, means, covariances = mixture = mixtures.mixture(rng, 3, 2)
    X, y = td3.sample_mixture(5000, *mixture, rng)
    assert stats.binomtest(y.sum(), 5000, priors[1]).pvalue > 1e-3
    theirs = stats.multivariate_normal(means[:, 1], covariances[1]).rvs(5000, rng)
    assert stats.ks_2samp(X[:, y == 1].prod(axis=0), theirs.prod(axis=1)).pvalue > 1e-3


@pytest.mark.parametrize(("p", "n"), [(200, 2000), (600, 150)])
def test_edges(rng, p, n):
    eigenvalues = linalg.eigvalsh(td3.empirical_covariance(rng.normal(size=(p, n))))
    assert_allclose(eigenvalues[[0, -1]], td3.marchenko_pastur_edges(p, n), rtol=0.05, atol=1e-9)


def test_distances(rng):
    A, B, _ = neighbours.two_covariances(rng, 4, "")
    root = linalg.inv(linalg.sqrtm(A))
    assert_allclose(td3.covariance_distance(A, B, "frobenius"), linalg.norm(A - B, "fro"))
    assert_allclose(
        td3.covariance_distance(A, B, "fisher"), linalg.norm(linalg.logm(root @ B @ root))
    )
    a, b = stats.norm(0, 1), stats.norm(0, 0.5**0.5)
    divergence, _ = integrate.quad(lambda x: b.pdf(x) * (b.logpdf(x) - a.logpdf(x)), -9, 9)
    assert_allclose(td3.covariance_distance(np.eye(1), np.eye(1) / 2, "kl"), 2 * divergence)


@pytest.mark.parametrize("name", ["frobenius", "fisher", "kl"])
def test_neighbours_among_covariances(rng, name):
    series, y, series_test, k, _ = case = neighbours.time_series(rng, name, 3, 6, 3, 3)
    model = KNeighborsClassifier(k, metric="precomputed").fit(1 - np.eye(len(y)), y)
    theirs = model.predict(neighbours.series_distances(series, series_test, name).T)
    assert_array_equal(td3.knn_covariances(*case), theirs)


def test_prerequisites_take_lists_float_labels_and_single_points(rng):
    """They stand in for a student's own, which may well have taken these."""
    X, y, X_test = mixtures.qda_problem(rng, 2, 2, 4, 3)
    priors, means, covariances = model = td3.class_moments(X, y)
    for function, *args in [
        (td3.knn_classify, X, y, X_test, 3),
        (td3.knn_regress, X, y, X_test, 3),
        (td3.best_split, X, y),
        (td3.tree_predict, X, y, X_test, 2),
        (td3.class_moments, X, y),
        (td3.mixture_density, X_test, *model),
        (td3.bayes_posterior, X_test, *model),
        (td3.quadratic_boundary, *model),
        (td3.linear_boundary, priors, means, covariances[0]),
        (td3.empirical_covariance, X),
        (td3.covariance_distance, *covariances, "frobenius"),
    ]:
        loose = [arg if isinstance(arg, str) else np.asarray(arg, float).tolist() for arg in args]
        assert relative_error(function(*loose), function(*args)) < 1e-12
    assert td3.knn_classify(X, y, X[:, 0], 1) == td3.tree_predict(X, y, X[:, 0], np.inf) == y[0]
    assert td3.sphere_points(2, 10 / 2, 1).shape == (2, 5)
    assert len(td3.bagging(lambda X, y, Z: [[1.0]] * 3, X.tolist(), list(y), X_test, 2.0)) == 3
