"""Neighbours, trees and discriminant analysis (Couillet, chapter 3, and exercises 7 and 8).

X is (p, n), with a column for each sample, and labels are the integers 0 to K − 1.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.linalg import eigh, eigvals, inv, norm, slogdet, solve
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from scipy.special import softmax

Array = NDArray[Any]
Learner = Callable[[Array, Array, Array], Array]

RNG = np.random.default_rng(2718)


def as_columns(X: Any, p: int) -> Array:
    """A caller may pass lists, or a single point as a vector."""
    return np.asarray(X, float).reshape(p, -1)


def as_mixture(priors: Any, means: Any, covariances: Any) -> tuple[Array, Array, Array]:
    """From lists too, such as one of `np.cov`, which gives a number when p = 1."""
    means = np.reshape(means, (-1, np.size(priors)))
    return np.ravel(priors), means, np.reshape(covariances, (-1, len(means), len(means)))


def nearest(distances: Array, k: int) -> Array:
    """The rows of the k smallest entries of each column."""
    return np.argsort(distances, axis=0)[:k]


def neighbour_targets(X: Array, y: Array, X_test: Array, k: int) -> Array:
    """With a column for each test point."""
    distances = cdist(np.atleast_2d(X).T, as_columns(X_test, len(np.atleast_2d(X))).T)
    return np.asarray(np.ravel(y)[nearest(distances, int(k))])


def majority(votes: Array) -> Array:
    """The most frequent label of each column."""
    labels = np.unique(votes)
    return np.asarray(labels[np.sum(votes[..., None] == labels, axis=0).argmax(axis=1)])


def log_joint(X: Array, priors: Array, means: Array, covariances: Array) -> Array:
    """log(πᵢ fᵢ(x)), with a row for each class and a column for each point."""
    priors, means, covariances = as_mixture(priors, means, covariances)
    X, rows = as_columns(X, len(means)), []
    for prior, mean, C in zip(priors, means.T, covariances, strict=True):
        centred = X - mean[:, None]
        mahalanobis = np.sum(centred * solve(C, centred), axis=0)
        rows.append(np.log(prior) - (mahalanobis + slogdet(2 * np.pi * C)[1]) / 2)
    return np.array(rows)


def knn_classify(X: Array, y: Array, X_test: Array, k: int) -> Array:
    """Return, for each column of X_test, the most frequent label among its k nearest samples."""
    return majority(neighbour_targets(X, y, X_test, k))


def knn_regress(X: Array, y: Array, X_test: Array, k: int) -> Array:
    """Return, for each column of X_test, the mean of y over its k nearest samples."""
    return np.asarray(neighbour_targets(X, y, X_test, k).mean(axis=0))


def sphere_points(p: int, n: int, radius: float, rng: Generator = RNG) -> Array:
    """Return n independent points, uniform on the sphere of this radius, as a (p, n) array."""
    Z = rng.normal(size=(int(p), int(n)))
    return np.asarray(radius * Z / norm(Z, axis=0))


def spheres_accuracy(
    p: int, n: int, r1: float, r2: float, trials: int, rng: Generator = RNG
) -> float:
    """Return the share of the trials in which 1-NN classifies a point of the outer sphere rightly.
    Each trial draws its own point, and its own n/2 samples on each sphere.
    """
    x = sphere_points(p, trials, r1, rng)

    def distance_to_nearest(radius: float) -> Any:
        samples = sphere_points(p, n // 2 * trials, radius, rng).reshape(p, n // 2, trials)
        return norm(samples - x[:, None], axis=0).min(axis=0)

    return float(np.mean(distance_to_nearest(r1) < distance_to_nearest(r2)))


def best_split(X: Array, y: Array) -> tuple[int, float]:
    """Return (j, t), the feature and the threshold of a split of least weighted Gini impurity."""
    X, y = np.asarray(X, float), np.ravel(y)
    values, one_hot = np.sort(X), y[:, None] == np.unique(y)
    left = one_hot[np.argsort(X)].cumsum(axis=1)[:, :-1]  # by feature, cut and class
    right = one_hot.sum(axis=0) - left
    # |S| G(S) = |S| − Σ counts² / |S|
    purity = sum((counts**2).sum(axis=2) / counts.sum(axis=2) for counts in (left, right))
    cost = np.where(values[:, :-1] < values[:, 1:], len(y) - purity, np.inf)
    j, cut = np.unravel_index(cost.argmin(), cost.shape)
    return int(j), float((values[j, cut] + values[j, cut + 1]) / 2)


def tree_predict(X: Array, y: Array, X_test: Array, depth: int) -> Array:
    """Return the labels that the greedy tree of at most this depth gives the columns of X_test."""
    X, y, X_test = np.asarray(X), np.ravel(y), as_columns(X_test, len(X))
    labels = np.repeat(majority(y[:, None]), X_test.shape[1])
    if depth > 0 and np.ptp(y) > 0 and np.ptp(X, axis=1).any():
        j, t = best_split(X, y)
        for side in (np.less_equal, np.greater):
            train, test = side(X[j], t), side(X_test[j], t)
            labels[test] = tree_predict(X[:, train], y[train], X_test[:, test], depth - 1)
    return labels


def bootstrap(X: Array, y: Array, rng: Generator = RNG) -> tuple[Array, Array]:
    """Return (X_star, y_star): n samples drawn uniformly with replacement, with their labels."""
    drawn = rng.integers(len(y), size=len(y))
    return np.asarray(X)[:, drawn], np.asarray(y)[drawn]


def bagging(
    learner: Learner, X: Array, y: Array, X_test: Array, m: int, rng: Generator = RNG
) -> Array:
    """Return the majority vote of m calls learner(X_star, y_star, X_test), one a resample."""
    votes = [np.ravel(learner(*bootstrap(X, y, rng), X_test)) for _ in range(int(m))]
    return majority(np.array(votes))


def forest_predict(
    X: Array, y: Array, X_test: Array, depth: int, m: int, rng: Generator = RNG
) -> Array:
    """Return the majority vote of m trees of at most this depth, each grown on its own resample."""
    return bagging(partial(tree_predict, depth=depth), X, y, X_test, m, rng)


def mixture_density(X: Array, priors: Array, means: Array, covariances: Array) -> Array:
    """Return the density of the Gaussian mixture at each column of X, of shape (n,)."""
    return np.asarray(np.exp(log_joint(X, priors, means, covariances)).sum(axis=0))


def bayes_posterior(X: Array, priors: Array, means: Array, covariances: Array) -> Array:
    """Return P(y = i | x), of shape (K, n): a row for each class, a column for each point."""
    return np.asarray(softmax(log_joint(X, priors, means, covariances), axis=0))


def quadratic_boundary(
    priors: Array, means: Array, covariances: Array
) -> tuple[Array, Array, float]:
    """Return (A, b, c), with A symmetric, such that log(π₀f₀(x) / π₁f₁(x)) = xᵀAx + bᵀx + c."""
    priors, means, covariances = as_mixture(priors, means, covariances)
    (P0, P1), (mu0, mu1) = inv(covariances), means.T
    at_zero = log_joint(np.zeros((len(means), 1)), priors, means, covariances)[:, 0]
    return (P1 - P0) / 2, P0 @ mu0 - P1 @ mu1, at_zero[0] - at_zero[1]


def linear_boundary(priors: Array, means: Array, C: Array) -> tuple[Array, float]:
    """Return (b, c) such that log(π₀f₀(x) / π₁f₁(x)) = bᵀx + c, when both covariances are C."""
    mu0, mu1 = np.transpose(means)
    b = solve(np.atleast_2d(C), mu0 - mu1)
    return b, np.log(priors[0] / priors[1]) - b @ (mu0 + mu1) / 2


def class_moments(X: Array, y: Array) -> tuple[Array, Array, Array]:
    """Return the estimated (priors, means, covariances), of shapes (K,), (p, K) and (K, p, p)."""
    X, y = np.asarray(X, float), np.ravel(y).astype(int)
    classes = [X[:, y == label] for label in range(y.max() + 1)]
    means = np.column_stack([samples.mean(axis=1) for samples in classes])
    covariances = np.array([np.atleast_2d(np.cov(samples)) for samples in classes])
    return np.bincount(y) / len(y), means, covariances


def qda_posterior(X: Array, y: Array, X_test: Array) -> Array:
    """Return QDA's probability of each class for each column of X_test, of shape (K, n_test)."""
    return bayes_posterior(X_test, *class_moments(X, y))


