"""Known wrong answers to exercises 9 and 10."""

from typing import Any

import numpy as np
from numpy.linalg import eigh, solve

from exercises.common.drawing import Array
from exercises.td4 import symptoms
from exercises.td4.cuts import RIVALS
from exercises.td4.descent_mistakes import TOO_EARLY
from exercises.td4.near_misses import LABELS, solves
from grader.checks import Failure, mistake
from reference import td4 as right

TELLING = 7  # entries; fewer could agree by chance
SIGNS = "These are the signs of the scores. Return the real scores themselves."
ALL_POINTS = "You return a score for each of the n points. Return the last n − m only."


@mistake("harmonic_labels", SIGNS)
def harmonic_signs(K: Array, y_known: Array) -> Any:
    return np.sign(right.harmonic_labels(K, y_known))


@mistake("harmonic_labels", ALL_POINTS)
def harmonic_of_every_point(K: Array, y_known: Array) -> Any:
    return np.append(y_known, right.harmonic_labels(K, y_known))


@mistake("harmonic_labels", "The sign is reversed: the off-diagonal block of D − K is −Kₙₑ.")
def opposite_scores(K: Array, y_known: Array) -> Any:
    return -right.harmonic_labels(K, y_known)


@mistake(
    "harmonic_labels",
    "This is one step of averaging, D⁻¹Kₙₑyₑ. The unknown scores also pull on each other, "
    "through Kₙₙ.",
)
def one_step(K: Array, y_known: Array) -> Any:
    m = len(y_known)
    return K[m:, :m] @ y_known / K[m:].sum(axis=1)


@mistake(
    "harmonic_labels",
    "Each score is the weighted mean of the known labels alone. It is that of all its neighbours, "
    "the unknown ones included.",
)
def known_neighbours_only(K: Array, y_known: Array) -> Any:
    m = len(y_known)
    return K[m:, :m] @ y_known / K[m:, :m].sum(axis=1)


@mistake("normalised_labels", LABELS["harmonic"].hint, erratum="E4.13")
def not_normalised(K: Array, y_known: Array) -> Any:
    return LABELS["harmonic"].solve(K, y_known)


@mistake("normalised_labels", LABELS["symmetric"].hint)
def square_roots_of_degrees(K: Array, y_known: Array) -> Any:
    return LABELS["symmetric"].solve(K, y_known)


@mistake("normalised_labels", LABELS["no loops"].hint)
def degrees_without_loops(K: Array, y_known: Array) -> Any:
    return LABELS["no loops"].solve(K, y_known)


@mistake("normalised_labels", LABELS["not scaled back"].hint)
def not_scaled_back(K: Array, y_known: Array) -> Any:
    return LABELS["not scaled back"].solve(K, y_known)


@mistake("normalised_labels", "The known labels enter as yᵢ/Dᵢᵢ too: divide them by their degrees.")
def labels_not_scaled(K: Array, y_known: Array) -> Any:
    m = len(y_known)
    return K[m:].sum(axis=1) * solve(right.laplacian(K)[m:, m:], K[m:, :m] @ y_known)


@mistake("normalised_labels", SIGNS)
def normalised_signs(K: Array, y_known: Array) -> Any:
    return np.sign(right.normalised_labels(K, y_known))


@mistake("normalised_labels", ALL_POINTS)
def normalised_of_every_point(K: Array, y_known: Array) -> Any:
    return np.append(y_known, right.normalised_labels(K, y_known))


def _propagate(B: Array, y_known: Array, updates: int, reset: bool = True) -> Array:
    m = len(y_known)
    scores = np.append(y_known, np.zeros(len(B) - m))
    for _ in range(updates):
        scores = B @ scores
        scores[:m] = y_known if reset else scores[:m]
    return scores[m:]


UPDATES = [{"updates": 100}, {"updates": 1000}]


@mistake(
    "propagate_labels",
    TOO_EARLY,
    recognise=symptoms.spreads_too_little,
    tunings=[{"updates": n} for n in (20, 1000, 2000)],
)
def propagation_stops_early(K: Array, y_known: Array, updates: int) -> Any:
    return _propagate(K / K.sum(axis=0), y_known, updates)


@mistake(
    "propagate_labels",
    LABELS["harmonic"].hint,
    recognise=solves(LABELS, "harmonic"),
    erratum="E4.13",
    tunings=UPDATES,
)
def averages_the_neighbours(K: Array, y_known: Array, updates: int) -> Any:
    return _propagate(K / K.sum(axis=1, keepdims=True), y_known, updates)


@mistake(
    "propagate_labels",
    LABELS["symmetric"].hint,
    recognise=solves(LABELS, "symmetric"),
    tunings=UPDATES,
)
def spreads_symmetrically(K: Array, y_known: Array, updates: int) -> Any:
    return _propagate(K / np.sqrt(np.outer(K.sum(axis=1), K.sum(axis=1))), y_known, updates)


