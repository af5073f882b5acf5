"""Right answers by other methods and in other styles. The audit loads this as a submission."""

import math
import random
from collections import Counter

import numpy as np
import scipy.linalg
from scipy import stats


def last_mode(labels):
    """Of tied labels it takes the largest, and the reference the smallest."""
    counts = Counter(map(int, labels))
    return max(counts, key=lambda label: (counts[label], label))


def knn_classify_by_loops(X, y, X_test, k):
    samples = list(zip(X.T.tolist(), y, strict=True))
    ranked = (sorted(samples, key=lambda s: math.dist(s[0], x)) for x in X_test.T.tolist())
    return [last_mode(label for _, label in neighbours[:k]) for neighbours in ranked]


def knn_regress_by_inner_products(X, y, X_test, k):
    squares = (X_test**2).sum(axis=0)[:, None] - 2 * X_test.T @ X + (X**2).sum(axis=0)
    return y[np.argpartition(squares, k - 1)[:, :k]].mean(axis=1, keepdims=True)


def sphere_points_by_scipy(p, n, radius):
    return radius * stats.uniform_direction(p).rvs(n).T


def spheres_accuracy_by_cosines(p, n, r1, r2, trials):
    outer, inner = 2 * np.random.beta((p - 1) / 2, (p - 1) / 2, (2, n // 2, trials)).max(axis=1) - 1
    return np.mean(2 * r1**2 * (1 - outer) < r1**2 + r2**2 - 2 * r1 * r2 * inner)


def impurity(labels):
    return len(labels) - sum(count**2 for count in Counter(labels).values()) / len(labels)


def best_split_by_last_tie(X, y):
    best, least = None, math.inf
    for j, row in enumerate(X):
        values = np.unique(row)
        for t in values[:-1] + np.diff(values) / 2:
            cost = impurity(y[row <= t].tolist()) + impurity(y[row > t].tolist())
            if cost <= least:
                best, least = [j, t], cost
    return best


def grow(X, y, depth):
    split = depth and len(set(y)) > 1 and best_split_by_last_tie(X, y)
    if not split:
        return last_mode(y)
    left = X[split[0]] <= split[1]
    return (*split, grow(X[:, left], y[left], depth - 1), grow(X[:, ~left], y[~left], depth - 1))


def descend(node, x):
    while isinstance(node, tuple):
        j, t, left, right = node
        node = right if x[j] > t else left
    return node


def tree_predict_by_nodes(X, y, X_test, depth):
    root = grow(X, y, depth)
    return np.array([descend(root, x) for x in X_test.T], dtype=float)


def bootstrap_by_counts(X, y):
    counts = np.random.multinomial(len(y), np.full(len(y), 1 / len(y)))
    return np.repeat(X, counts, axis=1), np.repeat(y, counts)


def bagging_by_standard_library(learner, X, y, X_test, m):
    draws = [random.choices(range(len(y)), k=len(y)) for _ in range(m)]
    votes = [learner(X[:, drawn], y[drawn], X_test) for drawn in draws]
    return list(map(last_mode, zip(*votes, strict=True)))


def forest_predict_by_nodes(X, y, X_test, depth, m):
    roots = [grow(*bootstrap_by_counts(X, y), depth) for _ in range(m)]
    return [last_mode(descend(root, x) for root in roots) for x in X_test.T]


def mixture_density_by_formula(X, priors, means, covariances):
    total = np.zeros(X.shape[1])
    for prior, mean, C in zip(priors, means.T, covariances, strict=True):
        inverse, constant = np.linalg.inv(C), np.sqrt((2 * np.pi) ** len(C) * np.linalg.det(C))
        total += [prior * np.exp(-d @ inverse @ d / 2) / constant for d in X.T - mean]
    return total


def bayes_posterior_by_scipy(X, priors, means, covariances):
    laws = map(stats.multivariate_normal, means.T, covariances)
    logs = np.log(priors)[:, None] + np.vstack([law.logpdf(X.T) for law in laws])
    joint = np.exp(logs - logs.max(axis=0))
    return joint / joint.sum(axis=0)


def quadratic_boundary_by_expansion(priors, means, covariances):
    (P, Q), (u, v) = map(np.linalg.pinv, covariances), means.T
    volumes = np.log(np.linalg.det(covariances[0]) / np.linalg.det(covariances[1]))
    c = (v @ Q @ v - u @ P @ u - volumes) / 2 + np.log(priors[0] / priors[1])
    return [np.matrix(Q - P) / 2, (P @ u - Q @ v)[:, None], c]


def linear_boundary_by_quadratic(priors, means, C):
    return quadratic_boundary_by_expansion(priors, means, [C, C])[1:]


def class_moments_by_likelihood(X, y):
    groups = [X[:, y == label] for label in np.unique(y)]
    priors = [group.shape[1] / len(y) for group in groups]
    means = np.array([group.mean(axis=1) for group in groups]).T
    return priors, means, [np.cov(group, bias=True) for group in groups]


def qda_posterior_by_likelihood(X, y, X_test):
    return bayes_posterior_by_scipy(X_test, *class_moments_by_likelihood(X, y))


def lda_posterior_by_linear_scores(X, y, X_test):
    priors, means, _ = class_moments_by_likelihood(X, y)
    W = np.linalg.solve(np.atleast_2d(np.cov(X - means[:, y])), means)
    scores = X_test.T @ W - (W * means).sum(axis=0) / 2 + np.log(priors)
    odds = np.exp(scores.T - scores.max(axis=1))
    return odds / odds.sum(axis=0)


def lda_posterior_by_weighted_mean(X, y, X_test):
    priors, means, _ = class_moments_by_likelihood(X, y)
    C = sum(prior * np.cov(X[:, y == label]) for label, prior in enumerate(priors))
    return bayes_posterior_by_scipy(X_test, priors, means, [C] * len(priors))


def empirical_covariance_by_outer_products(X):
    return np.mean([np.outer(x, x) for x in X.T], axis=0)


def marchenko_pastur_edges_by_expansion(p, n):
    c = p / n
    return np.array([1 + c - 2 * c**0.5 if p < n else 0, 1 + c + 2 * c**0.5])


def toeplitz_covariance_by_scipy(p, alpha):
    return scipy.linalg.toeplitz([alpha**lag for lag in range(p)])


def wishart_covariance_by_columns(p, q):
    return sum(np.outer(z, z) for z in np.random.randn(q, p)) / q


def sample_mixture_by_blocks(n, priors, means, covariances):
    rng = np.random.default_rng()
    sizes = np.diff(np.round(n * np.cumsum([0, *priors]))).astype(int)
    blocks = map(rng.multivariate_normal, means.T, covariances, sizes)
    return np.vstack(list(blocks)).T, np.repeat(range(len(priors)), sizes)


def covariance_distance_by_halved_divergence(A, B, name):
    if name == "frobenius":
        return np.trace((A - B) @ (A - B)) ** 0.5
    if name == "fisher":
        return np.sqrt(np.sum(np.log(scipy.linalg.eigh(B, A, eigvals_only=True)) ** 2))
    M = np.linalg.inv(A) @ B
    return (np.trace(M) - len(M) - np.log(np.linalg.det(M))) / 2


def knn_covariances_by_sorting(series, y, series_test, k, name):
    train, labels = [X @ X.T for X in series], []
    for X in series_test:
        distances = [covariance_distance_by_halved_divergence(X @ X.T, B, name) for B in train]
        labels.append(last_mode(label for _, label in sorted(zip(distances, y, strict=True))[:k]))
    return labels
