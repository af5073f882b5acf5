"""Wrong answers that are close to right, or close to a known mistake without being it."""

import numpy as np
import pytest
from attempts import attempt_in, wrong_answers
from numpy.linalg import eigh, eigvalsh, norm
from numpy.random import default_rng
from scipy import stats
from scipy.special import expit

from reference import td5 as right

LAWS = {"gaussian": stats.norm, "laplacian": stats.cauchy, "cauchy": stats.laplace}
WRONG, wrong = wrong_answers()


@wrong("monomial_features")
def distinct_rows(X, degree):
    return np.unique(right.monomial_features(X, degree), axis=0)


@wrong("quadratic_features")
def every_weight_1(X, c):
    return right.monomial_features(X, 2)


@wrong("quadratic_features", "(xᵀz)²")
def outer_products_without_c(X, c):
    return np.array([np.outer(x, x).ravel() for x in X.T]).T


@wrong("gaussian_kernel")
def small_values_cut_to_0(X, Z, sigma):
    K = right.gaussian_kernel(X, Z, sigma)
    return np.where(K < 1e-6, 0, K)


@wrong("gaussian_kernel")
def rounded_points(X, Z, sigma):
    return right.gaussian_kernel(X.round(4), Z.round(4), sigma)


@wrong("laplacian_kernel")
def near_points_taken_as_equal(X, Z, sigma):
    K = right.laplacian_kernel(X, Z, sigma)
    return np.where(K > 0.999, 1, K)


@wrong("polynomial_kernel")
def clipped_products(X, Z, coefficients):
    return np.polyval(coefficients[::-1], (X.T @ Z).clip(-1000, 1000))


@wrong("is_mercer")
def too_strict(K):
    return np.allclose(K, K.T) and eigvalsh(K)[0] > -1e-11


@wrong("is_mercer")
def loose_symmetry(K):
    return np.allclose(K, K.T, atol=0.01) and eigvalsh(K)[0] > -1e-7


@wrong("is_mercer")
def relative_symmetry(K):
    return np.allclose(K, K.T, rtol=1e-3) and eigvalsh(K)[0] > -1e-7


@wrong("is_mercer")
def relative_tolerance(K):
    return np.allclose(K, K.T) and eigvalsh(K)[0] > -1e-5 * norm(K, 2)


@wrong("mercer_features")
def small_eigenvalues_dropped(K):
    values, vectors = eigh(K)
    return (vectors * np.sqrt(np.where(values > 1e-5, values, 0))).T


@wrong("kernel_svm")
def svm_with_a_quarter_of_gamma(K, y, gamma):
    return right.kernel_svm(K, y, gamma / 4)


@wrong("kernel_svm")
def svm_without_a_bias(K, y, gamma):
    return right.kernel_svm(K, y, gamma)[0], 0


@wrong("kernel_svm")
def bias_from_every_sample(K, y, gamma):
    beta, _ = right.kernel_svm(K, y, gamma)
    return beta, np.mean(y - K @ beta)


@wrong("kernel_svm")
def svm_with_twice_gamma(K, y, gamma):
    return right.kernel_svm(K, y, 2 * gamma)


@wrong("kernel_lssvm")
def lssvm_with_a_ridge(K, y, gamma):
    return right.kernel_lssvm(K + 1e-6 * np.eye(len(K)), y, gamma)


@wrong("kernel_logistic")
def logistic_with_half_of_gamma(K, y, gamma):
    return right.kernel_logistic(K, y, gamma / 2)


@wrong("kernel_logistic")
def logistic_with_a_quarter_of_gamma(K, y, gamma):
    return right.kernel_logistic(K, y, gamma / 4)


def descent(K, y, gamma, updates):
    beta, L = np.zeros(len(y)), 1 + gamma * norm(K, 2) / 4
    for _ in range(updates):
        beta -= (beta - gamma * y * expit(-y * (K @ beta))) / L
    return beta


@wrong("kernel_logistic", "too early")
def logistic_in_1000_updates(*case):
    return descent(*case, 1000)


@wrong("kernel_logistic", "too early")
def logistic_in_50_updates(*case):
    return descent(*case, 50)


@wrong("error_curves")
def distinct_widths(X, y, X_test, y_test, sigmas, gamma):
    return right.error_curves(X, y, X_test, y_test, list(dict.fromkeys(sigmas)), gamma)


def curves_below(limit, X, y, X_test, y_test, sigmas, gamma):
    errors = []
    for sigma in sigmas:
        K, K_new = (right.gaussian_kernel(X, Z, sigma) for Z in (X, X_test))
        beta, b = right.kernel_lssvm(K, y, gamma)
        margins = y * (beta @ K + b), y_test * (beta @ K_new + b)
        errors.append([np.mean(t < limit) for t in margins])
    return tuple(np.transpose(errors))


@wrong("error_curves")
def small_margins_counted(*case):
    return curves_below(0.002, *case)


