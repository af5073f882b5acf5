"""Right answers by other methods and in other styles. The audit loads this as a submission."""

import math
import random

import numpy as np
from scipy.stats import binom, rankdata
from sklearn.metrics import roc_auc_score, zero_one_loss
from sklearn.neighbors import KNeighborsClassifier


def empirical_risks_by_products(H, y):
    return (1 - H @ y / len(y)) / 2


def empirical_risks_by_loops(H, y):
    return [sum(a != b for a, b in zip(row, y, strict=True)) / len(y) for row in H]


def risk_minimiser_by_the_last(H, y):
    return len(H) - 1 - np.argmax((H @ y)[::-1])


def true_risks_by_correlation(H, mass, eta):
    return (1 - H @ (mass * (2 * eta - 1))) / 2


def risk_bounds_by_sorting(R, R_emp):
    chosen = sorted(zip(R_emp, R, strict=True))[0][1]
    return [min(R), chosen, min(R) + 2 * np.linalg.norm(R - R_emp, np.inf)]


def hoeffding_bound_by_capping(n, eps, a, b):
    return min(1, 2 * math.exp(-2 * (eps / (b - a)) ** 2) ** n)


def pac_epsilon_by_one_logarithm(size, n, delta, largest_loss):
    return math.sqrt(largest_loss**2 * math.log(2 * size / delta) / n / 2)


def pac_sample_size_by_search(size, eps, delta):
    n = 1
    while 2 * size * np.exp(-2 * n * eps**2) > delta:
        n += 1
    return n


def fluctuations_by_loop(H, mass, eta, n, runs, seed):
    np.random.seed(seed)
    R, gaps = true_risks_by_correlation(H, mass, eta), []
    for _ in range(runs):
        points = np.random.choice(len(mass), n, p=mass)
        y = 2 * np.random.binomial(1, eta[points]) - 1
        gaps.append(max(abs(R - empirical_risks_by_products(H[:, points], y))))
    return np.sort(gaps)


def fluctuations_by_the_standard_library(H, mass, eta, n, runs, seed):
    rng, R = random.Random(seed), true_risks_by_correlation(H, mass, eta)
    for _ in range(runs):
        points = rng.choices(range(len(mass)), mass, k=n)
        y = [1 if rng.random() < eta[j] else -1 for j in points]
        yield max(abs(R - empirical_risks_by_loops(H[:, points], y)))


def coverage_by_inversion(gaps, size, n, delta):
    return sum(2 * size * math.exp(-2 * n * gap**2) >= delta for gap in gaps) / len(gaps)


def linear_class_by_a_mesh(X, levels):
    b, *w = (axis.ravel() for axis in np.meshgrid(*[levels] * (len(X) + 1)))
    return 2 * (np.transpose(w) @ X >= b[:, None]) - 1


def linear_class_by_digits(X, levels):
    N, rows = len(levels), []
    for code in range(N ** (len(X) + 1)):
        b, *w = (levels[code // N**k % N] for k in range(len(X) + 1))
        rows.append([-1 if np.dot(w, x) - b < 0 else 1 for x in X.T])
    return rows


def quantised_epsilon_by_long_integers(d, N, n, delta):
    return ((math.log(N ** (d + 1)) + math.log(2 / delta)) / (2 * n)) ** 0.5


def nearest_neighbour_by_library(X_train, y_train, X_new):
    return KNeighborsClassifier(1).fit(X_train.T, y_train).predict(X_new.T)


def nearest_neighbour_by_loops(X_train, y_train, X_new):
    samples = list(zip(X_train.T, y_train, strict=True))
    return [min((np.linalg.norm(x - u), label) for u, label in samples)[1] for x in X_new.T]


def held_out_error_by_library(y_hat, y, delta):
    return np.array([zero_one_loss(y, y_hat), math.sqrt(-math.log(delta / 2) / (2 * y.size))])


def auc_by_library(scores, y):
    return roc_auc_score(y, scores)


def auc_by_ranks(scores, y):
    m = np.sum(y > 0)
    return (rankdata(scores)[y > 0].sum() - m * (m + 1) / 2) / (m * (len(y) - m))


def auc_by_loops(scores, y):
    wins = [(1 + np.sign(s - t)) / 2 for s in scores[y > 0] for t in scores[y < 0]]
    return sum(wins) / len(wins)


def winner_errors_by_loop(H, y, n_public):
    errors = [[np.mean(part) for part in np.split(row != y, [n_public])] for row in H]
    return min(errors, key=lambda pair: pair[0])


def expected_best_error_by_the_law(k, n, risk):
    below = 1 - (1 - binom.cdf(np.arange(-1, n + 1), n, risk)) ** k
    return np.diff(below) @ np.arange(n + 1) / n


def expected_best_error_by_sums(k, n, risk):
    def tail(j):
        return sum(math.comb(n, i) * risk**i * (1 - risk) ** (n - i) for i in range(j, n + 1))

    return sum(tail(j) ** k for j in range(1, n + 1)) / n
