"""Known wrong answers on explicit features, kernels and Mercer's condition."""

from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np
from numpy.linalg import cholesky, det, eigh, eigvalsh, norm

from exercises.common.drawing import Array
from exercises.td5 import symptoms
from grader.checks import mistake
from reference import td5 as right


@mistake("toy_features", "For the moons, the 3 multiplies the second coordinate, inside the sine.")
def moons_without_the_three(X: Array, name: str) -> Array:
    return X**2 if name == "rings" else np.sin(X)


@mistake("toy_features", "For the moons, both features are sines: you have a cosine.")
def moons_with_a_cosine(X: Array, name: str) -> Array:
    return X**2 if name == "rings" else np.array([np.sin(X[0]), np.cos(3 * X[1])])


def _monomials(X: Array, most: int, keep: Callable[[tuple[int, ...]], bool]) -> Array:
    exponents = np.array(list(filter(keep, product(range(most + 1), repeat=len(X)))))
    return np.asarray(np.prod(X ** exponents[:, :, None], axis=1))


@mistake(
    "monomial_features",
    "You have products whose degree is one too high, as in the list of §5.1. In the plane, degree "
    "4 gives 15 monomials, not 19.",
    erratum="E5.1",
)
def nineteen_monomials(X: Array, degree: int) -> Array:
    return _monomials(X, degree, lambda powers: sum(powers) <= degree + 1)


@mistake("monomial_features", "It is the sum of the exponents that is bounded, not each of them.")
def each_exponent_bounded(X: Array, degree: int) -> Array:
    return _monomials(X, degree, lambda powers: True)


@mistake("monomial_features", "The products of different coordinates are missing.")
def pure_powers(X: Array, degree: int) -> Array:
    return np.vstack([X**power for power in range(1, degree + 1)])


@mistake("monomial_features", "The monomials of lower degree are missing.")
def top_degree_only(X: Array, degree: int) -> Array:
    return _monomials(X, degree, lambda powers: sum(powers) == degree)


@mistake("monomial_features", "Some monomials come several times: x[i]x[j] is x[j]x[i].")
def ordered_products(X: Array, degree: int) -> Array:
    choices = (chosen for k in range(1, degree + 1) for chosen in product(X, repeat=k))
    return np.array([np.prod(chosen, axis=0) for chosen in choices])


def _weighted(X: Array, cross: float, linear: float, constant: float) -> Array:
    i, j = np.triu_indices(len(X), 1)
    return np.vstack([X**2, cross * X[i] * X[j], linear * X, np.full(X.shape[1], constant)])


@mistake(
    "quadratic_features",
    "x[i]x[j] comes twice in the square when i ≠ j, so its feature needs a √2.",
    recognise=symptoms.counts_cross_terms_once,
)
def unweighted_products(X: Array, c: float) -> Array:
    return _weighted(X, 1, np.sqrt(2 * c), c)


@mistake(
    "quadratic_features",
    "These features give (xᵀz)², as in §5.3.1: the terms in c are missing.",
    recognise=partial(symptoms.has_c_to_the, 0),
)
def homogeneous(X: Array, c: float) -> Array:
    return right.quadratic_features(X, 0)


@mistake(
    "quadratic_features",
    "These features give (xᵀz + c²)². A weight is squared in an inner product.",
    recognise=partial(symptoms.has_c_to_the, 2),
)
def squared_constant(X: Array, c: float) -> Array:
    return right.quadratic_features(X, c**2)


@mistake(
    "quadratic_features",
    "The constant feature must be c, so that its square is the c² of the kernel.",
    recognise=symptoms.has_a_constant_of_one,
)
def constant_of_one(X: Array, c: float) -> Array:
    return _weighted(X, np.sqrt(2), np.sqrt(2 * c), 1)


def _differences(X: Array, Z: Array) -> Array:
    return np.asarray(X[:, :, None] - Z[:, None, :])


@mistake(
    "gaussian_kernel",
    "You have ‖x + z‖, as §5.3.1 prints it. The kernel depends on x − z.",
    erratum="E5.4",
)
def gaussian_of_the_sum(X: Array, Z: Array, sigma: float) -> Array:
    return right.gaussian_kernel(X, -Z, sigma)


@mistake("gaussian_kernel", "You divide by σ², where the kernel has 2σ².")
def gaussian_without_the_two(X: Array, Z: Array, sigma: float) -> Array:
    return right.gaussian_kernel(X, Z, sigma / np.sqrt(2))


@mistake("gaussian_kernel", "You divide by 2σ: `sigma` is σ, and must be squared.")
def sigma_as_a_variance(X: Array, Z: Array, sigma: float) -> Array:
    return right.gaussian_kernel(X, Z, np.sqrt(sigma))


