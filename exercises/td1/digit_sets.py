"""Real digits to train on and to test on, altered so that mnist.npz is of no help."""

from functools import cache

import numpy as np
from hypothesis import strategies as st
from numpy.random import Generator

from exercises.common.digits import mnist
from exercises.common.drawing import Array, Case
from grader.checks import generators

PER_DIGIT = 100  # in each set


@cache
def _thumbnails() -> Array:
    """14 × 14 pixels, between 0 and 1."""
    return np.asarray(mnist()[0].reshape(14, 2, 14, 2, -1).mean(axis=(1, 3)) / 255).reshape(196, -1)


def altered_digits(rng: Generator, is_sorted: bool = False) -> Case:
    """(X, labels, X_test, labels_test), with pixels moved, digits renamed and ink thinned."""
    kinds = [np.flatnonzero(mnist()[1] == digit) for digit in rng.permutation(10)]
    columns = np.array([rng.choice(kind, (2, PER_DIGIT), replace=False) for kind in kinds])
    pixels, labels = rng.permutation(196), np.repeat(np.arange(10), PER_DIGIT)
    X, X_test = (
        (_thumbnails()[np.ix_(pixels, chosen)] * rng.uniform(0.85, 1, len(chosen))).round(1)
        for chosen in (columns[:, 0].ravel(), columns[:, 1].ravel())
    )
    order = np.arange(len(labels)) if is_sorted else rng.permutation(len(labels))
    return X[:, order], labels[order], X_test, labels


def trainings(hidden: list[int], name: str, is_sorted: bool = False) -> st.SearchStrategy[Case]:
    """(X, labels, hidden, name, (X_test, labels_test))."""

    def make(rng: Generator) -> Case:
        X, labels, *test = altered_digits(rng, is_sorted)
        return X, labels, hidden, name, tuple(test)

    return generators().map(make)