def lda_posterior(X: Array, y: Array, X_test: Array) -> Array:
    """Return LDA's probability of each class for each column of X_test, of shape (K, n_test)."""
    priors, means, _ = class_moments(X, y)
    centred, K = X - means[:, y], len(priors)
    C = centred @ centred.T / (len(y) - K)
    return bayes_posterior(X_test, priors, means, np.array([C] * K))


def empirical_covariance(X: Array) -> Array:
    """Return the (p, p) empirical covariance of the m columns of X, whose law has mean 0."""
    X = as_columns(X, len(X))
    return np.asarray(X @ X.T / X.shape[1])


def marchenko_pastur_edges(p: int, n: int) -> tuple[float, float]:
    """Return the limits of the smallest and of the largest eigenvalue of the empirical covariance
    of n samples of N(0, I), when n and p grow in this ratio.
    """
    root = np.sqrt(p / n)
    return max(1 - root, 0) ** 2, (1 + root) ** 2


def toeplitz_covariance(p: int, alpha: float) -> Array:
    """Return the (p, p) matrix whose entry (a, b) is α to the power |a − b|."""
    return np.asarray(alpha ** abs(np.arange(p)[:, None] - np.arange(p)))


def wishart_covariance(p: int, q: int, rng: Generator = RNG) -> Array:
    """Return ZZᵀ/q, for a new (p, q) matrix Z of independent N(0, 1) entries."""
    return empirical_covariance(rng.normal(size=(p, q)))