@mistake("gaussian_kernel", "You multiply by σ². Without parentheses, d / 2 * σ² is (d/2)σ².")
def missing_brackets(X: Array, Z: Array, sigma: float) -> Array:
    return right.gaussian_kernel(X, Z, 1 / sigma)


@mistake("gaussian_kernel", "The distance must be squared.")
def unsquared_distance(X: Array, Z: Array, sigma: float) -> Array:
    return np.asarray(np.exp(-norm(_differences(X, Z), axis=0) / (2 * sigma**2)))


@mistake(
    "polynomial_kernel", "The coefficients start with the constant; those of `polyval` end with it."
)
def highest_power_first(X: Array, Z: Array, coefficients: Array) -> Array:
    return right.polynomial_kernel(X, Z, coefficients[::-1])


@mistake("polynomial_kernel", "Raise the inner product to the power k, not each coordinate.")
def powers_of_the_coordinates(X: Array, Z: Array, coefficients: Array) -> Array:
    return np.asarray(sum(a * (X**k).T @ Z**k for k, a in enumerate(coefficients)))


@mistake("laplacian_kernel", "You use the Euclidean norm. This kernel sums the |x[k] − z[k]|.")
def euclidean_laplacian(X: Array, Z: Array, sigma: float) -> Array:
    return np.asarray(np.exp(-norm(_differences(X, Z), axis=0) / sigma))


@mistake("laplacian_kernel", "Take the absolute value of each difference before you sum them.")
def absolute_value_of_the_sum(X: Array, Z: Array, sigma: float) -> Array:
    return np.asarray(np.exp(-abs(_differences(X, Z).sum(axis=0)) / sigma))


@mistake("laplacian_kernel", "You divide by 2σ², as in the Gaussian kernel. Here it is by σ.")
def laplacian_with_the_gaussian_width(X: Array, Z: Array, sigma: float) -> Array:
    return right.laplacian_kernel(X, Z, 2 * sigma**2)


@mistake(
    "cauchy_kernel",
    "Each factor has the 2 of §5.3.2. This sheet leaves it out, so that k(x, x) = 1.",
    erratum="E5.9",
)
def cauchy_as_printed(X: Array, Z: Array, sigma: float) -> Array:
    return 2.0 ** len(X) * right.cauchy_kernel(X, Z, sigma)


@mistake(
    "cauchy_kernel", "You have 1 / (1 + ‖x − z‖²/σ²). Each coordinate has a factor of its own."
)
def radial_cauchy(X: Array, Z: Array, sigma: float) -> Array:
    return np.asarray(1 / (1 + (norm(_differences(X, Z), axis=0) / sigma) ** 2))


@mistake("cauchy_kernel", "You divide the squared differences by σ, and not by σ².")
def cauchy_with_sigma_unsquared(X: Array, Z: Array, sigma: float) -> Array:
    return right.cauchy_kernel(X, Z, np.sqrt(sigma))


@mistake(
    "is_mercer",
    "You turn down singular matrices. Theorem 10 says definite where it means semidefinite, and "
    "rounding can take a zero eigenvalue just below 0: allow a tolerance.",
    erratum="E5.6",
)
def strictly_definite(K: Array) -> bool:
    return bool(np.allclose(K, K.T) and eigvalsh(K)[0] > 1e-10)


@mistake(
    "is_mercer",
    "Test the symmetry too: the eigenvalues do not show it. Python's `eigvalsh` assumes it, and "
    "reads one triangle alone.",
)
def symmetry_unchecked(K: Array) -> bool:
    return bool(eigvalsh(K)[0] >= -1e-7)


@mistake("is_mercer", "The determinant is not enough: two negative eigenvalues make it positive.")
def by_the_determinant(K: Array) -> bool:
    return bool(np.allclose(K, K.T) and det(K) >= -1e-7)


@mistake(
    "mercer_features",
    "Your matrix has ΦΦᵀ = K. Transpose it: each sample is a column.",
    recognise=symptoms.is_transposed,
)
def samples_in_rows(K: Array) -> Array:
    values, vectors = eigh(K)
    return np.asarray(vectors * np.sqrt(np.maximum(values, 0)))


@mistake(
    "mercer_features",
    "Rounding takes a zero eigenvalue just below 0, and its square root is NaN. Clip it at 0.",
    recognise=symptoms.lost_its_null_rows,
)
def unclipped_eigenvalues(K: Array) -> Array:
    values, vectors = eigh(K)
    return np.asarray((vectors * np.sqrt(values)).T)


@mistake(
    "mercer_features",
    "Cholesky's method needs a definite matrix, and a kernel matrix may be singular.",
    erratum="E5.6",
)
def by_cholesky(K: Array) -> Array:
    return cholesky(K).T


@mistake("mercer_features", "Your features give K². Take the square roots of the eigenvalues.")
def eigenvalues_unrooted(K: Array) -> Array:
    values, vectors = eigh(K)
    return np.asarray((vectors * values).T)
