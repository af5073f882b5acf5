"""td2: Risks, validation and overfitting

The statement is in td2.ipynb. Write each function in place of its `raise NotImplementedError`,
and keep its name. To check your work: grader check td2 td2.py
"""

import matplotlib.pyplot as plt
import numpy as np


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
