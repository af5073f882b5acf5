"""Affinity matrices, with degrees that differ and a diagonal that counts in them."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from hypothesis import strategies as st
from numpy.linalg import eigh, eigvalsh, norm
from numpy.random import Generator

from exercises.common.drawing import Array, Case, gaussians, labels, log_uniform, until_fair
from exercises.td4.cuts import RIVALS, is_the_same_cut
from exercises.td4.pace import LEAST_NORM, Pace, has_the_pace
from reference.td4 import harmonic_labels, laplacian, normalised_labels

SMALL, LARGE = 7, 60  # the most that n can be
LEAST_GAP = 1e-3  # of propagation
LEAST_ENTRY = 0.01  # of the unit eigenvector
SEPARATION = 1e-3, 0.05  # λ₂, and λ₃ − λ₂, as shares of the largest eigenvalue

TRIANGLE = np.array([[1.0, 1, 3], [1, 2, 1], [3, 1, 4]])
KITE = np.array([[1.0, 1, 4, 1], [1, 1, 1, 2], [4, 1, 2, 3], [1, 2, 3, 1]])
# Its entries are uneven, so that no natural start of a power method misses the eigenvector.
TWO_PAIRS = np.array([[5.0, 1, 4, 2], [1, 6, 1, 7], [4, 1, 3, 1], [2, 7, 1, 5]])
# Its unknown points are tied to the known ones above all, so that a few updates are enough.
EASY = np.array([[1.0, 1, 9, 3], [1, 2, 2, 8], [9, 2, 1, 1], [3, 8, 1, 2]]), np.array([-1.0, -1.0])
# At the statement's limits: short scores, and nearly 5,000 updates.
SLOWEST = (
    np.array(
        [[7, 1, 0.003, 0.004], [1, 6, 0.002, 0.001], [0.003, 0.002, 1, 2], [0.004, 0.001, 2, 1.8]]
    ),
    np.array([1.0, -1.0]),
)


def labelled(most: int, known: Literal["some", "half"] = "some") -> st.SearchStrategy[Case]:
    """With half the points known, a transposed block of K has the right shape."""

    def attempt(rng: Generator) -> Case | None:
        n = 2 * int(rng.integers(2, most // 2 + 1)) if known == "half" else _size(rng, most)
        m = n // 2 if known == "half" else int(rng.integers(2, n - 1))
        K, y_known = _affinities(rng, n), labels(rng, m)
        scores = harmonic_labels(K, y_known), normalised_labels(K, y_known)
        has_both_signs = all(s.min() < -0.01 and s.max() > 0.01 for s in scores)
        return (K, y_known) if has_both_signs and _is_fair(K, y_known, "quick") else None

    return until_fair(attempt)


def weakly_labelled() -> st.SearchStrategy[Case]:
    """Few points are known, and some others are barely tied to them."""

    def attempt(rng: Generator) -> Case | None:
        n, m = _size(rng, LARGE), int(rng.integers(2, 6))
        is_far = (np.arange(n) >= m) & (rng.random(n) < 0.6)
        ties = np.where(is_far[:, None] == is_far, 1, log_uniform(rng, 0.002, 0.1))
        K, y_known = _rounded(_affinities(rng, n) * ties), labels(rng, m)
        is_fair = _gap(K, m) < 4 * LEAST_GAP and _is_fair(K, y_known, "slow")
        return (K, y_known) if is_fair else None

    return until_fair(attempt)


def clustered(most: int, unlike: str | None = None) -> st.SearchStrategy[Case]:
    """(K,), on which the method named `unlike` gives other groups than the one asked for."""

    def attempt(rng: Generator) -> Case | None:
        K = _affinities(rng, _size(rng, most))
        if (cut := _clear_cut(K)) is None:
            return None
        if unlike is None:
            return (K,) if abs(cut.sum()) < len(K) - 2 else None  # no group of one point
        return None if is_the_same_cut(RIVALS[unlike](K), cut) else (K,)

    return until_fair(attempt)


def barely_cut(n: int) -> Case:
    """(K,), whose eigenvector is v: it has an entry of about 0.011 on each side of 0.

    With unit weights, every eigenvalue but 0 is n. Adding a multiple of vvᵀ lowers that of v alone.
    """
    v = np.r_[np.linspace(1, 2, n // 2 - 1), -np.linspace(0.5, 3, n - n // 2 - 1)]
    v -= v.mean()
    v = np.random.default_rng(0).permutation(np.r_[v / norm(v), 0.011, -0.011])
    return (_rounded(1 + 0.9 * np.outer(v, v) / abs(v).max() ** 2),)


def lopsided() -> st.SearchStrategy[Case]:
    """(K,), whose larger group has two thirds of the points or more, and 10 more than the other."""

    def attempt(rng: Generator) -> Case | None:
        K = _affinities(rng, _size(rng, LARGE))
        cut = _clear_cut(K)
        return (K,) if cut is not None and abs(cut.sum()) >= max(10, len(K) / 3) else None

    return until_fair(attempt)


def propagation(K: Array, y_known: Array) -> Callable[[Array], Array]:
    """One update of the unknown scores."""
    m = len(y_known)
    B = (K / K.sum(axis=0))[m:]
    inflow, inner = B[:, :m] @ y_known, B[:, m:]
    return lambda scores: inflow + inner @ scores


def _clear_cut(K: Array) -> Array | None:
    """The two groups, unless a small error in the eigenvector could change them."""
    values, vectors = eigh(laplacian(K))
    is_apart = np.all(np.diff(values[:3]) >= np.multiply(SEPARATION, values[-1]))
    return np.sign(vectors[:, 1]) if is_apart and abs(vectors[:, 1]).min() >= LEAST_ENTRY else None


def _size(rng: Generator, most: int) -> int:
    return int(rng.integers(max(5, most // 5), most + 1))


def _affinities(rng: Generator, n: int) -> Array:
    """A Gaussian kernel on two classes. One time in two, each point has a weight of its own."""
    X = gaussians(rng, int(rng.integers(1, 4)), n, gap=rng.uniform(0, 1))[0]
    squares = norm(X[:, :, None] - X[:, None, :], axis=0) ** 2
    weights = np.exp(rng.uniform(-0.7, 0.7, n)) if rng.random() < 0.5 else np.ones(n)
    K = np.exp(-squares / (np.mean(squares) * rng.uniform(0.2, 1))) * np.outer(weights, weights)
    return _rounded(K)


def _rounded(K: Array) -> Array:
    return np.maximum(K.round(4), 1e-4)


def _gap(K: Array, m: int) -> float:
    """1 less the spectral radius of the block of KD⁻¹ that acts on the unknown scores."""
    roots = np.sqrt(K.sum(axis=1))
    return float(1 - abs(eigvalsh((K / np.outer(roots, roots))[m:, m:])).max())


def _is_fair(K: Array, y_known: Array, pace: Pace) -> bool:
    m, scores = len(y_known), normalised_labels(K, y_known)
    if _gap(K, m) < LEAST_GAP or norm(scores) < LEAST_NORM:
        return False
    return has_the_pace(propagation(K, y_known), scores, pace)