@mistake("propagate_labels", LABELS["no loops"].hint, recognise=solves(LABELS, "no loops"))
def propagates_without_loops(K: Array, y_known: Array) -> Any:
    return right.propagate_labels(K - np.diag(np.diag(K)), y_known, tol=1e-6)


@mistake(
    "propagate_labels",
    "The known labels have been washed out, and the scores only follow the degrees. Put the first "
    "m scores back to y_known after every update.",
    recognise=symptoms.has_forgotten_the_labels,
    erratum="E4.13",
    tunings=UPDATES,
)
def never_resets(K: Array, y_known: Array, updates: int) -> Any:
    return _propagate(K / K.sum(axis=0), y_known, updates, reset=False)


@mistake("propagate_labels", SIGNS)
def propagated_signs(K: Array, y_known: Array) -> Any:
    return np.sign(right.propagate_labels(K, y_known, tol=1e-6))


@mistake("propagate_labels", ALL_POINTS, recognise=symptoms.has_every_point)
def propagated_to_every_point(K: Array, y_known: Array) -> Any:
    return np.append(y_known, right.propagate_labels(K, y_known, tol=1e-6))


@mistake(
    "spectral_clustering",
    "These are the signs of the dominant eigenvector of D − K, which exercise 10 seems to ask "
    "for. It maximises the cost: take the second smallest eigenvalue.",
    erratum="E4.15",
)
def dominant_eigenvector(K: Array) -> Any:
    return RIVALS["dominant"](K)


@mistake(
    "spectral_clustering",
    "These are the signs of the third eigenvector. The second is column 1 in Python, which counts "
    "from 0, and column 2 in Matlab.",
)
def third_eigenvector(K: Array) -> Any:
    return RIVALS["third"](K)


@mistake(
    "spectral_clustering",
    "You take the second column of `eig`, whose eigenvalues may come in any order. Sort them, or "
    "in Python use `eigh`.",
)
def unsorted_eigenvalues(K: Array) -> Any:
    return np.sign(np.linalg.eig(right.laplacian(K))[1][:, 1].real)


@mistake(
    "spectral_clustering",
    "You take a row of the matrix of eigenvectors. They are its columns.",
)
def row_for_column(K: Array) -> Any:
    return RIVALS["row"](K)


@mistake(
    "spectral_clustering",
    "These groups come from the second eigenvector of K. That of D − K differs from it when the "
    "degrees are unequal.",
)
def eigenvector_of_the_affinities(K: Array) -> Any:
    return RIVALS["affinity"](K)


@mistake(
    "spectral_clustering",
    "These groups come from a normalised Laplacian. This function must use D − K itself.",
)
def normalised_laplacian(K: Array) -> Any:
    return -RIVALS["normalised"](K)


def _halves_the_points(failure: Failure) -> bool:
    """The middle point of an odd number may be on either side, or on neither."""
    v = eigh(right.laplacian(failure.args[0]))[1][:, 1]
    sides = np.sign(v - np.median(v))
    is_uneven = abs(failure.expected.sum()) >= 10
    return is_uneven and bool(abs(failure.output @ sides) == abs(sides).sum())


@mistake(
    "spectral_clustering",
    "You cut the eigenvector at its median. Cut it at 0: the groups may have different sizes.",
    recognise=_halves_the_points,
    tunings=[{"middle": 1}, {"middle": -1}],
)
def cut_at_the_median(K: Array, middle: int) -> Any:
    v = eigh(right.laplacian(K))[1][:, 1]
    return np.where(v == np.median(v), middle, np.sign(v - np.median(v)))


@mistake(
    "spectral_clustering",
    "Your groups cut the right eigenvector where k-means would, and not at 0. Take its signs.",
)
def k_means(K: Array) -> Any:
    return RIVALS["two means"](K)


@mistake(
    "spectral_clustering",
    "Your groups are right, and named 0 and 1. Name them −1 and +1.",
    recognise=symptoms.has_zeros_and_ones,
)
def zeros_and_ones(K: Array) -> Any:
    return (right.spectral_clustering(K) > 0) * 1.0


def _is_the_eigenvector(failure: Failure) -> bool:
    got, v = failure.output, eigh(right.laplacian(failure.args[0]))[1][:, 1]
    return len(v) >= TELLING and bool((got @ v) ** 2 > 0.9999 * (got @ got))


@mistake(
    "spectral_clustering",
    "This is the right eigenvector. Return its signs.",
    recognise=_is_the_eigenvector,
)
def eigenvector_itself(K: Array) -> Any:
    return eigh(right.laplacian(K))[1][:, 1]