def sample_mixture(
    n: int, priors: Array, means: Array, covariances: Array, rng: Generator = RNG
) -> tuple[Array, Array]:
    """Return (X, y): n independent samples of the Gaussian mixture, with their labels."""
    y = rng.choice(len(priors), size=n, p=priors)
    X = rng.normal(size=(len(means), n))
    for label, C in enumerate(covariances):
        variances, axes = eigh(C)  # a singular C has no Cholesky factor
        X[:, y == label] = axes * np.sqrt(variances.clip(0)) @ X[:, y == label]
    return X + means[:, y], y


def covariance_distance(A: Array, B: Array, name: str) -> float:
    """Return d(A, B), where name is "frobenius", "fisher" or "kl"."""
    A, B = np.atleast_2d(A, B)
    if name == "frobenius":
        return float(norm(A - B))
    ratios = eigvals(solve(A, B)).real
    if name == "fisher":
        return float(norm(np.log(ratios)))
    return float(np.sum(ratios - 1 - np.log(ratios)))


def knn_covariances(series: Array, y: Array, series_test: Array, k: int, name: str) -> Array:
    """Return, for each test series, the most frequent label among the k training series of least
    d(test covariance, training covariance).
    """
    train, test = ([empirical_covariance(X) for X in group] for group in (series, series_test))
    distances = np.array([[covariance_distance(A, B, name) for A in test] for B in train])
    return majority(y[nearest(distances, k)])


resampled_share = 1 - np.exp(-1)
symmetric_distances = ["frobenius", "fisher"]
invariant_distances = ["fisher", "kl"]
