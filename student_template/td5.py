"""td5: Kernel methods

The statement is in td5.ipynb. Write each function in place of its `raise NotImplementedError`,
and keep its name. To check your work: grader check td5 td5.py
"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

# What the statement gives you. Its experiments are left out.


rng = np.random.default_rng(0)


def toy_data(name, n=200):
    y = np.resize([1.0, -1.0], n)
    angles = rng.uniform(0, 2 * np.pi, n)
    circle, noise = np.array([np.cos(angles), np.sin(angles)]), rng.normal(0, 0.05, (2, n))
    if name == "rings":
        return np.where(y > 0, 1, 0.5) * circle + noise, y
    first, second = circle + noise
    return np.array([y * (0.25 - abs(first)), second - 0.5 * y]), y


def scatter(axes, X, y, title):
    axes.scatter(*X, c=np.where(y > 0, "C0", "C3"), marker="x")
    axes.set_title(title)


toys = {name: toy_data(name) for name in ("rings", "moons")}


if Path("mnist.npz").exists():
    with np.load("mnist.npz") as file:
        images, digits = file["images"].T / 255, file["labels"]


def digit_data(first, second):
    chosen = rng.permutation(np.flatnonzero((digits == first) | (digits == second)))
    X = images[:, chosen] - images[:, chosen].mean(axis=1, keepdims=True)
    return X / np.sqrt((X**2).sum(axis=0).mean()), np.where(digits[chosen] == first, 1.0, -1.0)


def covariance_data(p=20, n=1000):
    y = np.resize([1.0, -1.0], n)
    return rng.normal(size=(p, n)) * np.where(y > 0, 0.8, 1.2) / np.sqrt(p), y


def halves(X, y, n_train=200):
    return X[:, :n_train], y[:n_train], X[:, n_train:], y[n_train:]


if Path("mnist.npz").exists():
    data_sets = {"N(0, C₁) / N(0, C₂)": covariance_data(), "4 / 9": digit_data(4, 9)}


# 1
def toy_features(X, name):
    """Return the features, of shape (2, n), that separate the "rings" or the "moons"."""
    raise NotImplementedError


# 1
def monomial_features(X, degree):
    """Return one row for each monomial of total degree at most `degree`, in any order."""
    raise NotImplementedError


# 1
def quadratic_features(X, c):
    """Return Φ, with a column φ(x) for each sample, such that φ(x)ᵀφ(z) = (xᵀz + c)²."""
    raise NotImplementedError


# 1
monomial_count = ...


# 2
def gaussian_kernel(X, Z, sigma):
    """Return the (n, m) matrix of the exp(−‖xᵢ − zⱼ‖² / (2σ²))."""
    raise NotImplementedError


# 2
def polynomial_kernel(X, Z, coefficients):
    """Return the (n, m) matrix of the P(xᵢᵀzⱼ), where P(t) = Σ coefficients[k] tᵏ."""
    raise NotImplementedError


# 2
def laplacian_kernel(X, Z, sigma):
    """Return the (n, m) matrix of the exp(−‖xᵢ − zⱼ‖₁ / σ)."""
    raise NotImplementedError


# 2
def cauchy_kernel(X, Z, sigma):
    """Return the (n, m) matrix of the Πₖ 1 / (1 + (xᵢ[k] − zⱼ[k])² / σ²)."""
    raise NotImplementedError


# 3
def is_mercer(K):
    """Return whether K is symmetric and positive semidefinite, up to rounding."""
    raise NotImplementedError


# 3
def mercer_features(K):
    """Return a real Φ, with n columns and at most n rows, such that ΦᵀΦ = K."""
    raise NotImplementedError


# 4
def decision_values(K_new, beta, b):
    """Return the scores g(zⱼ) of m new points, given K_new[i, j] = k(xᵢ, zⱼ), of shape (n, m)."""
    raise NotImplementedError


# 4
def kernel_svm(K, y, gamma):
    """Return the soft SVM's (beta, b), where βᵢ = αᵢyᵢ and α solves the dual."""
    raise NotImplementedError


# 4
def kernel_lssvm(K, y, gamma):
    """Return the (beta, b) that minimises ½βᵀKβ + (γ/2) ‖Kβ + b − y‖²."""
    raise NotImplementedError


# 4
def kernel_logistic(K, y, gamma):
    """Return a β that minimises ½βᵀKβ + γ Σ log(1 + exp(−yᵢ(Kβ)ᵢ))."""
    raise NotImplementedError


# 4
def error_curves(X_train, y_train, X_test, y_test, sigmas, gamma):
    """Return (train_errors, test_errors): for each σ, the share of each set that the LSSVM with
    the Gaussian kernel misclassifies. It is fitted on the training set alone.
    """
    raise NotImplementedError


# 5
def draw_frequencies(name, p, N, sigma, seed):
    """Return Omega, of shape (p, N): independent columns ω such that E cos(ωᵀ(x − z)) is the
    "gaussian", "laplacian" or "cauchy" kernel of width σ.
    """
    raise NotImplementedError


# 5
def fourier_features(X, Omega):
    """Return a real Φ, of shape (2N, n), such that φ(x)ᵀφ(z) is the mean of cos(ωᵀ(x − z)) over
    the N columns ω of Omega.
    """
    raise NotImplementedError


# 5
def approximation_errors(X, Omega, sigma, sizes):
    """Return, for each N in `sizes`, the Frobenius norm of ΦᵀΦ − K. K is the Gaussian kernel
    matrix of X, and Φ holds the Fourier features of the first N columns of Omega.
    """
    raise NotImplementedError


# 5
def predicted_errors(X, sigma, sizes):
    """Return, for each N in `sizes`, the square root of the expectation of ‖ΦᵀΦ − K‖², in the
    Frobenius norm, for the Gaussian kernel and N random frequencies.
    """
    raise NotImplementedError


# 5
def fourier_lssvm(X_train, y_train, X_test, Omega, gamma):
    """Return the scores wᵀφ(z) + b of the test points, for the linear LSSVM fitted on the
    Fourier features of the training set.
    """
    raise NotImplementedError


# 6
def gaussian_twins(X, y, G):
    """Return the (p, n) matrix whose column i is μ + S G[:, i]. Here μ is the mean of the class
    of sample i, and S the symmetric square root of that class's covariance.
    """
    raise NotImplementedError


# 6
def twin_errors(X, y, G, n_train, sigma, gamma):
    """Return (real_error, twin_error), the test errors of the LSSVM with the Gaussian kernel on
    the samples and on their Gaussian twins. The first n_train columns train, and the others
    test.
    """
    raise NotImplementedError
