"""td3: Neighbours, trees and discriminant analysis

The statement is in td3.ipynb. Write each function in place of its `raise NotImplementedError`,
and keep its name. To check your work: grader check td3 td3.py
"""

import matplotlib.pyplot as plt
import numpy as np

# What the statement gives you. Its experiments are left out.


rng = np.random.default_rng(0)


def two_discs(n):
    """A small disc (class 0) that touches a large one (class 1), with n points in each."""
    y = np.repeat([0, 1], n)
    z = 4 * y + (1 + 2 * y) * np.sqrt(rng.random(2 * n)) * np.exp(2j * np.pi * rng.random(2 * n))
    return np.array([z.real, z.imag]), y


def show_regions(axes, predict, X, y, title):
    """`predict` takes a (2, n_test) array, and returns a label for each column."""
    u, v = np.meshgrid(*[np.linspace(row.min() - 2, row.max() + 2, 60) for row in X])
    labels = np.reshape(predict(np.array([u.ravel(), v.ravel()])), u.shape)
    axes.pcolormesh(u, v, labels, cmap="coolwarm", alpha=0.3)
    axes.scatter(*X, c=y, cmap="coolwarm", s=12)
    axes.set(title=title, aspect="equal")


X_discs, y_discs = two_discs(20)


def error_rates(n, means, covariances):
    """The test errors of Bayes' rule, QDA and LDA, with n training samples in two classes."""
    mixture = np.array([0.5, 0.5]), means, np.array(covariances)
    (X, y), (Z, truth) = sample_mixture(n, *mixture), sample_mixture(2000, *mixture)
    posteriors = bayes_posterior(Z, *mixture), qda_posterior(X, y, Z), lda_posterior(X, y, Z)
    return [float(np.mean(np.argmax(P, axis=0) != truth)) for P in posteriors]


def draw_series(n, p, m, alphas):
    y = rng.integers(len(alphas), size=n)
    roots = np.array([np.linalg.cholesky(toeplitz_covariance(p, alpha)) for alpha in alphas])
    return roots[y] @ rng.normal(size=(n, p, m)), y


# 1
def knn_classify(X, y, X_test, k):
    """Return, for each column of X_test, the most frequent label among its k nearest samples."""
    raise NotImplementedError


# 1
def knn_regress(X, y, X_test, k):
    """Return, for each column of X_test, the mean of y over its k nearest samples."""
    raise NotImplementedError


# 2
def sphere_points(p, n, radius):
    """Return n independent points, uniform on the sphere of this radius, as a (p, n) array."""
    raise NotImplementedError


# 2
def spheres_accuracy(p, n, r1, r2, trials):
    """Return the share of the trials in which 1-NN classifies a point of the outer sphere
    rightly. Each trial draws its own point, and its own n/2 samples on each sphere.
    """
    raise NotImplementedError


# 3
def best_split(X, y):
    """Return (j, t), the feature and the threshold of a split of least weighted Gini impurity."""
    raise NotImplementedError


# 3
def tree_predict(X, y, X_test, depth):
    """Return the labels that the greedy tree of at most this depth gives the columns of X_test."""
    raise NotImplementedError


# 4
def bootstrap(X, y):
    """Return (X_star, y_star): n samples drawn uniformly with replacement, with their labels."""
    raise NotImplementedError


# 4
resampled_share = ...


# 4
def bagging(learner, X, y, X_test, m):
    """Return the majority vote of m calls learner(X_star, y_star, X_test), one a resample."""
    raise NotImplementedError


# 4
def forest_predict(X, y, X_test, depth, m):
    """Return the majority vote of m trees of at most this depth, each grown on its own resample."""
    raise NotImplementedError


# 5
def mixture_density(X, priors, means, covariances):
    """Return the density of the Gaussian mixture at each column of X, of shape (n,)."""
    raise NotImplementedError


# 5
def bayes_posterior(X, priors, means, covariances):
    """Return P(y = i | x), of shape (K, n): a row for each class, a column for each point."""
    raise NotImplementedError


# 5
def quadratic_boundary(priors, means, covariances):
    """Return (A, b, c), with A symmetric, such that log(π₀f₀(x) / π₁f₁(x)) = xᵀAx + bᵀx + c."""
    raise NotImplementedError


# 5
def linear_boundary(priors, means, C):
    """Return (b, c) such that log(π₀f₀(x) / π₁f₁(x)) = bᵀx + c, when both covariances are C."""
    raise NotImplementedError


# 6
def class_moments(X, y):
    """Return the estimated (priors, means, covariances), of shapes (K,), (p, K) and (K, p, p)."""
    raise NotImplementedError


# 6
def qda_posterior(X, y, X_test):
    """Return QDA's probability of each class for each column of X_test, of shape (K, n_test)."""
    raise NotImplementedError


# 6
def lda_posterior(X, y, X_test):
    """Return LDA's probability of each class for each column of X_test, of shape (K, n_test)."""
    raise NotImplementedError


# 7
def empirical_covariance(X):
    """Return the (p, p) empirical covariance of the m columns of X, whose law has mean 0."""
    raise NotImplementedError


# 7
def marchenko_pastur_edges(p, n):
    """Return the limits of the smallest and of the largest eigenvalue of the empirical
    covariance of n samples of N(0, I), when n and p grow in this ratio.
    """
    raise NotImplementedError


# 8
def toeplitz_covariance(p, alpha):
    """Return the (p, p) matrix whose entry (a, b) is α to the power |a − b|."""
    raise NotImplementedError


# 8
def wishart_covariance(p, q):
    """Return ZZᵀ/q, for a new (p, q) matrix Z of independent N(0, 1) entries."""
    raise NotImplementedError


# 8
def sample_mixture(n, priors, means, covariances):
    """Return (X, y): n independent samples of the Gaussian mixture, with their labels."""
    raise NotImplementedError


# 9
def covariance_distance(A, B, name):
    """Return d(A, B), where name is "frobenius", "fisher" or "kl"."""
    raise NotImplementedError


# 9
symmetric_distances = ...


# 9
invariant_distances = ...


# 9
def knn_covariances(series, y, series_test, k, name):
    """Return, for each test series, the most frequent label among the k training series of least
    d(test covariance, training covariance).
    """
    raise NotImplementedError
