"""Right answers by other methods and in other styles. The audit loads this as a submission."""

import math
import random

import numpy as np
from scipy.interpolate import BarycentricInterpolator
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error, zero_one_loss
from sklearn.model_selection import KFold, LeaveOneOut


def zero_one_risk_by_library(y_hat, y):
    return zero_one_loss(y, y_hat)


def lq_risk_by_norm(y_hat, y, q):
    return np.linalg.norm(y - y_hat, q) / len(y) ** (1 / q)


def lq_risk_by_loop(y_hat, y, q):
    errors = [abs(a - b) for a, b in zip(y_hat, y, strict=True)]
    return max(errors) if math.isinf(q) else (sum(e**q for e in errors) / len(y)) ** (1 / q)


def holdout_errors_by_two_calls(learner, X, y, n_train):
    A, B, a, b = X[:, :n_train], X[:, n_train:], y[:n_train], y[n_train:]
    return [mean_squared_error(a, learner(A, a, A)), mean_squared_error(b, learner(A, a, B))]


def kfold_error_by_library(learner, X, y, k):
    total = 0
    for train, test in KFold(k).split(X.T):
        y_hat = learner(X_train=X[:, train], y_train=y[train], X_new=X[:, test])
        total += np.sum((y_hat - y[test]) ** 2)
    return total / len(y)


def kfold_error_by_rolling(learner, X, y, k):
    errors = []
    for fold in range(k):
        size = len(y) // k + (fold < len(y) % k)
        errors += list(learner(X[:, size:], y[size:], X)[:size] - y[:size])
        X, y = np.roll(X, -size, axis=1), np.roll(y, -size)
    return np.mean(np.square(errors))


def leave_one_out_error_by_vectors(learner, X, y):
    total = 0
    for i in range(len(y)):
        keep = np.arange(len(y)) != i
        total += (learner(X[:, keep], y[keep], X[:, i]) - y[i]) ** 2
    return total / len(y)


def leave_one_out_error_by_library(learner, X, y):
    splits = LeaveOneOut().split(y)
    return mean_squared_error(y, [learner(X[:, a], y[a], X[:, b])[0] for a, b in splits])


def lagrange_by_loops(x, y, t):
    def basis(i, point):
        return math.prod((point - x[j]) / (x[i] - x[j]) for j in range(len(x)) if j != i)

    return [sum(y[i] * basis(i, point) for i in range(len(x))) for point in t]


def lagrange_by_normal_equations(x, y, t):
    V = np.vander(x)
    return np.polyval(np.linalg.inv(V.T @ V) @ V.T @ y, t)


def lagrange_by_library(x, y, t):
    return BarycentricInterpolator(x, y)(t) if len(x) > 1 else np.full(len(t), y[0])


def noisy_samples_by_sorting(f, n, low, high, variance, seed):
    np.random.seed(seed)
    noise = variance**0.5 * np.random.randn(n)
    x = np.sort(low + (high - low) * np.random.rand(n))
    return x, f(x) + noise


def noisy_samples_by_the_standard_library(f, n, low, high, variance, seed):
    random.seed(seed)
    x = [random.uniform(low, high) for _ in range(n)]
    return x, [random.gauss(value, math.sqrt(variance)) for value in f(x)]


def ridge_polynomial_by_inverse(x, y, gamma, b):
    V = np.matrix([[point**j for j in range(len(b))] for point in x])
    return (V.T * V + gamma * np.diag(b)).I * V.T * y[:, None]


def ridge_polynomial_by_the_dual(x, y, gamma, b):
    V = x[:, None] ** np.arange(len(b))
    return (V / b).T @ np.linalg.solve((V / b) @ V.T + gamma * np.eye(len(x)), y)


def ridge_polynomial_by_library(x, y, gamma, b):
    features = np.vander(x, len(b), increasing=True) / np.sqrt(b)
    return Ridge(alpha=gamma, fit_intercept=False).fit(features, y).coef_ / np.sqrt(b)


def bias_variance_by_moments(learner, X, Y, X_new, truth):
    terms = []
    for j, target in enumerate(truth):
        errors = np.array([learner(X, y, X_new[:, [j]])[0] - target for y in Y])
        terms.append([errors.mean() ** 2, np.mean(errors**2) - errors.mean() ** 2])
    return np.mean(terms, axis=0)


def network_by_columns(weights, sigma, X):
    def output(h):
        for depth, W in enumerate(weights):
            h = W.dot(sigma(h) if depth else h)
        return h

    return np.column_stack([output(x) for x in X.T])


def lipschitz_bound_by_eigenvalues(weights, alpha):
    return math.prod(alpha * np.linalg.eigvalsh(W.T @ W)[-1] ** 0.5 for W in weights) / alpha


def largest_slope_by_loop(weights, sigma, X, X_other):
    first, second = (network_by_columns(weights, sigma, A) for A in (X, X_other))
    pairs = zip(first.T, second.T, X.T, X_other.T, strict=True)
    return max(math.dist(g, h) / math.dist(u, v) for g, h, u, v in pairs)


def squaring_network_by_convolution(w, b):
    h = np.array([0.0, 1.0])
    for weight, bias in zip(w, b, strict=True):
        h *= weight
        h[0] += bias
        h = np.convolve(h, h)
    return h
