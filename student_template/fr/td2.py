"""td2: Risques, validation et surapprentissage

L'énoncé est dans td2.ipynb. Écrivez chaque fonction à la place de son `raise
NotImplementedError`, sans changer son nom. Pour vérifier votre travail : grader check td2
td2.py
"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

# Ce que l'énoncé vous fournit, sans ses expériences.


def least_squares(degree):
    def learner(X_train, y_train, X_new):
        return np.polynomial.Polynomial.fit(X_train[0], y_train, degree)(X_new[0])

    return learner


t = np.linspace(-1, 1, 400)


def penalised(gamma, b):
    def learner(X_train, y_train, X_new):
        a = ridge_polynomial(X_train[0], y_train, gamma, b)
        return np.polynomial.polynomial.polyval(X_new[0], a)

    return learner


if Path("mnist.npz").exists():
    with np.load("mnist.npz") as file:
        order = np.random.default_rng(0).permutation(5000)
        images, digits = file["images"][order].T / 255, file["labels"][order]


def train(sigma, derivative, rate=0.1, width=64, steps=400):
    rng = np.random.default_rng(0)
    W1, W2 = rng.normal(0, 1 / 28, (width, 784)), rng.normal(0, width**-0.5, (10, width))
    for batch in rng.integers(4000, size=(steps, 50)):
        inner = W1 @ images[:, batch]
        scores = W2 @ sigma(inner)
        odds = np.exp(scores - scores.max(axis=0))
        delta = (odds / odds.sum(axis=0) - np.eye(10)[:, digits[batch]]) / len(batch)
        W1 -= rate * (W2.T @ delta * derivative(inner)) @ images[:, batch].T
        W2 -= rate * delta @ sigma(inner).T
    return [W1, W2]


# 1.1
def zero_one_risk(y_hat, y):
    """Renvoie le risque empirique des étiquettes prédites y_hat, pour la perte 0-1."""
    raise NotImplementedError


# 1.1
def lq_risk(y_hat, y, q):
    """Renvoie ((1/n) Σ |ŷᵢ − yᵢ|^q)^(1/q), ou sa limite si q vaut np.inf."""
    raise NotImplementedError


# 1.2
def holdout_errors(learner, X, y, n_train):
    """Renvoie (E_train, E_test), les erreurs quadratiques moyennes sur les n_train premières
    données et sur les autres, de l'algorithme entraîné sur les n_train premières.
    """
    raise NotImplementedError


# 1.2
def kfold_error(learner, X, y, k):
    """Renvoie la moyenne des n erreurs quadratiques, chaque donnée étant prédite par
    l'algorithme entraîné sur les k − 1 blocs qui ne la contiennent pas.
    """
    raise NotImplementedError


# 1.2
def leave_one_out_error(learner, X, y):
    """Renvoie la moyenne des n erreurs quadratiques, chaque donnée étant prédite par
    l'algorithme entraîné sur toutes les autres.
    """
    raise NotImplementedError


# 2.1
def lagrange(x, y, t):
    """Renvoie les valeurs en t du polynôme de degré au plus n − 1 qui passe par les n points
    (xᵢ, yᵢ).
    """
    raise NotImplementedError


# 2.2
def noisy_samples(f, n, low, high, variance, seed):
    """Renvoie (x, y), deux vecteurs de taille n : les xᵢ sont tirés uniformément sur [low,
    high], et yᵢ = f(xᵢ) + zᵢ avec zᵢ de loi N(0, variance).
    """
    raise NotImplementedError


# 2.3
def ridge_polynomial(x, y, gamma, b):
    """Renvoie les coefficients (a₀, …, aₘ) du polynôme Q qui minimise Σ (Q(xᵢ) − yᵢ)² + γ Σ
    bⱼaⱼ², où m = len(b) − 1.
    """
    raise NotImplementedError


# 2.4
def bias_variance(learner, X, Y, X_new, truth):
    """Renvoie (biais au carré, variance), chacun moyenné sur les colonnes de X_new, de
    l'algorithme entraîné sur X et sur chaque ligne de Y tour à tour.
    """
    raise NotImplementedError


# 3.1
def network(weights, sigma, X):
    """Renvoie les sorties du réseau, une colonne par colonne de X. La dernière couche est
    linéaire.
    """
    raise NotImplementedError


# 3.1
def lipschitz_bound(weights, alpha):
    """Renvoie la majoration, couche par couche, de la constante de Lipschitz du réseau, pour une
    activation α-lipschitzienne.
    """
    raise NotImplementedError


# 3.1
def largest_slope(weights, sigma, X, X_other):
    """Renvoie le plus grand des ‖g(xᵢ) − g(x′ᵢ)‖ / ‖xᵢ − x′ᵢ‖, où g est le réseau, et où xᵢ et
    x′ᵢ sont les colonnes i de X et de X_other.
    """
    raise NotImplementedError


# 3.2
def squaring_network(w, b):
    """Renvoie les coefficients, du terme constant au terme dominant, du polynôme en x que
    calculent les couches h ← (w[l] h + b[l])² à partir de h = x.
    """
    raise NotImplementedError
