"""td4: Risk minimisation

The statement is in td4.ipynb. Write each function in place of its `raise NotImplementedError`,
and keep its name. To check your work: grader check td4 td4.py
"""

import matplotlib.pyplot as plt
import numpy as np

# What the statement gives you. Its experiments are left out.


rng = np.random.default_rng(0)


def mixture(n, p, signal=1.0):
    """Draw (X, y), with μ = signal × e₁."""
    y = rng.choice([-1.0, 1.0], n)
    X = rng.normal(size=(p, n))
    X[0] += signal * y
    return X, y


def show_hyperplane(X, y, w, b):
    """For p = 2: the samples, and the lines wᵀx + b = −1, 0 and 1."""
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
    """Return ρ(t), entry by entry, for the loss of this name: "logistic", "square", "hinge",
    "exponential" or "hard".
    """
    raise NotImplementedError


# 2
def svm_dual(X, y, gamma):
    """Return an α, of shape (n,), that solves the dual with 0 ≤ α ≤ γ and αᵀy = 0. With
    gamma=None, α has no upper bound.
    """
    raise NotImplementedError


# 2
def svm_from_dual(X, y, alpha, gamma):
    """Return the SVM's (w, b), from an optimal α."""
    raise NotImplementedError


# 3
def lssvm_fit(X, y, gamma):
    """Return the (w, b) that minimises ½‖w‖² + (γ/2) Σ (wᵀxᵢ + b − yᵢ)², in closed form."""
    raise NotImplementedError


# 3
def lssvm_gradient(X, y, w, b, gamma):
    """Return (grad_w, grad_b), the gradient of ½‖w‖² + (γ/2) Σ (wᵀxᵢ + b − yᵢ)²."""
    raise NotImplementedError


# 3
def lssvm_descent(X, y, gamma):
    """Return the same (w, b) as lssvm_fit, found by a gradient method of your own."""
    raise NotImplementedError


# 3
def lssvm_errors(X_train, y_train, X_test, y_test, gamma):
    """Return (E_train, E_test), the mean of (wᵀx + b − y)² over each set. The LSSVM is fitted on
    the training set alone.
    """
    raise NotImplementedError


# 4
def logistic_objective(X, y, w, gamma):
    """Return ½‖w‖² + γ Σ log(1 + exp(−yᵢwᵀxᵢ)), without overflow."""
    raise NotImplementedError


# 4
def logistic_gradient(X, y, w, gamma):
    """Return the gradient in w of logistic_objective, of shape (p,)."""
    raise NotImplementedError


# 4
def logistic_descent(X, y, gamma):
    """Return the w that minimises logistic_objective, found by a gradient method of your own."""
    raise NotImplementedError


# 5
def harmonic_labels(K, y_known):
    """Return the scores ŷ of the last n − m points that minimise Σ Kᵢⱼ (ŷᵢ − ŷⱼ)². The first m =
    len(y_known) scores are fixed to y_known.
    """
    raise NotImplementedError


# 5
def normalised_labels(K, y_known):
    """Return the scores ŷ of the last n − m points that minimise Σ Kᵢⱼ (ŷᵢ/Dᵢᵢ − ŷⱼ/Dⱼⱼ)². The
    first m = len(y_known) scores are fixed to y_known, and Dᵢᵢ = Σⱼ Kᵢⱼ.
    """
    raise NotImplementedError


# 5
def propagate_labels(K, y_known):
    """Return the same scores as normalised_labels, found by propagation along the graph."""
    raise NotImplementedError


# 6
def spectral_clustering(K):
    """Return ±1 for each point: the sign of the eigenvector of D − K whose eigenvalue is the
    second smallest. The opposite signs are as good.
    """
    raise NotImplementedError
