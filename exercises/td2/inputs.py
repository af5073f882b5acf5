"""The arguments of each task. Numbers are rounded, so that a failing call is easy to read."""

from itertools import pairwise

import numpy as np
from numpy.linalg import cond, norm
from numpy.random import Generator

from exercises.common.drawing import Array, Case, log_uniform
from exercises.td2.functions import cubic, relu, sigmoid, smoother, square, threshold
from reference.td2 import largest_slope, network


def labels(rng: Generator, n: int, classes: int) -> Case:
    values = np.array([-1.0, 1.0]) if classes == 2 else np.arange(float(classes))
    y = rng.choice(values, n, p=rng.dirichlet(np.full(classes, 3)))
    return np.where(rng.random(n) < 0.6, rng.choice(values, n), y), y


def scores(rng: Generator, n: int, q: float | None, size: float = 1) -> Case:
    y = rng.normal(1, 2, n).round(2) * size
    y_hat = y + rng.normal(-0.5, 2, n).round(2) * size
    return y_hat.round(4), y, q or round(rng.uniform(1, 6), 1)


def samples(rng: Generator, p: int, n: int) -> Case:
    """(learner, X, y). The labels drift, so that each way of cutting folds has its own error."""
    X = rng.normal(1, 1, (p, n)).round(2)
    return smoother, X, (X[0] + np.linspace(0, 3, n) + rng.normal(0, 1, n)).round(2)


def repeated_samples(rng: Generator, p: int, n: int) -> Case:
    learner, X, y = samples(rng, p, n)
    return learner, X.round(), y.round()


def cut(rng: Generator, p: int, n: int, number: int) -> Case:
    """With n_train, or k."""
    return *samples(rng, p, n), number


def uneven_folds(rng: Generator, p: int, k: int) -> Case:
    return cut(rng, p, k * int(rng.integers(2, 6)) + int(rng.integers(2, k)), k)


def even_folds(rng: Generator, p: int, k: int) -> Case:
    return cut(rng, p, k * int(rng.integers(2, 5)), k)


def coin_tosses(rng: Generator, n: int, *number: int) -> Case:
    """Distinct samples with labels ±1: predicting 0 costs the same on each, whatever the folds."""
    return rng.permutation(2 * n).reshape(2, n) / 2, rng.choice([-1.0, 1.0], n), *number


def nodes(rng: Generator, n: int) -> Array:
    """Shuffled, and unevenly spaced."""
    spread = np.cos(np.pi * (rng.permutation(n) + rng.uniform(0.2, 0.8, n)) / n)
    return np.asarray(spread * rng.uniform(0.9, 1.5) + rng.uniform(-0.3, 0.3)).round(2)


def interpolation(rng: Generator, n: int, size: int, at_nodes: bool = False) -> Case | None:
    x, t = nodes(rng, n), rng.uniform(-1.6, 1.6, size).round(2) + 0.005
    t = rng.permutation(np.append(t, x)) if at_nodes else t
    return (x, rng.normal(1, 2, n).round(2), t.round(3)) if cond(np.vander(x)) <= 1e4 else None


def penalised_fit(rng: Generator, n: int, m: int, gamma: float | None = None) -> Case | None:
    x, gamma = rng.uniform(-1.2, 1.5, n).round(2), gamma or log_uniform(rng, 0.02, 5)
    b, V = np.array([log_uniform(rng, 0.1, 10) for _ in range(m + 1)]), np.vander(x, m + 1, True)
    y = (cubic(x) + rng.normal(0, 0.5, n)).round(2)
    return (x, y, gamma, b) if cond(V.T @ V + gamma * np.diag(b)) <= 1e7 else None


def sampling(rng: Generator, n: int, variance: float) -> Case:
    low = round(rng.uniform(-3, -1.5), 1)
    return cubic, n, low, round(rng.uniform(0.3, 1.2), 1), variance, int(rng.integers(2**31 - 1))


def replicas(rng: Generator, p: int, n: int, runs: int, size: int) -> Case:
    X, X_new = (rng.normal(0.5, 1, (p, count)).round(2) for count in (n, size))
    Y = X[0] ** 2 + rng.normal(0, 1.5, (runs, n))
    return smoother, X, Y.round(2), X_new, (X_new[0] ** 2).round(2)


def layers(rng: Generator, depth: int, widths: tuple[int, int] = (2, 5)) -> list[Array]:
    sides = rng.integers(widths[0], widths[1] + 1, depth + 1)
    return [rng.normal(0.1, 0.7, (out, into)).round(1) for into, out in pairwise(sides)]


def bounded(rng: Generator, depth: int, widths: tuple[int, int] = (2, 5)) -> Case | None:
    weights, alpha = layers(rng, depth, widths), float(rng.choice([0.25, 0.5, 1.5, 3]))
    return (weights, alpha) if all(W.any() for W in weights) else None


def forward(rng: Generator, depth: int, n: int, widths: tuple[int, int] = (2, 5)) -> Case | None:
    weights = layers(rng, depth, widths)
    sigma = [relu, sigmoid, square, threshold][rng.integers(4)]
    X = rng.normal(0.3, 1, (weights[0].shape[1], n)).round(2)
    return (weights, sigma, X) if 0.1 < norm(network(weights, sigma, X)) < 1e6 else None


def pairs(rng: Generator, depth: int, n: int, widths: tuple[int, int] = (2, 5)) -> Case | None:
    if not (case := forward(rng, depth, n, widths)):
        return None
    X = case[-1]
    moves = rng.choice([-1, 1], X.shape) * rng.uniform(0.1, 1, X.shape) * rng.uniform(0.2, 2, n)
    case = *case, (X + moves).round(2)
    return case if 0.05 < largest_slope(*case) < 1e6 else None


def squarings(rng: Generator, depth: int) -> Case:
    w, b = (rng.choice([-1, 1], (2, depth)) * rng.uniform([[1.1], [0.2]], 1.5, (2, depth))).round(1)
    return w, b
