"""Known wrong answers on random features and Gaussian twins. The imports bring in the others."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.linalg import cholesky, eigh, norm, solve

from exercises.common.drawing import Array
from exercises.td5 import symptoms
from exercises.td5.feature_mistakes import *  # noqa: F403
from exercises.td5.machine_mistakes import *  # noqa: F403
from exercises.td5.machine_mistakes import INVERTED, NO_BIAS
from grader.checks import mistake
from reference import td5 as right

SWAPPED = {"gaussian": "gaussian", "laplacian": "cauchy", "cauchy": "laplacian"}


@mistake(
    "draw_frequencies",
    "Your frequencies grow with σ. A wider kernel has lower ones: divide by σ.",
    recognise=partial(symptoms.is_too_large_by, 1, 2),
)
def frequencies_times_sigma(name: str, p: int, N: int, sigma: float, seed: int) -> Array:
    return right.draw_frequencies(name, p, N, 1 / sigma, seed)


@mistake(
    "draw_frequencies",
    "Your scale is 1/σ². A scale, such as NumPy's `scale` or a factor before `randn`, multiplies "
    "the draws: it is not a variance.",
    recognise=partial(symptoms.is_too_large_by, 1, -1),
)
def variance_for_scale(name: str, p: int, N: int, sigma: float, seed: int) -> Array:
    return right.draw_frequencies(name, p, N, sigma**2, seed)


@mistake(
    "draw_frequencies",
    "Your frequencies are divided by 2π, which suits features in 2πωᵀx. This sheet's are in ωᵀx.",
    recognise=partial(symptoms.is_too_large_by, 1 / (2 * np.pi), 0),
    erratum="E5.7",
)
def cycles_for_radians(name: str, p: int, N: int, sigma: float, seed: int) -> Array:
    return right.draw_frequencies(name, p, N, 2 * np.pi * sigma, seed)


@mistake(
    "draw_frequencies",
    "The Laplacian kernel needs Cauchy's law, and the Cauchy kernel Laplace's.",
    recognise=symptoms.swaps_the_laws,
)
def laws_swapped(name: str, p: int, N: int, sigma: float, seed: int) -> Array:
    return right.draw_frequencies(SWAPPED[name], p, N, sigma, seed)


@mistake(
    "draw_frequencies",
    "`seed` does not decide the draws. Use it even if it is 0: draw from "
    "`np.random.default_rng(seed)` in Python, or call `rng(seed)` first in Matlab.",
    recognise=symptoms.ignores_the_seed,
)
def seed_ignored(name: str, p: int, N: int, sigma: float, seed: int) -> Array:
    return right.draw_frequencies(name, p, N, sigma, np.random.randint(2**31))


@mistake(
    "fourier_features",
    "Your features are complex. They must be real: cos(ωᵀx) and sin(ωᵀx), without the i that "
    "§5.2.1 puts in them.",
    recognise=symptoms.is_complex,
    erratum="E5.2",
)
def imaginary_phases(X: Array, Omega: Array) -> Array:
    return right.fourier_features(X, np.asarray(1j * Omega))


@mistake(
    "fourier_features",
    "Your phases have the 2π of §5.3.2. With these frequencies they are ωᵀx.",
    erratum="E5.7",
    recognise=symptoms.has_two_pi,
)
def phases_with_two_pi(X: Array, Omega: Array) -> Array:
    return right.fourier_features(X, 2 * np.pi * Omega)


@mistake(
    "fourier_features",
    "Your inner products are sums over the frequencies. They must be means.",
    erratum="E5.8",
    recognise=partial(symptoms.is_scaled_by, 1, 1),
)
def features_summed(X: Array, Omega: Array) -> Array:
    return np.asarray(right.fourier_features(X, Omega) * np.sqrt(Omega.shape[1]))


@mistake(
    "fourier_features",
    "Your inner products are half the right ones, as when Φ is divided by √(2N). A cosine and its "
    "sine make one term.",
    erratum="E5.8",
    recognise=partial(symptoms.is_scaled_by, 0.5, 0),
)
def mean_over_the_rows(X: Array, Omega: Array) -> Array:
    return np.asarray(right.fourier_features(X, Omega) / np.sqrt(2))


@mistake(
    "fourier_features",
    "Your inner products are N times too small, as when Φ is divided by N. Both factors of a "
    "product are scaled, so divide by √N.",
    recognise=partial(symptoms.is_scaled_by, 1, -1),
)
def divided_by_N(X: Array, Omega: Array) -> Array:
    return np.asarray(right.fourier_features(X, Omega) / np.sqrt(Omega.shape[1]))


def _gaps(X: Array, Omega: Array, sigma: float, sizes: Sequence[int], sign: int = 1) -> list[Array]:
    K, features = right.gaussian_kernel(X, X, sigma), right.fourier_features
    return [features(X, Omega[:, :N]).T @ features(sign * X, Omega[:, :N]) - K for N in sizes]


@mistake(
    "approximation_errors",
    "Your products depend on x + z, as in §5.3.1. With complex features, conjugate one factor.",
    erratum="E5.4",
)
def no_conjugate(X: Array, Omega: Array, sigma: float, sizes: Sequence[int]) -> Array:
    return np.array([norm(gap) for gap in _gaps(X, Omega, sigma, sizes, sign=-1)])


@mistake(
    "approximation_errors",
    "You use the spectral norm, as `norm(A, 2)` and Matlab's `norm(A)` do. Frobenius's is "
    "`norm(A, 'fro')`.",
)
def spectral_norms(*case: Any) -> Array:
    return np.array([norm(gap, 2) for gap in _gaps(*case)])


@mistake("approximation_errors", "Do not divide by the norm of K.")
def relative_norms(X: Array, Omega: Array, sigma: float, sizes: Sequence[int]) -> Array:
    errors = right.approximation_errors(X, Omega, sigma, sizes)
    return np.asarray(errors / norm(right.gaussian_kernel(X, X, sigma)))


@mistake("predicted_errors", "This is the expectation of the squared norm. Take its square root.")
def expectation_unrooted(*case: Any) -> Array:
    return right.predicted_errors(*case) ** 2


@mistake("predicted_errors", "Your variance is twice too large: cos² t is (1 + cos 2t) / 2.")
def variance_doubled(*case: Any) -> Array:
    return np.asarray(right.predicted_errors(*case) * np.sqrt(2))


@mistake("predicted_errors", "1 − k² is the variance of exp(iωᵀ(x − z)). You need its real part's.")
def complex_variance(X: Array, sigma: float, sizes: Sequence[int]) -> Array:
    return np.asarray(
        np.sqrt(np.sum(1 - right.gaussian_kernel(X, X, sigma) ** 2) / np.array(sizes))
    )


@mistake("fourier_lssvm", NO_BIAS, erratum="E5.5")
def fourier_without_the_bias(
    X: Array, y: Array, X_test: Array, Omega: Array, gamma: float
) -> Array:
    Phi = right.fourier_features(X, Omega)
    _, b = right.kernel_lssvm(Phi.T @ Phi, y, gamma)
    return right.fourier_lssvm(X, y, X_test, Omega, gamma) - b


@mistake("fourier_lssvm", "Your scores are those of features not divided by √N.", erratum="E5.8")
def fourier_unscaled(X: Array, y: Array, X_test: Array, Omega: Array, gamma: float) -> Array:
    return right.fourier_lssvm(X, y, X_test, Omega, gamma * Omega.shape[1])


@mistake("fourier_lssvm", INVERTED)
def fourier_with_gamma_inverted(
    X: Array, y: Array, X_test: Array, Omega: Array, gamma: float
) -> Array:
    return right.fourier_lssvm(X, y, X_test, Omega, 1 / gamma)


@mistake("fourier_lssvm", "You penalise b, as if it were the weight of a constant feature.")
def bias_penalised(X: Array, y: Array, X_test: Array, Omega: Array, gamma: float) -> Array:
    Phi, new = right.fourier_features(X, Omega), right.fourier_features(X_test, Omega)
    return np.asarray(solve(Phi.T @ Phi + 1 + np.eye(len(y)) / gamma, y) @ (Phi.T @ new + 1))


def _twins(X: Array, y: Array, G: Array, root: Callable[[Array], Array]) -> Array:
    """`root` receives the covariance of a class."""
    twins = np.empty(X.shape)
    for members in (y > 0, y < 0):
        mean = X[:, members].mean(axis=1, keepdims=True)
        twins[:, members] = mean + root(np.atleast_2d(np.cov(X[:, members]))) @ G[:, members]
    return twins


def _unclipped_root(C: Array) -> Array:
    values, vectors = eigh(C)
    return np.asarray(vectors * np.sqrt(values) @ vectors.T)


@mistake(
    "gaussian_twins", "You multiply by C, which gives the covariance C². Take its square root."
)
def covariance_unrooted(X: Array, y: Array, G: Array) -> Array:
    return _twins(X, y, G, lambda C: C)


@mistake("gaussian_twins", "You use Cholesky's factor. The symmetric square root is asked for.")
def twins_by_cholesky(X: Array, y: Array, G: Array) -> Array:
    return _twins(X, y, G, cholesky)


@mistake("gaussian_twins", "You keep each coordinate's variance, and lose the covariances.")
def variances_only(X: Array, y: Array, G: Array) -> Array:
    return _twins(X, y, G, lambda C: np.diag(np.sqrt(np.diag(C))))


@mistake("gaussian_twins", "You divide the covariance by the size of the class, not that less 1.")
def biased_covariance(X: Array, y: Array, G: Array) -> Array:
    sizes = np.where(y > 0, np.sum(y > 0), np.sum(y < 0))
    return right.gaussian_twins(X, y, G * np.sqrt(1 - 1 / sizes))


@mistake(
    "gaussian_twins",
    "Rounding takes a zero eigenvalue just below 0, and its square root is NaN. Clip it at 0.",
    recognise=symptoms.loses_one_class,
)
def twins_unclipped(X: Array, y: Array, G: Array) -> Array:
    return _twins(X, y, G, _unclipped_root)


@mistake("twin_errors", "You test on twins a machine trained on real samples. Train it on twins.")
def trained_on_the_real(
    X: Array, y: Array, G: Array, n_train: int, sigma: float, gamma: float
) -> tuple[float, float]:
    mixed = np.hstack([X[:, :n_train], right.gaussian_twins(X, y, G)[:, n_train:]])
    real, twin = (right.twin_errors(Z, y, G, n_train, sigma, gamma)[0] for Z in (X, mixed))
    return real, twin


@mistake("twin_errors", "These are accuracies. Return the shares of errors.")
def twin_accuracies(*case: Any) -> tuple[float, float]:
    real, twin = right.twin_errors(*case)
    return 1 - real, 1 - twin


@mistake(
    "monomial_count",
    "That is the count of §5.1, whose list holds monomials of too high a degree.",
    erratum="E5.1",
)
def as_in_the_course() -> int:
    return 19


@mistake("monomial_count", "The constant is a monomial too, of degree 0.")
def without_the_constant() -> int:
    return 14
