"""td5: Méthodes à noyaux

L'énoncé est dans td5.ipynb. Écrivez chaque fonction à la place de son `raise
NotImplementedError`, sans changer son nom. Pour vérifier votre travail : grader check td5
td5.py
"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

# Ce que l'énoncé vous fournit, sans ses expériences.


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
    """Renvoie les représentations, de taille (2, n), qui séparent les anneaux ("rings") ou les
    lunes ("moons").
    """
    raise NotImplementedError


# 1
def monomial_features(X, degree):
    """Renvoie une ligne par monôme de degré total au plus `degree`, dans un ordre quelconque."""
    raise NotImplementedError


# 1
def quadratic_features(X, c):
    """Renvoie Φ, avec une colonne φ(x) par donnée, telle que φ(x)ᵀφ(z) = (xᵀz + c)²."""
    raise NotImplementedError


# 1
monomial_count = ...


# 2
def gaussian_kernel(X, Z, sigma):
    """Renvoie la matrice (n, m) des exp(−‖xᵢ − zⱼ‖² / (2σ²))."""
    raise NotImplementedError


# 2
def polynomial_kernel(X, Z, coefficients):
    """Renvoie la matrice (n, m) des P(xᵢᵀzⱼ), où P(t) = Σ coefficients[k] tᵏ."""
    raise NotImplementedError


# 2
def laplacian_kernel(X, Z, sigma):
    """Renvoie la matrice (n, m) des exp(−‖xᵢ − zⱼ‖₁ / σ)."""
    raise NotImplementedError


# 2
def cauchy_kernel(X, Z, sigma):
    """Renvoie la matrice (n, m) des Πₖ 1 / (1 + (xᵢ[k] − zⱼ[k])² / σ²)."""
    raise NotImplementedError


# 3
def is_mercer(K):
    """Indique si K est symétrique et semi-définie positive, aux arrondis près."""
    raise NotImplementedError


# 3
def mercer_features(K):
    """Renvoie une matrice réelle Φ, à n colonnes et au plus n lignes, telle que ΦᵀΦ = K."""
    raise NotImplementedError


# 4
def decision_values(K_new, beta, b):
    """Renvoie les scores g(zⱼ) de m nouveaux points, à partir de K_new[i, j] = k(xᵢ, zⱼ), de
    taille (n, m).
    """
    raise NotImplementedError


# 4
def kernel_svm(K, y, gamma):
    """Renvoie le couple (beta, b) du SVM à marge souple, où βᵢ = αᵢyᵢ et α est solution du dual."""
    raise NotImplementedError


# 4
def kernel_lssvm(K, y, gamma):
    """Renvoie le couple (beta, b) qui minimise ½βᵀKβ + (γ/2) ‖Kβ + b − y‖²."""
    raise NotImplementedError


# 4
def kernel_logistic(K, y, gamma):
    """Renvoie un β qui minimise ½βᵀKβ + γ Σ log(1 + exp(−yᵢ(Kβ)ᵢ))."""
    raise NotImplementedError


# 4
def error_curves(X_train, y_train, X_test, y_test, sigmas, gamma):
    """Renvoie (train_errors, test_errors) : pour chaque σ, la proportion de chaque ensemble que
    le LSSVM à noyau gaussien classe mal. Il est ajusté sur le seul ensemble d'entraînement.
    """
    raise NotImplementedError


# 5
def draw_frequencies(name, p, N, sigma, seed):
    """Renvoie Omega, de taille (p, N) : des colonnes ω indépendantes, telles que E cos(ωᵀ(x −
    z)) soit le noyau "gaussian", "laplacian" ou "cauchy" de largeur σ.
    """
    raise NotImplementedError


# 5
def fourier_features(X, Omega):
    """Renvoie une matrice réelle Φ, de taille (2N, n), telle que φ(x)ᵀφ(z) soit la moyenne des
    cos(ωᵀ(x − z)) sur les N colonnes ω de Omega.
    """
    raise NotImplementedError


# 5
def approximation_errors(X, Omega, sigma, sizes):
    """Renvoie, pour chaque N de `sizes`, la norme de Frobenius de ΦᵀΦ − K. K est la matrice à
    noyau gaussien de X, et Φ la représentation de Fourier associée aux N premières colonnes de
    Omega.
    """
    raise NotImplementedError


# 5
def predicted_errors(X, sigma, sizes):
    """Renvoie, pour chaque N de `sizes`, la racine carrée de l'espérance de ‖ΦᵀΦ − K‖², en norme
    de Frobenius, pour le noyau gaussien et N fréquences aléatoires.
    """
    raise NotImplementedError


# 5
def fourier_lssvm(X_train, y_train, X_test, Omega, gamma):
    """Renvoie les scores wᵀφ(z) + b des points de test, pour le LSSVM linéaire ajusté sur les
    représentations de Fourier de l'ensemble d'entraînement.
    """
    raise NotImplementedError


# 6
def gaussian_twins(X, y, G):
    """Renvoie la matrice (p, n) dont la colonne i vaut μ + S G[:, i], où μ est la moyenne de la
    classe de la donnée i, et S la racine carrée symétrique de la covariance de cette classe.
    """
    raise NotImplementedError


# 6
def twin_errors(X, y, G, n_train, sigma, gamma):
    """Renvoie (real_error, twin_error), les erreurs de test du LSSVM à noyau gaussien sur les
    données et sur leurs jumeaux gaussiens. Les n_train premières colonnes servent à
    l'entraînement, les autres au test.
    """
    raise NotImplementedError
