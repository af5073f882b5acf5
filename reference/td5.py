"""Kernel methods (Couillet, chapter 5). X is (p, n), with a column for each sample."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np
from numpy.linalg import eigh, eigvalsh, norm, solve
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from scipy.special import expit
from sklearn.svm import SVC

Array = NDArray[np.floating]
Machine = tuple[Array, float]


def as_columns(X: Array) -> Array:
    """A caller may pass lists, or a single point as a vector."""
    return 1.0 * np.reshape(X, (len(X), -1))


def toy_features(X: Array, name: str) -> Array:
    """Return the features, of shape (2, n), that separate the "rings" or the "moons"."""
    return X**2 if name == "rings" else np.sin([X[0], 3 * X[1]])


def monomial_features(X: Array, degree: int) -> Array:
    """Return one row for each monomial of total degree at most `degree`, in any order.

    Such a monomial is a product of `degree` factors, each a coordinate or 1.
    """
    X = as_columns(X)
    factors = np.vstack([np.ones(X.shape[1]), X])
    choices = combinations_with_replacement(factors, int(degree))
    return np.array([np.prod([factors[0], *chosen], axis=0) for chosen in choices])


def quadratic_features(X: Array, c: float) -> Array:
    """Return Φ, with a column φ(x) for each sample, such that φ(x)ᵀφ(z) = (xᵀz + c)².

    With u = (x, √c), its entries are the uᵢ² and the √2 uᵢuⱼ for i < j.
    """
    U = np.vstack([X, np.full(X.shape[1], np.sqrt(c))])
    i, j = np.triu_indices(len(U), 1)
    return np.vstack([U**2, np.sqrt(2) * U[i] * U[j]])


def gaussian_kernel(X: Array, Z: Array, sigma: float) -> Array:
    """Return the (n, m) matrix of the exp(−‖xᵢ − zⱼ‖² / (2σ²))."""
    K: Array = np.exp(-cdist(as_columns(X).T, as_columns(Z).T, "sqeuclidean") / (2 * sigma**2))
    return K


def polynomial_kernel(X: Array, Z: Array, coefficients: Array) -> Array:
    """Return the (n, m) matrix of the P(xᵢᵀzⱼ), where P(t) = Σ coefficients[k] tᵏ."""
    return np.polyval(coefficients[::-1], X.T @ Z)


def laplacian_kernel(X: Array, Z: Array, sigma: float) -> Array:
    """Return the (n, m) matrix of the exp(−‖xᵢ − zⱼ‖₁ / σ)."""
    K: Array = np.exp(-cdist(X.T, Z.T, "cityblock") / sigma)
    return K


def cauchy_kernel(X: Array, Z: Array, sigma: float) -> Array:
    """Return the (n, m) matrix of the Πₖ 1 / (1 + (xᵢ[k] − zⱼ[k])² / σ²)."""
    K: Array = np.ones((X.shape[1], Z.shape[1]))
    for x, z in zip(X, Z, strict=True):
        K /= 1 + (np.subtract.outer(x, z) / sigma) ** 2
    return K


def is_mercer(K: Array) -> bool:
    """Return whether K is symmetric and positive semidefinite, up to rounding."""
    return bool(np.allclose(K, np.transpose(K)) and eigvalsh(K)[0] >= -1e-7)


def square_root(A: Array) -> Array:
    """The symmetric one. Rounding can take a zero eigenvalue just below 0."""
    values, vectors = eigh(A)
    root: Array = vectors * np.sqrt(np.maximum(values, 0)) @ vectors.T
    return root


def mercer_features(K: Array) -> Array:
    """Return a real Φ, with n columns and at most n rows, such that ΦᵀΦ = K."""
    return square_root(np.atleast_2d(K))


def kernel_svm(K: Array, y: Array, gamma: float, tol: float = 1e-6) -> Machine:
    """Return the soft SVM's (beta, b), where βᵢ = αᵢyᵢ and α solves the dual."""
    model = SVC(kernel="precomputed", C=gamma, tol=tol).fit(K, y)
    beta = np.zeros(len(y))
    beta[model.support_] = model.dual_coef_[0]
    return beta, float(model.intercept_[0])


def kernel_lssvm(K: Array, y: Array, gamma: float) -> Machine:
    """Return the (beta, b) that minimises ½βᵀKβ + (γ/2) ‖Kβ + b − y‖².

    With Q = (K + I/γ)⁻¹, b = 1ᵀQy / 1ᵀQ1 and β = Q(y − b1).
    """
    y, n = np.ravel(y), len(y)
    Qy, Q1 = solve(K + np.eye(n) / gamma, np.column_stack([y, np.ones(n)])).T
    b = Qy.sum() / Q1.sum()
    return Qy - b * Q1, float(b)


def kernel_logistic(K: Array, y: Array, gamma: float, tol: float = 1e-8) -> Array:
    """Return a β that minimises ½βᵀKβ + γ Σ log(1 + exp(−yᵢ(Kβ)ᵢ)).

    The gradient is K times the residual below. Newton's method on the residual never inverts K.
    """

    def residual(beta: Array) -> Array:
        weights: Array = expit(-y * (K @ beta))
        return beta - gamma * y * weights

    beta: Array = np.zeros(len(y))
    while norm(r := residual(beta)) > tol * gamma:
        curvatures = expit(K @ beta) * expit(-K @ beta)
        step = solve(np.eye(len(y)) + gamma * curvatures[:, None] * K, r)
        while norm(residual(beta - step)) > norm(r):
            step /= 2
        beta = beta - step
    return beta


