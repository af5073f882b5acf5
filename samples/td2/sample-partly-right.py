"""TD2, a sample submission. It takes a variance for a deviation, and stops before 3.2."""

import numpy as np
from sklearn.model_selection import KFold


def zero_one_risk(y_hat, y):
    return 1 - np.count_nonzero(y_hat == y) / y.size


def lq_risk(y_hat, y, q):
    if np.isinf(q):
        return max(np.abs(y - y_hat))
    return np.power(np.sum(np.abs(y - y_hat) ** q) / y.size, 1 / q)


def holdout_errors(learner, X, y, n_train):
    X_train, X_test = np.hsplit(X, [n_train])
    y_train, y_test = np.split(y, [n_train])
    train = lq_risk(learner(X_train, y_train, X_train), y_train, 2)
    test = lq_risk(learner(X_train, y_train, X_test), y_test, 2)
    return train**2, test**2


def kfold_error(learner, X, y, k):
    total = 0
    for train, test in KFold(n_splits=k).split(y):
        order = np.r_[train, test]
        total += holdout_errors(learner, X[:, order], y[order], len(train))[1]
    return total / k


def leave_one_out_error(learner, X, y):
    return kfold_error(learner, X, y, X.shape[1])


def lagrange(x, y, t):
    values = np.zeros_like(t)
    for i in range(len(x)):
        term = y[i]
        for j in range(len(x)):
            if j != i:
                term = term * (t - x[j]) / (x[i] - x[j])
        values += term
    return values


def noisy_samples(f, n, low, high, variance, seed):
    state = np.random.RandomState(seed)
    x = state.uniform(low, high, size=n)
    return x, f(x) + state.randn(n) * variance


def ridge_polynomial(x, y, gamma, b):
    V = np.column_stack([x**j for j in range(len(b))])
    return np.linalg.solve(V.T @ V + gamma * np.diag(b), V.T @ y)


def bias_variance(learner, X, Y, X_new, truth):
    G = np.vstack([learner(X, Y[r], X_new) for r in range(Y.shape[0])])
    mean = G.mean(axis=0)
    return np.mean((mean - truth) ** 2), np.mean((G - mean) ** 2)


def network(weights, sigma, X):
    H = weights[0] @ X
    for W in weights[1:]:
        H = W @ sigma(H)
    return H


def lipschitz_bound(weights, alpha):
    bound = alpha ** (len(weights) - 1)
    for W in weights:
        bound *= np.linalg.norm(W)
    return bound


def largest_slope(weights, sigma, X, X_other):
    gaps = network(weights, sigma, X) - network(weights, sigma, X_other)
    return np.sqrt(max((gaps**2).sum(axis=0) / ((X - X_other) ** 2).sum(axis=0)))
