"""Cases for kNN, on points and on covariances, and the labels that a right answer may give."""

import numpy as np
from numpy.linalg import cholesky, cond
from numpy.random import Generator
from scipy.spatial.distance import cdist

from exercises.common.drawing import Array, Case, log_uniform
from exercises.td3.clouds import among, cloud, labels
from exercises.td3.mixtures import covariance
from reference.td3 import covariance_distance, empirical_covariance, nearest, toeplitz_covariance

LINE = np.array([[0.0, 1.0, 3.0, 7.0, 8.0]])
ON_THE_LINE = np.array([[-1.0, 2.5, 9.0]])
THREE_POINTS = np.array([[0.0, 1.0, 3.0], [1.0, 2.0, 2.0]])
# Each test point is nearer to one sample than to another by 4 × 10⁻⁶.
CLOSE_CALL = np.array([[0.0, 2, 5]]), np.array([0, 1, 2]), np.array([[0.999998, 1.000002]]), 1


def _is_clear(distances: Array, k: int) -> Array:
    """Whether rounding cannot change the k neighbours of each column."""
    ranked = np.vstack([np.sort(distances, axis=0), np.full(distances.shape[1], np.inf)])
    return np.asarray(ranked[k] > 1.0001 * ranked[k - 1] + 1e-4)


def clear_points(X: Array, candidates: Array, k: int, n_test: int) -> Array:
    return candidates[:, _is_clear(cdist(X.T, candidates.T), k)][:, :n_test]


def _modes(distances: Array, y: Array, k: int) -> Array:
    counts = np.eye(y.max() + 1)[y[nearest(distances, k)]].sum(axis=0).T
    return np.asarray(counts == counts.max(axis=0))


def point_modes(X: Array, y: Array, X_test: Array, k: int) -> Array:
    """Whether each label (a row) has the most votes at each test point (a column)."""
    return _modes(cdist(X.T, X_test.T), y, k)


def classification(rng: Generator, p: int, n: int, K: int, k: int, n_test: int = 20) -> Case:
    while True:
        X, y = cloud(rng, p, n, K)
        if (X_test := clear_points(X, among(rng, X, 3 * n_test), k, n_test)).size:
            return X, y, X_test, k


def on_a_grid(rng: Generator, k: int) -> Case:
    """Samples repeat, neighbours are equally far, and most test points are samples."""
    while True:
        X, grid = rng.integers(0, 4, (2, 24)), np.indices((4, 4)).reshape(2, -1)
        if (X_test := clear_points(X, grid, k, 16)).shape[1] >= 4:
            return X.astype(float), labels(rng, 24, 3), X_test.astype(float), k


def on_its_samples(rng: Generator, p: int, k: int) -> Case:
    X, y = cloud(rng, p, 20, 3)
    return X, y, clear_points(X, X, k, 20), k


def with_real_targets(case: Case) -> Case:
    X, y, X_test, k = case
    return X, (y + 2 * np.sin(np.arange(len(y))) - 0.7).round(2), X_test, k


def observations(rng: Generator, p: int, m: int) -> Case:
    return (rng.normal(0.5, 2, (p, m)).round(2),)


def two_covariances(rng: Generator, p: int, name: str) -> Case:
    A, B = (covariance(rng, p) * log_uniform(rng, 0.3, 3) for _ in range(2))
    return (A.round(5), B.round(5), name) if (A != B).any() else two_covariances(rng, p, name)


def far_apart(rng: Generator, p: int, name: str) -> Case:
    """Eigenvalues at both limits of the statement, along different axes."""
    rotations = np.linalg.qr(rng.normal(size=(2, p, p)))[0]
    A, B = ((Q * np.geomspace(0.011, 99, p)) @ Q.T for Q in rotations)
    return ((A + A.T) / 2).round(5), ((B + B.T) / 2).round(5), name


def series_distances(series: Array, series_test: Array, name: str) -> Array:
    train, test = (list(map(empirical_covariance, group)) for group in (series, series_test))
    return np.array([[covariance_distance(A, B, name) for A in test] for B in train])


def series_modes(series: Array, y: Array, series_test: Array, k: int, name: str) -> Array:
    return _modes(series_distances(series, series_test, name), y, k)


def time_series(
    rng: Generator, name: str, p: int, m: int, K: int, k: int, n: int = 9, n_test: int = 14
) -> Case:
    """So short that the estimates are poor: a change of distance then changes many labels."""
    roots = [cholesky(toeplitz_covariance(p, alpha)) for alpha in np.linspace(0.1, 0.7, K)]

    def one(label: int) -> Array:
        while cond(X := (roots[label] @ rng.normal(size=(p, m))).round(2)) > 30:
            pass
        return np.asarray(X)

    while True:
        y = rng.permutation(np.arange(n) % K)
        series, tests = (np.array(list(map(one, z))) for z in (y, rng.choice(K, n_test)))
        if len(tests := tests[_is_clear(series_distances(series, tests, name), k)]):
            return series, y, tests, k, name


def repeated_series(name: str) -> Case:
    """The nearest series comes twice, and outvotes the next. The fourth has the next's label."""
    series = np.array([1.0, 1, 2, 3, 4])[:, None, None] * THREE_POINTS
    return series, np.array([1, 1, 0, 0, 1]), 0.9 * series[:1], 3, name