def decision_values(K_new: Array, beta: Array, b: float) -> Array:
    """Return the scores g(zⱼ) of m new points, given K_new[i, j] = k(xᵢ, zⱼ), of shape (n, m)."""
    return np.ravel(beta) @ K_new + b


def error_curves(
    X_train: Array, y_train: Array, X_test: Array, y_test: Array, sigmas: Array, gamma: float
) -> tuple[Array, Array]:
    """Return (train_errors, test_errors): for each σ, the share of each set that the LSSVM with
    the Gaussian kernel misclassifies. It is fitted on the training set alone.
    """
    y_train, y_test = np.ravel(y_train), np.ravel(y_test)
    train, test = [], []
    for sigma in np.ravel(sigmas).tolist():
        K, K_new = (gaussian_kernel(X_train, Z, sigma) for Z in (X_train, X_test))
        beta, b = kernel_lssvm(K, y_train, gamma)
        train.append(np.mean(y_train * decision_values(K, beta, b) < 0))
        test.append(np.mean(y_test * decision_values(K_new, beta, b) < 0))
    return np.array(train), np.array(test)


def draw_frequencies(name: str, p: int, N: int, sigma: float, seed: int) -> Array:
    """Return Omega, of shape (p, N): independent columns ω such that E cos(ωᵀ(x − z)) is the
    "gaussian", "laplacian" or "cauchy" kernel of width σ.

    The Fourier transform of Cauchy's law is the Laplacian kernel, and the other way round.
    """
    rng = np.random.default_rng(seed)
    if name == "gaussian":
        return rng.standard_normal((p, N)) / sigma
    if name == "laplacian":
        return rng.standard_cauchy((p, N)) / sigma
    return rng.laplace(size=(p, N)) / sigma


def fourier_features(X: Array, Omega: Array) -> Array:
    """Return a real Φ, of shape (2N, n), such that φ(x)ᵀφ(z) is the mean of cos(ωᵀ(x − z)) over
    the N columns ω of Omega.
    """
    phases = as_columns(Omega).T @ as_columns(X)
    Phi: Array = np.vstack([np.cos(phases), np.sin(phases)]) / np.sqrt(len(phases))
    return Phi


def approximation_errors(X: Array, Omega: Array, sigma: float, sizes: Sequence[int]) -> Array:
    """Return, for each N in `sizes`, the Frobenius norm of ΦᵀΦ − K. K is the Gaussian kernel
    matrix of X, and Φ holds the Fourier features of the first N columns of Omega.
    """
    K = gaussian_kernel(X, X, sigma)
    features = (fourier_features(X, Omega[:, :N]) for N in sizes)
    return np.array([norm(Phi.T @ Phi - K) for Phi in features])


def predicted_errors(X: Array, sigma: float, sizes: Sequence[int]) -> Array:
    """Return, for each N in `sizes`, the square root of the expectation of ‖ΦᵀΦ − K‖², in the
    Frobenius norm, for the Gaussian kernel and N random frequencies.

    An entry of ΦᵀΦ has the mean Kᵢⱼ and the variance (1 − Kᵢⱼ²)² / (2N).
    """
    errors: Array = norm(1 - gaussian_kernel(X, X, sigma) ** 2) / np.sqrt(2 * np.array(sizes))
    return errors


def fourier_lssvm(
    X_train: Array, y_train: Array, X_test: Array, Omega: Array, gamma: float
) -> Array:
    """Return the scores wᵀφ(z) + b of the test points, for the linear LSSVM fitted on the Fourier
    features of the training set.

    Centring the features removes b, and leaves a system of size 2N whatever n is.
    """
    Phi = fourier_features(X_train, Omega)
    centre = Phi.mean(axis=1, keepdims=True)
    Phi = Phi - centre
    w = solve(Phi @ Phi.T + np.eye(len(Phi)) / gamma, Phi @ y_train)
    scores: Array = w @ (fourier_features(X_test, Omega) - centre) + y_train.mean()
    return scores


def gaussian_twins(X: Array, y: Array, G: Array) -> Array:
    """Return the (p, n) matrix whose column i is μ + S G[:, i]. Here μ is the mean of the class
    of sample i, and S the symmetric square root of that class's covariance.
    """
    X, y, G = as_columns(X), np.ravel(y), as_columns(G)
    twins = np.empty(X.shape)
    for members in (y > 0, y < 0):
        mean = X[:, members].mean(axis=1, keepdims=True)
        covariance = np.atleast_2d(np.cov(X[:, members]))
        twins[:, members] = mean + square_root(covariance) @ G[:, members]
    return twins


def twin_errors(
    X: Array, y: Array, G: Array, n_train: int, sigma: float, gamma: float
) -> tuple[float, float]:
    """Return (real_error, twin_error), the test errors of the LSSVM with the Gaussian kernel on
    the samples and on their Gaussian twins. The first n_train columns train, and the others test.
    """

    def test_error(data: Array) -> float:
        sets = data[:, :n_train], y[:n_train], data[:, n_train:], y[n_train:]
        return float(error_curves(*sets, np.array([sigma]), gamma)[1][0])

    return test_error(X), test_error(gaussian_twins(X, y, G))


monomial_count = 15  # 1 + 2 + 3 + 4 + 5, by degree