@wrong("error_curves")
def small_errors_forgiven(*case):
    return curves_below(-0.002, *case)


@wrong("draw_frequencies")
def antithetic_quantiles(name, p, N, sigma, seed):
    u = default_rng(seed).random((p, (N + 1) // 2))
    return LAWS[name].ppf(np.hstack([u, 1 - u])[:, :N]) / sigma


@wrong("draw_frequencies")
def opposite_frequencies(name, p, N, sigma, seed):
    half = right.draw_frequencies(name, p, (N + 1) // 2, sigma, seed)
    return np.hstack([half, -half])[:, :N]


@wrong("draw_frequencies")
def alternating_signs(name, p, N, sigma, seed):
    signs = default_rng(seed + 1).choice([-1, 1], (p, N))
    signs[:, 1::2] = -signs[:, : N - 1 : 2]
    return abs(right.draw_frequencies(name, p, N, sigma, seed)) * signs


@wrong("draw_frequencies")
def stratified(name, p, N, sigma, seed):
    return LAWS[name].ppf(stats.qmc.LatinHypercube(p, seed=seed).random(N).T) / sigma


@wrong("draw_frequencies")
def sorted_columns(name, p, N, sigma, seed):
    Omega = right.draw_frequencies(name, p, N, sigma, seed)
    return Omega[:, norm(Omega, axis=0).argsort()]


@wrong("draw_frequencies")
def tails_cut(name, p, N, sigma, seed):
    return right.draw_frequencies(name, p, N, 1, seed).clip(-100, 100) / sigma


@wrong("draw_frequencies")
def seed_0_taken_for_none(name, p, N, sigma, seed):
    return right.draw_frequencies(name, p, N, sigma, seed or 42)


def laplace_from(signs, name, p, N, sigma, seed):
    sizes = default_rng(seed).exponential(1 / sigma, (p, N))
    return signs * sizes if name == "cauchy" else right.draw_frequencies(name, p, N, sigma, seed)


@wrong("draw_frequencies")
def one_seed_for_signs_and_sizes(name, p, N, sigma, seed):
    return laplace_from(np.sign(default_rng(seed).random((p, N)) - 0.5), name, p, N, sigma, seed)


@wrong("draw_frequencies")
def one_seed_for_choices_and_sizes(name, p, N, sigma, seed):
    return laplace_from(default_rng(seed).choice([-1, 1], (p, N)), name, p, N, sigma, seed)


@wrong("draw_frequencies")
def scale_of_the_exponent(name, p, N, sigma, seed):
    return right.draw_frequencies(name, p, N, 2 * sigma**2, seed)


@wrong("draw_frequencies")
def divided_by_pi(name, p, N, sigma, seed):
    return right.draw_frequencies(name, p, N, np.pi * sigma, seed)


@wrong("fourier_features")
def halved_features(X, Omega):
    return right.fourier_features(X, Omega) / 2


@wrong("fourier_features", "sums")
def sines_first_and_unscaled(X, Omega):
    return np.vstack([np.sin(Omega.T @ X), np.cos(Omega.T @ X)])


@wrong("approximation_errors")
def measured_at_distinct_sizes(X, Omega, sigma, sizes):
    return right.approximation_errors(X, Omega, sigma, list(dict.fromkeys(sizes)))


@wrong("approximation_errors")
def measured_at_distinct_points(X, *others):
    return right.approximation_errors(np.unique(X, axis=1), *others)


@wrong("predicted_errors")
def predicted_at_distinct_sizes(X, sigma, sizes):
    return right.predicted_errors(X, sigma, list(dict.fromkeys(sizes)))


@wrong("predicted_errors")
def predicted_at_distinct_points(X, *others):
    return right.predicted_errors(np.unique(X, axis=1), *others)


@wrong("fourier_lssvm")
def fitted_on_distinct_points(X, y, *others):
    kept = np.unique(X, axis=1, return_index=True)[1]
    return right.fourier_lssvm(X[:, kept], y[kept], *others)


@wrong("gaussian_twins")
def small_variances_dropped(X, y, G):
    twins = np.empty(X.shape)
    for own in (y > 0, y < 0):
        values, vectors = eigh(np.atleast_2d(np.cov(X[:, own])))
        root = vectors * np.sqrt(np.where(values > 1e-6, values, 0)) @ vectors.T
        twins[:, own] = X[:, own].mean(axis=1, keepdims=True) + root @ G[:, own]
    return twins


@wrong("twin_errors")
def rounded_errors(*case):
    return tuple(np.round(right.twin_errors(*case), 4))


@wrong("twin_errors")
def errors_in_the_wrong_order(*case):
    return right.twin_errors(*case)[::-1]


@pytest.mark.parametrize("name", WRONG)
def test_it_loses_points_and_gets_no_false_hint(name):
    task, words, function = WRONG[name]
    attempt = attempt_in("td5", task, function)
    assert attempt.fraction < 1
    assert words in attempt.hint if words else not attempt.hint
