"""Known wrong answers on neighbours and distances: misprints, and what students really do."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.linalg import eigvals, eigvalsh, inv, norm, slogdet
from scipy.spatial.distance import cdist

from exercises.common.drawing import Array
from exercises.td3.mixture_mistakes import *  # noqa: F403
from exercises.td3.mixture_mistakes import in_any_convention
from exercises.td3.random_mistakes import *  # noqa: F403
from exercises.td3.tree_mistakes import *  # noqa: F403
from grader.checks import mistake
from reference import td3 as right
from reference.td3 import majority, nearest

FARTHEST = "You take the k farthest samples, as §3.1.1 prints it. Take the smallest distances."
MANHATTAN = "This is the distance Σ|xⱼ − x'ⱼ|. The statement asks for the Euclidean one."
SKIPPED = "You skip the nearest sample. It is a neighbour too, even at distance 0."
PRINTED_KL = "This is the divergence as exercise 8 prints it. The log-determinant is subtracted."
HALVES = [{"factor": 1.0}, {"factor": 0.5}]


@mistake("knn_classify", FARTHEST, erratum="E3.1")
def farthest_vote(X: Array, y: Array, X_test: Array, k: int) -> Any:
    return majority(y[nearest(-cdist(X.T, X_test.T), k)])


@mistake("knn_classify", "You round the mean of the labels. They are names: count the votes.")
def rounded_mean(X: Array, y: Array, X_test: Array, k: int) -> Any:
    return right.knn_regress(X, y, X_test, k).round()


@mistake("knn_classify", MANHATTAN)
def manhattan_vote(X: Array, y: Array, X_test: Array, k: int) -> Any:
    return majority(y[nearest(cdist(X.T, X_test.T, "cityblock"), k)])


@mistake("knn_classify", SKIPPED)
def vote_without_the_nearest(X: Array, y: Array, X_test: Array, k: int) -> Any:
    return majority(y[nearest(cdist(X.T, X_test.T), k + 1)[1:]])


@mistake("knn_regress", FARTHEST, erratum="E3.1")
def farthest_mean(X: Array, y: Array, X_test: Array, k: int) -> Any:
    return y[nearest(-cdist(X.T, X_test.T), k)].mean(axis=0)


@mistake("knn_regress", "The means are cut to integers. Store them in an array of floats.")
def truncated_mean(X: Array, y: Array, X_test: Array, k: int) -> Any:
    return right.knn_regress(X, y, X_test, k).astype(int)


@mistake("knn_regress", MANHATTAN)
def manhattan_mean(X: Array, y: Array, X_test: Array, k: int) -> Any:
    return y[nearest(cdist(X.T, X_test.T, "cityblock"), k)].mean(axis=0)


@mistake("knn_regress", SKIPPED)
def mean_without_the_nearest(X: Array, y: Array, X_test: Array, k: int) -> Any:
    return y[nearest(cdist(X.T, X_test.T), k + 1)[1:]].mean(axis=0)


@mistake("empirical_covariance", "You centre, as `cov` does. The mean is known to be 0.")
def centred_estimate(X: Array) -> Any:
    return np.cov(X)


@mistake("empirical_covariance", "You subtract the empirical mean. The true one is known to be 0.")
def centred_over_m(X: Array) -> Any:
    return np.cov(X, bias=True)


@mistake("empirical_covariance", "You divide by p. Divide by m, the number of columns.")
def over_the_rows(X: Array) -> Any:
    return X @ X.T / len(X)


@mistake("marchenko_pastur_edges", "The ratio is c = p/n, and you use n/p.", erratum="E3.12")
def inverted_ratio(p: int, n: int) -> Any:
    return (1 - np.sqrt(n / p)) ** 2, (1 + np.sqrt(n / p)) ** 2


@mistake(
    "marchenko_pastur_edges",
    "For p > n the rank is below p, so the smallest eigenvalue is 0, not (1 − √c)².",
    erratum="E3.12",
)
def no_zero_eigenvalue(p: int, n: int) -> Any:
    return (1 - np.sqrt(p / n)) ** 2, (1 + np.sqrt(p / n)) ** 2


@mistake("toeplitz_covariance", "The exponent is |a − b|: the absolute value is missing.")
def signed_exponent(p: int, alpha: float) -> Any:
    return alpha ** np.subtract.outer(np.arange(p), np.arange(p))


@mistake("toeplitz_covariance", "The entries are cut to integers. Fill an array of floats.")
def integer_entries(p: int, alpha: float) -> Any:
    return right.toeplitz_covariance(p, alpha).astype(int)


def _unless(asked: str, A: Array, B: Array, name: str, wrong: Any) -> Any:
    return wrong if name == asked else right.covariance_distance(A, B, name)


@mistake(
    "covariance_distance",
    "In tr((A − B)²) the square is a matrix product. Python's `**2` and Matlab's `.^2` square "
    "each entry, and the trace then keeps the diagonal alone.",
)
def entrywise_square(A: Array, B: Array, name: str) -> Any:
    return _unless("frobenius", A, B, name, norm(np.diag(A - B)))


@mistake("covariance_distance", "This is the square of the Fisher distance: take the root.")
def squared_fisher(A: Array, B: Array, name: str) -> Any:
    return _unless("fisher", A, B, name, np.sum(np.log(eigvals(inv(A) @ B).real) ** 2))


@mistake(
    "covariance_distance",
    "A⁻¹B is not symmetric, and you read only half of it, as `eigvalsh` and `eigh` do. Use "
    "`eigvals` in Python, `eig` in Matlab.",
)
def symmetric_solver(A: Array, B: Array, name: str) -> Any:
    return _unless("fisher", A, B, name, float(norm(np.log(eigvalsh(inv(A) @ B)))))


@in_any_convention("covariance_distance", PRINTED_KL, HALVES, erratum="E3.13")
def printed_divergence(A: Array, B: Array, name: str, factor: float = 1) -> Any:
    M = inv(A) @ B
    return _unless("kl", A, B, name, factor * (np.trace(M) - len(M) + slogdet(M)[1]))


@in_any_convention(
    "covariance_distance",
    "This is d(B, A). The divergence is not symmetric: it has A⁻¹B, not B⁻¹A.",
    HALVES,
)
def reversed_divergence(A: Array, B: Array, name: str, factor: float = 1) -> Any:
    return _unless("kl", A, B, name, factor * right.covariance_distance(B, A, name))


def _vote(
    series: Array,
    y: Array,
    series_test: Array,
    k: int,
    distance: Callable[[Array, Array], Any],
    estimate: Callable[[Array], Array] = right.empirical_covariance,
) -> Array:
    train, test = (list(map(estimate, group)) for group in (series, series_test))
    return majority(y[nearest(np.array([[distance(A, B) for A in test] for B in train]), k)])


@mistake("knn_covariances", FARTHEST, erratum="E3.1")
def farthest_series(series: Array, y: Array, series_test: Array, k: int, name: str) -> Any:
    return _vote(series, y, series_test, k, lambda A, B: -right.covariance_distance(A, B, name))


@mistake("knn_covariances", "You centre each series, as `cov` does. Its mean is known to be 0.")
def centred_series(series: Array, y: Array, series_test: Array, k: int, name: str) -> Any:
    distance = partial(right.covariance_distance, name=name)
    return _vote(series, y, series_test, k, distance, lambda X: np.atleast_2d(np.cov(X)))


@mistake("knn_covariances", "The order matters for `kl`: the test covariance comes first.")
def training_first(series: Array, y: Array, series_test: Array, k: int, name: str) -> Any:
    return _vote(series, y, series_test, k, lambda A, B: right.covariance_distance(B, A, name))


@mistake("knn_covariances", PRINTED_KL, erratum="E3.13")
def printed_neighbours(series: Array, y: Array, series_test: Array, k: int, name: str) -> Any:
    return _vote(series, y, series_test, k, partial(printed_divergence, name=name))


@mistake(
    "resampled_share",
    "That is the limit of the probability that the sample is left out.",
    recognise=lambda failure: abs(failure.output - np.exp(-1)) < 0.005,
)
def left_out() -> float:
    return float(np.exp(-1))


@mistake("resampled_share", "Each draw may miss the sample, and (1 − 1/n)ⁿ does not tend to 0.")
def every_sample() -> float:
    return 1.0


@mistake(
    "symmetric_distances", "The Kullback-Leibler divergence is not symmetric: try A = 1 and B = 2."
)
def all_symmetric() -> list[str]:
    return ["frobenius", "fisher", "kl"]


@mistake("symmetric_distances", "Swapping A and B inverts each λ, which leaves log² λ as it is.")
def frobenius_alone() -> list[str]:
    return ["frobenius"]


@mistake("invariant_distances", "Try M = 2I on the Frobenius distance.")
def all_invariant() -> list[str]:
    return ["frobenius", "fisher", "kl"]


@mistake("invariant_distances", "The divergence too depends only on the eigenvalues of A⁻¹B.")
def fisher_alone() -> list[str]:
    return ["fisher"]
