"""Cases for trees and their votes, and all that a right answer may give where splits tie."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.special import entr

from exercises.common.chance import Range, frequency_range
from exercises.common.drawing import Array, Case
from exercises.td3.clouds import among, cloud, labels

Impurity = Callable[[Array], Array]  # of the classes' shares, along the last axis
CALLS = 80  # of a random function, to measure a frequency
MANY_CALLS = 400  # where they are cheap, and the frequency must be known closely
STRAYS = 0.01  # a bound on the share of the trees that stray from `band_labels`


def gini(shares: Array) -> Array:
    return np.asarray(1 - (shares**2).sum(axis=-1))


def entropy(shares: Array) -> Array:
    return np.asarray(entr(shares).sum(axis=-1))


def error_rate(shares: Array) -> Array:
    return np.asarray(1 - shares.max(axis=-1))


def best_splits(X: Array, y: Array, impurity: Impurity = gini, weighted: bool = True) -> Array:
    """Each (j, t) of least cost, as a row. It tries them all, where the reference sorts."""
    values = np.sort(X)
    features, cuts = np.nonzero(values[:, :-1] < values[:, 1:])
    thresholds = (values[features, cuts] + values[features, cuts + 1]) / 2
    left, cost = X[features] <= thresholds[:, None], np.zeros(len(features))
    for side in (left, ~left):
        sizes = side.sum(axis=1)
        cost += sizes**weighted * impurity(side @ np.eye(y.max() + 1)[y] / sizes[:, None])
    return np.asarray(np.c_[features, thresholds][cost <= cost.min(initial=np.inf) + 1e-9])


def tree_labels(X: Array, y: Array, X_test: Array, depth: int) -> Array:
    """Whether some greedy tree gives each label (a row) to each test point (a column)."""

    @cache
    def below(node: tuple[int, ...], depth: int) -> Array:
        samples = np.array(node)
        counts = np.bincount(y[samples], minlength=y.max() + 1)
        is_leaf = depth == 0 or counts.max() == len(node)
        if is_leaf or not len(splits := best_splits(X[:, samples], y[samples])):
            return np.outer(counts == counts.max(), np.ones(X_test.shape[1], bool))
        permitted = np.zeros((len(counts), X_test.shape[1]), bool)
        for j, t in splits:
            left = X[int(j), samples] <= t
            sides = (below(tuple(samples[side]), depth - 1) for side in (left, ~left))
            permitted |= np.where(X_test[int(j)] <= t, *sides)
        return permitted

    return below(tuple(range(len(y))), depth)


def telling_cloud(rng: Generator, p: int, n: int, K: int) -> Case:
    """Gini has one best split, which neither entropy nor the error rate would choose."""
    while True:
        best = best_splits(*(case := cloud(rng, p, n, K)))
        rivals = (best_splits(*case, impurity) for impurity in (entropy, error_rate))
        if len(best) == 1 and not any((rival == best).all(axis=1).any() for rival in rivals):
            return case


# Counted once each, its samples would have their best split at 2.5.
REPEATS = (
    np.array([[0.0, 0, 0, 0, 1, 1, 1, 1, 2, 3, 4]]),
    np.array([0, 0, 0, 0, 1, 1, 1, 1, 1, 0, 0]),
)


def repeated_values(rng: Generator, p: int, n: int) -> Case:
    """Small even integers, and one feature that is constant."""
    X = 2.0 * rng.permuted(np.tile(np.arange(n) % 4, (p, 1)), axis=1) - 2
    X[rng.integers(p)] = 5
    return X, labels(rng, n, 3)


def close_call(order: int) -> Case:
    """Two binary features, whose splits have costs that differ by 3.5 × 10⁻⁵."""
    y, rank = np.repeat([0, 1], [47, 52]), np.r_[:47, :52]
    X = np.array([rank >= np.where(y, 9, 30), rank >= np.where(y, 28, 45)], float)
    return X[::order].copy(), y


def tree_problem(rng: Generator, p: int, n: int, K: int, depth: int, n_test: int = 30) -> Case:
    X, y = cloud(rng, p, n, K)
    return X, y, _off_the_thresholds(rng, X, n_test), depth


def telling_problem(rng: Generator, p: int, n: int, depth: int) -> Case:
    X, y = telling_cloud(rng, p, n, 3)
    return X, y, _off_the_thresholds(rng, X, 40), depth


def _off_the_thresholds(rng: Generator, X: Array, n: int) -> Array:
    """Samples have two decimals, so thresholds are multiples of 0.005."""
    return (among(rng, X, n) + 0.001).round(3)


def integer_problem(rng: Generator, p: int, n: int, depth: int) -> Case:
    """Equal samples may have different labels, and test points may lie on a threshold."""
    return *repeated_values(rng, p, n), rng.integers(-2, 5, (p, 30)).astype(float), depth


def parity(bits: int) -> Case:
    """Only the last split gains. Repeats and spare depth keep other faults from showing here."""
    corners = np.indices((2,) * bits, float).reshape(bits, -1)
    X = np.tile(corners, 3)
    return X, X.sum(axis=0).astype(int) % 2, corners, 2 * bits


def alternating(n: int) -> Case:
    """Each split takes one sample off an end, so the tree has depth n − 1."""
    X = np.arange(n, dtype=float)[None]
    return X, np.arange(n) % 2, X + 0.1, 100


def numbered(rng: Generator, p: int, n: int) -> Case:
    """No two samples are equal, so that a resample shows which were drawn."""
    X, y = cloud(rng, p, n, min(n, 3))
    X[0] = rng.permutation(n) + 0.5
    return X, y


def presence(n: int, resamples: int) -> Range:
    """Of the share of the resamples that hold a given sample."""
    return frequency_range(1 - (1 - 1 / n) ** n, resamples)


def resample_ranges(n: int, resamples: int) -> dict[str, Range]:
    return {"presence": presence(n, resamples), "draws": frequency_range(1 / n, n * resamples)}


def bootstrap_ranges(X: Array, y: Array) -> dict[str, Range]:
    return resample_ranges(len(y), MANY_CALLS)


def erratic(X: Array, y: Array, X_test: Array) -> Array:
    """A learner whose answers change with any change of its samples."""
    return np.asarray(y[np.rint(100 * (X.sum() + X_test[-1])).astype(int) % len(y)])


def bagging_problem(rng: Generator, p: int, n: int, m: int, n_test: int = 20) -> Case:
    X, y = numbered(rng, p, n)
    return erratic, X, y, rng.normal(size=(p, n_test)).round(2), m


def bagging_ranges(learner: object, X: Array, y: Array, X_test: Array, m: int) -> dict[str, Range]:
    return resample_ranges(len(y), m)


def own_classes(rng: Generator, n: int, m: int) -> Case:
    """Points of a line, each its own class. A full tree answers with the nearest that it has seen.

    For n = 10, it gives a sample its label with probability a = 0.651, and any one other label
    with at most b = 0.242. That label gets as many of 200 votes with probability at most
    (1 − (√a − √b)²)²⁰⁰ < 10⁻⁹, by Chernoff's bound.
    """
    X = rng.permutation(rng.uniform(0.5, 2, n).cumsum()).round(2)[None]
    return X, rng.permutation(n), X[:, :-1], n, m


def more_features_than_samples(rng: Generator) -> Case:
    """One tree on four samples. Five copies of a feature split them as it does alone."""
    X, y, X_test, depth, m = own_classes(rng, 4, 1)
    return X.repeat(5, axis=0), y, X_test.repeat(5, axis=0), depth, m


def held_law(n: int) -> Array:
    """The chance that a resample holds 0, 1, … of the first n − 1 samples, draw after draw."""
    finds_another = (n - 1 - np.arange(n)) / n
    draw = np.diag(1 - finds_another) + np.diag(finds_another[:-1], 1)
    return np.asarray(np.linalg.matrix_power(draw, n)[0])


def one_tree_ranges(X: Array, y: Array, X_test: Array, depth: int, m: int) -> dict[str, Any]:
    at_most = enumerate(held_law(len(y)).cumsum()[:-1])
    return {
        "presence": presence(len(y), CALLS),
        "held": [(count, *frequency_range(chance, CALLS)) for count, chance in at_most],
    }


# No resample of three ties, and 7 of the 27 hold the last sample twice or more.
THREE_EQUAL = np.ones((1, 3)), np.array([0, 0, 1]), np.ones((1, 1)), 2, 1


def three_equal_range(*case: Any) -> Range:
    return frequency_range(7 / 27, MANY_CALLS)


def narrow_lead(leader: int) -> Case:
    """Equal samples in ten classes, so that a tree is one leaf. One class has 8, the others 5.

    It leads alone in 36.5 % of the resamples, so it has the most votes and not the median one.
    Any other leads or ties in 8.8 %. One of them gets as many of 200 votes once in 5 × 10⁸.
    """
    y = np.r_[np.tile(np.arange(10), 5), [leader] * 3]
    return np.ones((1, len(y))), y, np.ones((1, 1)), 2, 200


def leading_label(X: Array, y: Array, X_test: Array, depth: int, m: int) -> Array:
    return tree_labels(X, y, X_test, depth)


def three_bands(rng: Generator, p: int, depth: int) -> Case:
    """A small class between two large ones, along one feature. The others are noise.

    13 of the 25 trees stray from `band_labels` with probability below 10⁻¹⁸.
    """
    band, names = rng.permutation(np.repeat([0, 1, 2], [26, 8, 26])), rng.permutation(3)
    X, X_test, j = rng.uniform(0, 9, (p, 60)), np.full((p, 3), 4.5), rng.integers(p)
    X[j], X_test[j] = 4 * band + rng.uniform(0, 1, 60), [0.5, 4.5, 8.5]
    return X.round(2), names[band], X_test, depth, 25


def band_labels(X: Array, y: Array, X_test: Array, depth: int, m: int) -> Array:
    """With one split, the small class goes to either of the others."""
    permitted = np.eye(3, dtype=bool)[:, tree_labels(X, y, X_test, 2).argmax(axis=0)]
    permitted[:, 1] ^= depth == 1
    return permitted
