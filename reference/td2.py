"""Risks, validation and overfitting (Couillet, chapter 2). The columns of X are samples."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.linalg import lstsq, norm
from numpy.typing import NDArray

Array = NDArray[np.floating]
Elementwise = Callable[[Array], Array]
Learner = Callable[[Array, Array, Array], Array]


def zero_one_risk(y_hat: Array, y: Array) -> float:
    """Return the empirical risk of the predicted labels y_hat, for the 0-1 loss."""
    return float(np.mean(y_hat != y))


def lq_risk(y_hat: Array, y: Array, q: float) -> float:
    """Return ((1/n) Σ |ŷᵢ − yᵢ|^q)^(1/q), or its limit if q is np.inf."""
    errors = abs(np.subtract(y_hat, y, dtype=float))
    return float(errors.max() if q == np.inf else np.mean(errors**q) ** (1 / q))


def holdout_errors(learner: Learner, X: Array, y: Array, n_train: int) -> tuple[float, float]:
    """Return (E_train, E_test), the mean squared errors on the first n_train samples and on the
    others, of the learner trained on the first n_train.
    """
    X, y = np.asarray(X), np.asarray(y)
    squares = (learner(X[:, :n_train], y[:n_train], X) - y) ** 2
    return float(squares[:n_train].mean()), float(squares[n_train:].mean())


def kfold_error(learner: Learner, X: Array, y: Array, k: int) -> float:
    """Return the mean of the n squared errors, each sample being predicted by the learner trained
    on the k − 1 folds that do not hold it.
    """
    X, y_hat = np.asarray(X), np.empty(len(y))
    for fold in np.array_split(np.arange(len(y)), k):
        y_hat[fold] = learner(np.delete(X, fold, axis=1), np.delete(y, fold), X[:, fold])
    return float(np.mean((y_hat - y) ** 2))


def leave_one_out_error(learner: Learner, X: Array, y: Array) -> float:
    """Return the mean of the n squared errors, each sample being predicted by the learner trained
    on all the others.
    """
    return kfold_error(learner, X, y, len(y))


def lagrange(x: Array, y: Array, t: Array) -> Array:
    """Return the values at t of the polynomial of degree below n through the n points (xᵢ, yᵢ)."""
    others = [np.delete(x, i) for i in range(len(x))]
    basis = [np.prod((t[:, None] - xj) / (xi - xj), 1) for xi, xj in zip(x, others, strict=True)]
    return np.asarray(y @ np.array(basis))


def noisy_samples(
    f: Elementwise, n: int, low: float, high: float, variance: float, seed: int
) -> tuple[Array, Array]:
    """Return (x, y), two vectors of length n: the xᵢ are drawn uniformly on [low, high], and
    yᵢ = f(xᵢ) + zᵢ with zᵢ drawn from N(0, variance).
    """
    rng = np.random.default_rng(seed)
    x = rng.uniform(low, high, n)
    return x, f(x) + rng.normal(0, np.sqrt(variance), n)


def ridge_polynomial(x: Array, y: Array, gamma: float, b: Array) -> Array:
    """Return the coefficients (a₀, …, aₘ) of the Q that minimises Σ (Q(xᵢ) − yᵢ)² + γ Σ bⱼaⱼ²,
    where m = len(b) − 1.

    They solve (VᵀV + γ diag(b)) a = Vᵀy. Stacking avoids squaring V's condition number.
    """
    V = np.vander(x, len(b), increasing=True)
    stacked = np.vstack([V, np.diag(np.sqrt(gamma * b))])
    return np.asarray(lstsq(stacked, np.append(y, np.zeros(len(b))), rcond=None)[0])


def bias_variance(
    learner: Learner, X: Array, Y: Array, X_new: Array, truth: Array
) -> tuple[float, float]:
    """Return (squared bias, variance), each averaged over the columns of X_new, of the learner
    trained on X and on each row of Y in turn.
    """
    predictions = np.array([learner(X, y, X_new) for y in Y])
    bias = predictions.mean(axis=0) - truth
    return float(np.mean(bias**2)), float(predictions.var(axis=0).mean())


def network(weights: Sequence[Array], sigma: Elementwise, X: Array) -> Array:
    """Return the network's outputs, a column for each column of X. The last layer is linear."""
    X = np.asarray(X)
    for W in weights[:-1]:
        X = sigma(W @ X)
    return weights[-1] @ X


def lipschitz_bound(weights: Sequence[Array], alpha: float) -> float:
    """Return the layer-by-layer bound on the network's Lipschitz constant, for an activation that
    is α-Lipschitz.
    """
    return float(alpha ** (len(weights) - 1) * np.prod([norm(W, 2) for W in weights]))


def largest_slope(weights: Sequence[Array], sigma: Elementwise, X: Array, X_other: Array) -> float:
    """Return the largest ‖g(xᵢ) − g(x′ᵢ)‖ / ‖xᵢ − x′ᵢ‖, where g is the network, and xᵢ and x′ᵢ are
    column i of X and of X_other.
    """
    rises = norm(network(weights, sigma, X) - network(weights, sigma, X_other), axis=0)
    return float(np.max(rises / norm(X - X_other, axis=0)))


def squaring_network(w: Array, b: Array) -> Array:
    """Return the coefficients, from the constant to the leading one, of the polynomial in x that
    the layers h ← (w[l] h + b[l])² compute from h = x.
    """
    h = np.polynomial.Polynomial([0, 1])
    for weight, bias in zip(w, b, strict=True):
        h = (h * weight + bias) ** 2
    return np.asarray(h.coef)
