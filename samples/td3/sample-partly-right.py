"""TD3, a sample submission. It trusts the course's formulas, and skips the trees."""

import numpy as np
from scipy.stats import multivariate_normal


def knn_classify(X, y, X_test, k):
    labels = []
    for x in X_test.T:
        order = np.argsort(np.linalg.norm(X.T - x, axis=1))
        labels.append(np.bincount(y[order[:k]]).argmax())
    return np.array(labels)


def sphere_points(p, n, radius):
    Z = np.random.rand(p, n)
    return radius * Z / np.linalg.norm(Z, axis=0)


def bootstrap(X, y):
    drawn = np.random.randint(0, len(y) - 1, len(y))
    return X[:, drawn], y[drawn]


def bagging(learner, X, y, X_test, m):
    votes = np.array([learner(*bootstrap(X, y), X_test) for _ in range(m)])
    return np.array([np.bincount(column).argmax() for column in votes.T])


def bayes_posterior(X, priors, means, covariances):
    densities = [multivariate_normal.pdf(X.T, means[:, i], C) for i, C in enumerate(covariances)]
    joint = priors[:, None] * np.vstack(densities)
    return joint / joint.sum(axis=0)


def linear_boundary(priors, means, C):
    (u, v), P = means.T, np.linalg.inv(C)
    return P @ (v - u), (v @ P @ v - u @ P @ u) / 2 + np.log(priors[0] / priors[1])


def class_moments(X, y):
    priors, means, covariances = [], [], []
    for label in np.unique(y):
        group = X[:, y == label]
        size, centred = group.shape[1], group - group.mean(axis=1, keepdims=True)
        priors.append(size / len(y))
        means.append(group.mean(axis=1))
        covariances.append(centred @ centred.T / (size * (size - 1)))
    return np.array(priors), np.array(means).T, np.array(covariances)


def qda_posterior(X, y, X_test):
    return bayes_posterior(X_test, *class_moments(X, y))


def empirical_covariance(X):
    return X @ X.T / X.shape[1]


def toeplitz_covariance(p, alpha):
    return np.array([[alpha ** abs(a - b) for a in range(p)] for b in range(p)])


def covariance_distance(A, B, name):
    M = np.linalg.inv(A) @ B
    if name == "frobenius":
        return np.linalg.norm(A - B)
    if name == "fisher":
        return np.linalg.norm(np.log(np.linalg.eigvals(M)))
    return np.trace(M) - len(M) + np.log(np.linalg.det(M))


def knn_covariances(series, y, series_test, k, name):
    train, labels = [empirical_covariance(X) for X in series], []
    for X in series_test:
        distances = [covariance_distance(empirical_covariance(X), B, name) for B in train]
        labels.append(np.bincount(y[np.argsort(distances)[:k]]).argmax())
    return np.array(labels)
