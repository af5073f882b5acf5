"""Known wrong trainings. Each is random, so it is recognised by the trace that it leaves."""

from itertools import pairwise
from typing import Any

import numpy as np

from exercises.common.drawing import Array
from exercises.td1 import symptoms
from grader.checks import mistake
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


@mistake(
    "train_perceptron",
    "The neurons of your first layer are all alike. Neurons that start equal stay equal: draw the "
    "first weights at random.",
    recognise=symptoms.has_twin_neurons,
)
def starts_at_zero(*case: Any) -> Any:
    return _train(*case, epochs=2, spread=0)


@mistake(
    "train_perceptron",
    "Your network favours the digits that come last in a sorted training set. Either the "
    "samples are not shuffled before each epoch, or the rate is so high that the last steps undo "
    "the others.",
    recognise=symptoms.favours_the_last_digits,
)
def never_shuffles(*case: Any) -> Any:
    return _train(*case, epochs=8, shuffles=False)


@mistake(
    "train_perceptron",
    "Your first layer still looks like its random draw. Either it is never updated, or its steps "
    "are too small or too few for the size of its first weights.",
    recognise=symptoms.is_still_random,
)
def trains_the_top_alone(*case: Any) -> Any:
    return _train(*case, epochs=8, frozen=1)
