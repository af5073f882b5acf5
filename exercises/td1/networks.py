"""Cases for the feed-forward pass and exercise 4."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator

from exercises.common.drawing import Array, Case, log_uniform, until_fair
from exercises.td1.inputs import Cases, sizes
from reference.td1 import backpropagate, feed_forward, train_epoch

NAMES = ("relu", "sigmoid", "sign")
CLEARANCE = 1e-3  # from the kink of relu and the jump of sign


def by_hand(name: str) -> Case:
    """(X, labels, weights, biases, name), with two features, two neurons and two classes."""
    X, labels = np.array([[1.0, 0.0, -1.0], [2.0, 1.0, 1.0]]), np.array([0, 1, 1])
    weights = [np.array([[1.0, -1.0], [2.0, 1.0]]), np.array([[1.0, 0.5], [-1.0, 1.0]])]
    return X, labels, weights, [np.array([1.5, -0.5]), np.array([0.5, -1.0])], name


def network_of(rng: Generator, widths: Sequence[int], n: int, name: str) -> Case:
    """(X, labels, weights, biases, name), where no rounding decides and every gradient counts."""
    while True:
        X, labels = rng.normal(0.3, 1, (widths[0], n)).round(2), rng.integers(widths[-1], size=n)
        weights: list[Array] = [
            rng.normal(0, 1.5 / p**0.5, (N, p)).round(3) for p, N in pairwise(widths)
        ]
        biases: list[Array] = [rng.normal(0, 0.5, N).round(3) for N in widths[1:]]
        hidden = [feed_forward(X, weights[:i], biases[:i], name) for i in range(1, len(weights))]
        gradients = backpropagate(X, labels, weights, biases, name)[0]
        is_clear = name == "sigmoid" or all(abs(T).min() > CLEARANCE for T in hidden)
        is_bent = all(T.min() < 0 < T.max() for T in hidden)
        if is_clear and is_bent and (name == "sign" or min(map(norm, gradients)) > 1e-3):
            return X, labels, weights, biases, name


def networks(name: str, depths: Sequence[int], largest: int = 6) -> Cases:
    """`depths` are the numbers of hidden layers to choose from."""

    def attempt(rng: Generator) -> Case:
        p, k, n = sizes(rng, largest, 3)
        hidden = rng.integers(2, largest + 1, rng.choice(depths))
        return network_of(rng, [p, *hidden, k], n, name)

    return until_fair(attempt)


def of_each_depth() -> list[Case]:
    rng = np.random.default_rng(1)
    depths = [([3, 2], "relu"), ([2, 4, 3, 2], "sigmoid"), ([2, 3, 4, 3, 2], "relu")]
    return [network_of(rng, widths, 5, name) for widths, name in [*depths, ([3, 4, 2, 3], "sign")]]


def extreme_networks() -> list[Case]:
    """One sample, one neuron, square layers, the greatest depth and width, an absent class."""
    rng = np.random.default_rng(2)
    X, labels, *layers = network_of(rng, [3, 4, 5], 6, "sigmoid")
    return [
        network_of(rng, [3, 4, 2], 1, "relu"),
        network_of(rng, [1, 1, 2], 4, "sigmoid"),
        (X, labels % 3, *layers),
        *(network_of(rng, [4] * 7, 4, name) for name in NAMES),
        network_of(rng, [3, 4], 5, "sign"),
        network_of(rng, [30, 3, 30, 10], 30, "relu"),
    ]


def with_copies(case: Case) -> Case:
    """Its first sample comes three times."""
    X, labels, *layers = case
    return np.c_[X[:, 0], X, X[:, 0]], np.r_[labels[0], labels, labels[0]], *layers


def at_the_jump(name: str) -> Case:
    """(X, weights, biases, name), whose hidden neurons receive 0 exactly, and nearly 0."""
    weights = [np.array([[1.0], [-2.0]]), np.array([[1.0, 3.0]])]
    return np.array([[0.0, 1e-12, -1e-12, 0.5]]), weights, [np.r_[0.0, 1], np.r_[0.5]], name


def confident(case: Case) -> Case:
    """The same network, with scores in the thousands."""
    X, labels, weights, biases, name = case
    return X, labels, [*weights[:-1], (1000 * weights[-1]).round()], biases, name


def unlabelled(case: Case) -> Case:
    return case[0], *case[2:]


def epochs(name: str, batch: Callable[[int], int], depths: Sequence[int] = (1,)) -> Cases:
    """Of 6, 12 or 30 samples, and a batch size that depends on their number."""

    def attempt(rng: Generator) -> Case | None:
        n, (p, k) = int(rng.choice([6, 12, 30])), sizes(rng, 5, 2)
        widths = [p, *rng.integers(2, 6, rng.choice(depths)), k]
        case: Case = (*network_of(rng, widths, n, name), log_uniform(rng, 0.01, 1), batch(n))
        is_stable = max(map(norm, train_epoch(*case)[0])) < 10  # a divergence magnifies rounding
        return case if is_stable else None

    return until_fair(attempt)


def scores_of(rng: Generator, k: int, n: int, is_large: bool = False) -> tuple[Array, Array]:
    """Large scores come in columns that lie far apart, the last with a hopeless label."""
    S, labels = rng.normal(0, 2, (k, n)), rng.integers(k, size=n)
    if is_large:
        S += np.resize([0, 9000, -9000], n)
        S[labels[-1], -1] -= 900
    return S.round(2), labels


def scores(largest: int, is_large: bool = False) -> Cases:
    def attempt(rng: Generator) -> Case:
        k, n = sizes(rng, largest - 2, 2)
        return scores_of(rng, k, n + 2 * is_large, is_large)

    return until_fair(attempt)


def extreme_scores() -> list[Case]:
    """One sample, a square matrix, an absent class, a tie, the largest size and scores, copies."""
    rng = np.random.default_rng(3)
    return [
        scores_of(rng, 3, 1),
        scores_of(rng, 4, 4),
        (scores_of(rng, 5, 3)[0], np.array([1, 0, 1])),
        (np.array([[1e4, -1e4, 1e4], [1e4, -1e4, -1e4]]), np.array([0, 1, 0])),
        scores_of(rng, 30, 30),
        with_copies(scores_of(rng, 3, 2)),
    ]
