"""Data that no hyperplane separates, for the tasks that count errors and those on twins."""

import numpy as np
from numpy.random import Generator

from exercises.common.digits import two_kinds
from exercises.common.drawing import Array, Case, Cloud, labels, log_uniform, two_digits
from reference import td5 as right

CLEAR = 1e-3  # no score is nearer to 0, so that rounding decides no label

# Test points just either side of the boundary, with scores near ±0.0015. One of them comes twice,
# and so does a width.
CLOSE_CALL = (
    np.array([[-1.0, 1.0]]),
    np.array([-1.0, 1.0]),
    np.array([[0.0015, 0.0015, -0.0015, 0.0015, 2.0, 1.0, -3.0]]),
    np.array([1.0, 1.0, -1.0, -1.0, 1.0, 1.0, -1.0]),
    np.array([1.0, 1.2, 1.0]),
    5.0,
)


def nested(rng: Generator, p: int, n: int) -> Cloud:
    """One class inside the other. Neither is Gaussian, and their covariances are not diagonal."""
    y, mixing = labels(rng, n), np.eye(p) + rng.normal(0, 0.5 / p**0.5, (p, p))
    X = mixing @ (rng.exponential(size=(p, n)) - 1) * np.where(y > 0, 0.7, 1.4) + 0.2 * y
    return (X + rng.normal(size=(p, 1))).round(2), y


def digits(rng: Generator, n: int) -> Cloud:
    """Shrunk to 7 × 7 pixels. Those of the corners stay blank, so covariances are singular."""
    X, y = two_kinds(rng, labels(rng, n))
    return X.reshape(7, 4, 7, 4, n).mean(axis=(1, 3)).reshape(49, n).round(3), y


def curves(
    rng: Generator, p: int, n: int, m: int, widths: int = 4, gamma: float | None = None
) -> Case | None:
    X, y = nested(rng, p, n + m)
    sets = X[:, :n], y[:n], X[:, n:], y[n:]
    sigmas = rng.permutation(np.geomspace(0.4, 1.4, widths) * p**0.5).round(2)
    gamma = gamma or log_uniform(rng, 0.5, 30)
    is_fair = np.ptp(y[:n]) and all(_is_clear(X, y, n, sigma, gamma) for sigma in sigmas)
    train, test = right.error_curves(*sets, sigmas, gamma)
    return (*sets, sigmas, gamma) if is_fair and np.any(train != test) else None


def twins(rng: Generator, n: int, p: int | None = None) -> Case | None:
    """Of digits, unless a dimension is given. Each class has two samples or more."""
    X, y = nested(rng, p, n) if p else digits(rng, n)
    return (X, y, rng.normal(size=X.shape).round(2)) if abs(y.sum()) <= n - 4 else None


def one_small_class(rng: Generator, n: int, p: int) -> Case | None:
    """Of three samples, so that its covariance alone is singular."""
    case = twins(rng, n, p)
    return case if case and np.sum(case[1] > 0) == 3 else None


def comparisons(rng: Generator, n: int, p: int | None = None) -> Case | None:
    """The two errors differ, and neither is 0, so that each one is seen to be right."""
    if n < 12 or (case := twins(rng, n, p)) is None:
        return None
    (X, y, G), n_train = case, int(n * rng.uniform(0.25, 0.6))
    sigma, gamma = two_digits(0.6 * np.sqrt(X.var(axis=1).sum())), log_uniform(rng, 0.5, 30)
    both = X, right.gaussian_twins(X, y, G)
    is_fair = np.ptp(y[:n_train]) and all(_is_clear(Z, y, n_train, sigma, gamma) for Z in both)
    case = X, y, G, n_train, sigma, gamma
    return case if is_fair and len({0, *right.twin_errors(*case)}) == 3 else None


def _is_clear(X: Array, y: Array, n: int, sigma: float, gamma: float) -> bool:
    K = right.gaussian_kernel(X[:, :n], X, sigma)
    scores = right.decision_values(K, *right.kernel_lssvm(K[:, :n], y[:n], gamma))
    return bool(abs(scores).min() > CLEAR)
