"""The bias-complexity dilemma (Mallat, lecture 2). H[h, i] is the label that h gives to point i."""

import math
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from scipy.stats import binom

Array = NDArray[np.floating]


def empirical_risks(H: Array, y: Array) -> Array:
    """Return the empirical risk of each classifier, for the 0-1 loss."""
    return np.asarray(np.mean(np.not_equal(H, y), axis=-1))


def risk_minimiser(H: Array, y: Array) -> int:
    """Return the index of a classifier whose empirical risk is the least."""
    return int(np.argmin(empirical_risks(H, y)))


def true_risks(H: Array, mass: Array, eta: Array) -> Array:
    """Return the risk R(h) of each classifier, when X is point j with probability mass[j], and
    Y is then +1 with probability eta[j].
    """
    return np.asarray(np.where(np.equal(H, 1), np.subtract(1, eta), eta) @ mass)


def risk_bounds(R: Array, R_emp: Array) -> tuple[float, float, float]:
    """Return the three terms of Proposition 1, from left to right, given the risk and the
    empirical risk of each classifier.
    """
    return float(R.min()), float(R[R_emp.argmin()]), float(R.min() + 2 * abs(R - R_emp).max())


def hoeffding_bound(n: int, eps: float, a: float, b: float) -> Any:
    """Return Hoeffding's bound on the probability that the mean of n independent variables in
    [a, b] is at least eps away from its expectation.
    """
    return 2 * np.exp(-2 * np.asarray(n, dtype=float) * eps**2 / (b - a) ** 2)


def pac_epsilon(size: int, n: int, delta: float, largest_loss: float) -> Any:
    """Return the ε of Theorem 1, for `size` classifiers and a loss in [0, largest_loss].

    Unlike np.log, math.log takes an integer of any size. n may be an array of sample sizes.
    """
    spread = (math.log(size) + np.log(2 / delta)) / 2
    return largest_loss * np.sqrt(spread / np.asarray(n, dtype=float))


def pac_sample_size(size: int, eps: float, delta: float) -> int:
    """Return the least integer n for which the ε of Theorem 1 is at most eps, for the 0-1 loss."""
    return int(np.ceil((np.log(size) + np.log(2 / delta)) / (2 * eps**2)))


def fluctuations(H: Array, mass: Array, eta: Array, n: int, runs: int, seed: int) -> Array:
    """Return a vector of `runs` independent draws of the largest |R(h) − R̃(h)| in the class, each
    from a new sample of n pairs (X, Y).
    """
    rng, R = np.random.default_rng(seed), true_risks(H, mass, eta)
    # A sample matters only by how often it holds each pair (point, label).
    counts = rng.multinomial(n, np.append(mass * eta, mass * (1 - eta)), runs)
    R_emp = counts @ np.hstack([H != 1, H != -1]).T / n
    return np.asarray(abs(R - R_emp).max(axis=1))


def coverage(gaps: Array, size: int, n: int, delta: float) -> float:
    """Return the fraction of these fluctuations that are at most the ε of Theorem 1."""
    return float(np.mean(gaps <= pac_epsilon(size, n, delta, 1)))


def linear_class(X: Array, levels: Array) -> Array:
    """Return H for the classifiers sign(⟨w, x⟩ − b) whose d + 1 parameters are all among `levels`:
    a row for each (w, b), in any order, and a column for each column of X.
    """
    parameters = np.array(list(product(levels, repeat=len(X) + 1)))
    w, b = parameters[:, :-1], parameters[:, -1:]
    return np.where(w @ X - b >= 0, 1.0, -1.0)


def quantised_epsilon(d: int, N: int, n: int, delta: float) -> float:
    """Return the ε of Theorem 1 for the linear classifiers in dimension d, with N levels for each
    parameter and the 0-1 loss.
    """
    return float(np.sqrt(((d + 1) * np.log(N) + np.log(2 / delta)) / (2 * n)))


def nearest_neighbour(X_train: Array, y_train: Array, X_new: Array) -> Array:
    """Return, for each column of X_new, the label of the nearest column of X_train."""
    return np.asarray(y_train[cdist(X_new.T, X_train.T).argmin(axis=1)])


def held_out_error(y_hat: Array, y: Array, delta: float) -> tuple[float, float]:
    """Return (test error, ε) for one classifier: by Hoeffding's bound, its risk is within ε of its
    test error with probability at least 1 − δ.
    """
    return float(np.mean(y_hat != y)), float(pac_epsilon(1, len(y), delta, 1))


def auc(scores: Array, y: Array) -> float:
    """Return the fraction of the pairs (a positive sample, a negative one) in which the positive
    has the higher score. A tie counts for ½.
    """
    positive, negative = scores[y == 1, None], scores[y == -1]
    return float(np.mean((positive > negative) + (positive == negative) / 2))


def winner_errors(H: Array, y: Array, n_public: int) -> tuple[float, float]:
    """Return (public error, private error) of the first classifier that has the least error on
    the first n_public samples. The other samples are private.
    """
    wrong = y != H[risk_minimiser(H[:, :n_public], y[:n_public])]
    return float(wrong[:n_public].mean()), float(wrong[n_public:].mean())


def expected_best_error(k: int, n: int, risk: float) -> float:
    """Return the exact expectation of the least of k error rates on n samples, when each classifier
    errs on each sample independently, with probability `risk`.

    The least count M has E[M] = Σ P(M > j), and it exceeds j when all k counts do.
    """
    return float(np.sum(binom.sf(np.arange(n), n, risk) ** k) / n)


logarithm_base = "e"
