"""td2: Risks, validation and overfitting

The statement is in td2.ipynb. Write each function in place of its `raise NotImplementedError`,
and keep its name. To check your work: grader check td2 td2.py
"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

# What the statement gives you. Its experiments are left out.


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
    """Return the empirical risk of the predicted labels y_hat, for the 0-1 loss."""
    raise NotImplementedError


# 1.1
def lq_risk(y_hat, y, q):
    """Return ((1/n) Σ |ŷᵢ − yᵢ|^q)^(1/q), or its limit if q is np.inf."""
    raise NotImplementedError


# 1.2
def holdout_errors(learner, X, y, n_train):
    """Return (E_train, E_test), the mean squared errors on the first n_train samples and on the
    others, of the learner trained on the first n_train.
    """
    raise NotImplementedError


# 1.2
def kfold_error(learner, X, y, k):
    """Return the mean of the n squared errors, each sample being predicted by the learner
    trained on the k − 1 folds that do not hold it.
    """
    raise NotImplementedError


# 1.2
def leave_one_out_error(learner, X, y):
    """Return the mean of the n squared errors, each sample being predicted by the learner
    trained on all the others.
    """
    raise NotImplementedError


# 2.1
def lagrange(x, y, t):
    """Return the values at t of the polynomial of degree below n through the n points (xᵢ, yᵢ)."""
    raise NotImplementedError


# 2.2
def noisy_samples(f, n, low, high, variance, seed):
    """Return (x, y), two vectors of length n: the xᵢ are drawn uniformly on [low, high], and yᵢ
    = f(xᵢ) + zᵢ with zᵢ drawn from N(0, variance).
    """
    raise NotImplementedError


# 2.3
def ridge_polynomial(x, y, gamma, b):
    """Return the coefficients (a₀, …, aₘ) of the Q that minimises Σ (Q(xᵢ) − yᵢ)² + γ Σ bⱼaⱼ²,
    where m = len(b) − 1.
    """
    raise NotImplementedError


# 2.4
def bias_variance(learner, X, Y, X_new, truth):
    """Return (squared bias, variance), each averaged over the columns of X_new, of the learner
    trained on X and on each row of Y in turn.
    """
    raise NotImplementedError


# 3.1
def network(weights, sigma, X):
    """Return the network's outputs, a column for each column of X. The last layer is linear."""
    raise NotImplementedError


# 3.1
def lipschitz_bound(weights, alpha):
    """Return the layer-by-layer bound on the network's Lipschitz constant, for an activation
    that is α-Lipschitz.
    """
    raise NotImplementedError


# 3.1
def largest_slope(weights, sigma, X, X_other):
    """Return the largest ‖g(xᵢ) − g(x′ᵢ)‖ / ‖xᵢ − x′ᵢ‖, where g is the network, and xᵢ and x′ᵢ
    are column i of X and of X_other.
    """
    raise NotImplementedError


# 3.2
def squaring_network(w, b):
    """Return the coefficients, from the constant to the leading one, of the polynomial in x that
    the layers h ← (w[l] h + b[l])² compute from h = x.
    """
    raise NotImplementedError
