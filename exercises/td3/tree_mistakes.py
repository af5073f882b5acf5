"""Known wrong splits and trees."""

from collections.abc import Callable
from typing import Any

import numpy as np

from exercises.common.drawing import Array
from exercises.td3.trees import best_splits, entropy, error_rate, gini
from grader.checks import mistake
from reference import td3 as right


@mistake(
    "best_split",
    "Your split minimises G(left) + G(right). Weight each impurity by the size of its side.",
)
def unweighted(X: Array, y: Array) -> Any:
    return tuple(best_splits(X, y, weighted=False)[0])


@mistake("best_split", "Your split has the least entropy. The statement asks for Gini's impurity.")
def by_entropy(X: Array, y: Array) -> Any:
    return tuple(best_splits(X, y, entropy)[0])


@mistake(
    "best_split",
    "Your split makes the fewest errors, as in §3.1.2. The statement asks for Gini's impurity.",
)
def by_errors(X: Array, y: Array) -> Any:
    return tuple(best_splits(X, y, error_rate)[0])


@mistake("best_split", "Your t is a sample's value. Put it halfway to the next value.")
def at_a_sample(X: Array, y: Array) -> Any:
    j, t = right.best_split(X, y)
    return j, X[j][X[j] <= t].max()


def _tree(
    X: Array,
    y: Array,
    X_test: Array,
    depth: int,
    *,
    goes_left: Callable[[Array, float], Array] = np.less_equal,
    needs_a_gain: bool = False,
    reuses: bool = True,
) -> Array:
    """The right tree, unless an option says otherwise."""
    labels = np.full(X_test.shape[1], np.bincount(y).argmax())
    if depth <= 0 or not np.ptp(y) or not np.ptp(X, axis=1).any():
        return labels
    j, t = right.best_split(X, y)
    left, test_left = X[j] <= t, goes_left(X_test[j], t)
    if needs_a_gain and _cost(y[left]) + _cost(y[~left]) >= _cost(y) - 1e-9:
        return labels
    kept = reuses | (np.arange(len(X)) != j)
    for train, test in ((left, test_left), (~left, ~test_left)):
        node = X[kept][:, train], y[train], X_test[kept][:, test], depth - 1
        labels[test] = _tree(*node, goes_left=goes_left, needs_a_gain=needs_a_gain, reuses=reuses)
    return labels


def _cost(y: Array) -> float:
    return float(len(y) * gini(np.bincount(y) / len(y)))


@mistake("tree_predict", "Your tree is one level too deep. At depth 0 the root is a leaf.")
def too_deep(X: Array, y: Array, X_test: Array, depth: int) -> Any:
    return _tree(X, y, X_test, depth + 1)


@mistake("tree_predict", "Your tree is one level too shallow. At depth 1 the root is split.")
def too_shallow(X: Array, y: Array, X_test: Array, depth: int) -> Any:
    return _tree(X, y, X_test, depth - 1)


@mistake(
    "tree_predict",
    "Your labels are those of a tree that stops when no split lowers the impurity. Split all the "
    "same: the next level may gain.",
    erratum="E3.3",
)
def stops_without_gain(X: Array, y: Array, X_test: Array, depth: int) -> Any:
    return _tree(X, y, X_test, depth, needs_a_gain=True)


@mistake(
    "tree_predict",
    "Your labels are those of a tree that uses each feature once, which §3.1.2 may do because its "
    "features are binary. A real feature can be split again.",
)
def each_feature_once(X: Array, y: Array, X_test: Array, depth: int) -> Any:
    return _tree(X, y, X_test, depth, reuses=False)


@mistake("tree_predict", "A point with xⱼ = t goes left: test ≤, not <.")
def strict_threshold(X: Array, y: Array, X_test: Array, depth: int) -> Any:
    return _tree(X, y, X_test, depth, goes_left=np.less)
