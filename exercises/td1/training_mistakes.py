"""Known wrong trainings. Each is random, so it is recognised by the trace that it leaves."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.linalg import norm, svd

from exercises.common.drawing import Array
from exercises.td1.assertions import predicted
from grader.checks import Failure, mistake
from reference import td1 as right


def _train(
    *case: Any, epochs: int, spread: float = 1, shuffles: bool = True, frozen: int = 0
) -> right.Network:
    """The first `frozen` layers keep their first weights."""
    X, labels, hidden, name = case
    rng, widths = np.random.default_rng(0), [len(X), *hidden, 10]
    weights: list[Array] = [
        rng.normal(0, spread * np.sqrt(2 / p), (N, p)) for p, N in pairwise(widths)
    ]
    biases: list[Array] = [np.zeros(N) for N in widths[1:]]
    for _ in range(epochs):
        order = rng.permutation(len(labels)) if shuffles else np.arange(len(labels))
        moved, biases = right.train_epoch(
            X[:, order], labels[order], weights, biases, name, right.RATES[name], 50
        )
        weights = [*weights[:frozen], *moved[frozen:]]
    return weights, biases


def _has_twin_neurons(failure: Failure) -> bool:
    weights, biases = failure.output
    return bool(np.allclose(weights[0], weights[0][0]) and np.ptp(biases[-1]) > 0)


def _recalls(failure: Failure) -> Array:
    """For each digit, the share of its training images that the network gets right."""
    X, labels, _, name = failure.args
    return np.bincount(labels, predicted(failure.output, name, X) == labels) / np.bincount(labels)


def _favours_the_last_digits(failure: Failure) -> bool:
    """Even a short training on shuffled digits gives any two of them a probability near 0.2."""
    (X, labels, _, name), (weights, biases) = failure.args, failure.output
    share = right.softmax(right.feed_forward(X, weights, biases, name))[-2:].sum() / len(labels)
    # A network of noise may favour any digit, but it has not moved towards the data.
    has_learnt_the_last = _recalls(failure)[-1] > 0.9 and _alignment(failure) > 1.5
    return bool(np.all(np.diff(labels) >= 0) and share > 0.26 and has_learnt_the_last)


def _alignment(failure: Failure) -> float:
    """The first layer's weight on the span of the ten mean images: about 1 for a random draw."""
    (X, labels, *_), W = failure.args, failure.output[0][0]
    basis = svd(X @ np.eye(10)[labels], full_matrices=False)[0]
    return float((norm(W @ basis) / norm(W)) ** 2 * len(X) / 10)


def _is_still_random(failure: Failure) -> bool:
    has_learnt = _recalls(failure).mean() > 0.3
    return bool(failure.args[3] != "sign" and has_learnt and _alignment(failure) < 1.3)


@mistake(
    "train_perceptron",
    "The neurons of your first layer are all alike. Neurons that start equal stay equal: draw the "
    "first weights at random.",
    recognise=_has_twin_neurons,
)
def starts_at_zero(*case: Any) -> Any:
    return _train(*case, epochs=2, spread=0)


@mistake(
    "train_perceptron",
    "Your network favours the digits that come last in a sorted training set. Do you shuffle the "
    "samples before each epoch?",
    recognise=_favours_the_last_digits,
)
def never_shuffles(*case: Any) -> Any:
    return _train(*case, epochs=8, shuffles=False)


@mistake(
    "train_perceptron",
    "Your first layer still looks like its random draw. Either it is never updated, or its steps "
    "are too small or too few for the size of its first weights.",
    recognise=_is_still_random,
)
def trains_the_top_alone(*case: Any) -> Any:
    return _train(*case, epochs=8, frozen=1)
