"""TD7, a sample submission. It counts in bits, adds b, and stops before 3.3."""

import itertools

import numpy as np


def empirical_risks(H, y):
    return np.array([np.count_nonzero(row * y < 0) for row in H]) / len(y)


def risk_minimiser(H, y):
    risks = list(empirical_risks(H, y))
    return risks.index(min(risks))


def true_risks(H, mass, eta):
    return (H < 0) @ (mass * eta) + (H > 0) @ (mass * (1 - eta))


def risk_bounds(R, R_emp):
    best = np.min(R)
    return best, R[np.argmin(R_emp)], best + 2 * np.max(np.abs(R_emp - R))


def hoeffding_bound(n, eps, a, b):
    return 2 / np.exp(2 * n * (eps / (b - a)) ** 2)


def pac_epsilon(size, n, delta, largest_loss):
    return largest_loss * (np.log2(2 * size / delta) / (2 * n)) ** 0.5


def pac_sample_size(size, eps, delta):
    return int((pac_epsilon(size, 1, delta, 1) / eps) ** 2) + 1


def fluctuations(H, mass, eta, n, runs, seed):
    rng = np.random.default_rng(seed)
    R = true_risks(H, mass, eta)
    gaps = np.zeros(runs)
    for run in range(runs):
        points = rng.choice(len(mass), size=n, p=mass)
        y = np.where(rng.random(n) < eta[points], 1, -1)
        gaps[run] = np.abs(empirical_risks(H[:, points], y) - R).max()
    return gaps


def coverage(gaps, size, n, delta):
    return np.sum(gaps < pac_epsilon(size, n, delta, 1)) / len(gaps)


def linear_class(X, levels):
    rows = []
    for b in levels:
        for w in itertools.product(levels, repeat=X.shape[0]):
            rows.append(np.where(np.dot(w, X) + b < 0, -1, 1))
    return np.array(rows)


def quantised_epsilon(d, N, n, delta):
    entropy = (d + 1) * np.log(N)
    return np.sqrt((entropy - np.log(delta / 2)) / (2 * n))


def nearest_neighbour(X_train, y_train, X_new):
    squares = np.sum(X_train**2, axis=0) - 2 * X_new.T @ X_train
    return y_train[np.argmin(squares, axis=1)]


def held_out_error(y_hat, y, delta):
    return empirical_risks(y_hat[None], y)[0], pac_epsilon(1, len(y), delta, 1)


def auc(scores, y):
    gaps = np.subtract.outer(scores[y > 0], scores[y < 0])
    return np.mean(gaps > 0)
