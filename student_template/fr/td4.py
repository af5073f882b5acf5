"""td4: Minimisation du risque

L'énoncé est dans td4.ipynb. Écrivez chaque fonction à la place de son `raise
NotImplementedError`, sans changer son nom. Pour vérifier votre travail : grader check td4
td4.py
"""

import matplotlib.pyplot as plt
import numpy as np

# Ce que l'énoncé vous fournit, sans ses expériences.


rng = np.random.default_rng(0)


def mixture(n, p, signal=1.0):
    """Tire (X, y), avec μ = signal × e₁."""
    y = rng.choice([-1.0, 1.0], n)
    X = rng.normal(size=(p, n))
    X[0] += signal * y
    return X, y


def show_hyperplane(X, y, w, b):
    """Pour p = 2 : les données, et les droites wᵀx + b = −1, 0 et 1."""
    u, v = np.meshgrid(*(np.linspace(x.min() - 1, x.max() + 1, 2) for x in X))
    plt.scatter(*X, c=y, cmap="coolwarm")
    plt.contour(u, v, w[0] * u + w[1] * v + b, [-1, 0, 1], colors="k", linestyles=[":", "-", ":"])
    plt.gca().set_aspect("equal")


def affinities(X):
    """Kᵢⱼ = exp(−‖xᵢ − xⱼ‖² / (2p))."""
    squares = (X**2).sum(axis=0)
    return np.exp(-(squares[:, None] + squares - 2 * X.T @ X) / (2 * len(X)))


# 1
def margin_loss(t, name):
    """Renvoie ρ(t), composante par composante, pour le coût de ce nom : "logistic", "square",
    "hinge", "exponential" ou "hard".
    """
    raise NotImplementedError


# 2
def svm_dual(X, y, gamma):
    """Renvoie un α, de forme (n,), solution du dual sous 0 ≤ α ≤ γ et αᵀy = 0. Avec gamma=None,
    α n'est pas majoré.
    """
    raise NotImplementedError


# 2
def svm_from_dual(X, y, alpha, gamma):
    """Renvoie le (w, b) du SVM, à partir d'un α optimal."""
    raise NotImplementedError


# 3
def lssvm_fit(X, y, gamma):
    """Renvoie le (w, b) qui minimise ½‖w‖² + (γ/2) Σ (wᵀxᵢ + b − yᵢ)², sous forme explicite."""
    raise NotImplementedError


# 3
def lssvm_gradient(X, y, w, b, gamma):
    """Renvoie (grad_w, grad_b), le gradient de ½‖w‖² + (γ/2) Σ (wᵀxᵢ + b − yᵢ)²."""
    raise NotImplementedError


# 3
def lssvm_descent(X, y, gamma):
    """Renvoie le même (w, b) que lssvm_fit, obtenu par une méthode de gradient que vous
    programmez.
    """
    raise NotImplementedError


# 3
def lssvm_errors(X_train, y_train, X_test, y_test, gamma):
    """Renvoie (E_train, E_test), la moyenne de (wᵀx + b − y)² sur chaque ensemble. Le LSSVM est
    ajusté sur le seul ensemble d'entraînement.
    """
    raise NotImplementedError


# 4
def logistic_objective(X, y, w, gamma):
    """Renvoie ½‖w‖² + γ Σ log(1 + exp(−yᵢwᵀxᵢ)), sans débordement."""
    raise NotImplementedError


# 4
def logistic_gradient(X, y, w, gamma):
    """Renvoie le gradient en w de logistic_objective, de forme (p,)."""
    raise NotImplementedError


# 4
def logistic_descent(X, y, gamma):
    """Renvoie le w qui minimise logistic_objective, obtenu par une méthode de gradient que vous
    programmez.
    """
    raise NotImplementedError


# 5
def harmonic_labels(K, y_known):
    """Renvoie les scores ŷ des n − m derniers points qui minimisent Σ Kᵢⱼ (ŷᵢ − ŷⱼ)². Les m =
    len(y_known) premiers scores sont fixés à y_known.
    """
    raise NotImplementedError


# 5
def normalised_labels(K, y_known):
    """Renvoie les scores ŷ des n − m derniers points qui minimisent Σ Kᵢⱼ (ŷᵢ/Dᵢᵢ − ŷⱼ/Dⱼⱼ)².
    Les m = len(y_known) premiers scores sont fixés à y_known, et Dᵢᵢ = Σⱼ Kᵢⱼ.
    """
    raise NotImplementedError


# 5
def propagate_labels(K, y_known):
    """Renvoie les mêmes scores que normalised_labels, obtenus par propagation sur le graphe."""
    raise NotImplementedError


# 6
def spectral_clustering(K):
    """Renvoie ±1 pour chaque point : le signe du vecteur propre de D − K associé à la deuxième
    plus petite valeur propre. Les signes opposés conviennent aussi.
    """
    raise NotImplementedError
