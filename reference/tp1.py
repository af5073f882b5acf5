"""SVM by proximal splitting (Couillet, chapter 8). X is (p, n), with a column for each sample."""

from collections.abc import Callable, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from numpy.linalg import norm, pinv, solve, svd
from numpy.typing import NDArray
from sklearn.svm import SVC

Array = NDArray[np.floating]
Hyperplane = tuple[Array, float]

HARD_C = 1e6  # scikit-learn has no hard margin, but a bound that no multiplier reaches is one


def extend(X: Array) -> Array:
    """Return X̃, of shape (p+1, n): X with a last row of ones."""
    return np.vstack([X, np.ones(np.shape(X)[-1])])


def svm_objective(X: Array, y: Array, w: Array, b: float, lam: float | None) -> float:
    """Return ½‖w‖² + (1/(nλ)) Σ max(0, 1 − yᵢ(wᵀxᵢ + b)).
    With lam=None, return ½‖w‖² if every margin is at least 1, and inf if not.
    """
    w, hinge = np.ravel(w), np.maximum(0, -to_zeta(X, y, w, b))
    if lam is None:
        return np.inf if hinge.any() else float(w @ w / 2)
    return float(w @ w / 2 + hinge.mean() / lam)


def to_zeta(X: Array, y: Array, w: Array, b: float) -> Array:
    """Return ζ = D_y X̃ᵀw̃ − 1, of shape (n,), where w̃ = (w, b)."""
    return np.ravel(y) * (np.ravel(w) @ X + np.ravel(b)) - 1


def from_zeta(X: Array, y: Array, zeta: Array) -> Hyperplane:
    """Return (w, b) such that w̃ = (X̃X̃ᵀ)⁻¹ X̃ D_y (ζ + 1)."""
    Xe = extend(X)
    w_extended = solve(Xe @ Xe.T, Xe @ (np.ravel(y) * (np.ravel(zeta) + 1)))
    return w_extended[:-1], w_extended[-1]


def grad_f2(X: Array, y: Array, zeta: Array) -> Array:
    """Return the gradient in ζ of f₂ = ½‖w‖², with w as in from_zeta."""
    Xe = extend(X)
    w, _ = from_zeta(X, y, zeta)
    return np.reshape(np.ravel(y) * (Xe.T @ solve(Xe @ Xe.T, np.append(w, 0))), np.shape(zeta))


def prox_f1(zeta: Array, step: float, lam: float | None) -> Array:
    """Return the prox of step·f₁ at ζ, where f₁(ζ) = (1/(nλ)) Σ max(0, −ζᵢ) and n = len(ζ).
    With lam=None, f₁ is 0 where ζ ≥ 0, and +∞ elsewhere.
    """
    return prox_hinge(zeta, np.inf if lam is None else step / (np.size(zeta) * lam))


def project_zeta(X: Array, y: Array, zeta: Array) -> Array:
    """Return the point nearest to ζ among those that to_zeta can return."""
    return to_zeta(X, y, *from_zeta(X, y, zeta)).reshape(np.shape(zeta))


def prox_hinge(x: Array, alpha: float) -> Array:
    """Return the prox at x of Σ max(0, −α xᵢ), for α > 0."""
    x = np.asarray(x)
    return np.where(x >= 0, x, np.minimum(x + alpha, 0))


def prox_affine(x: Array, A: Array, c: Array) -> Array:
    """Return the prox at x of the indicator of {x : Ax = c}. A has full row rank."""
    A = np.atleast_2d(A)
    return x + (A.T @ solve(A @ A.T, np.ravel(c) - A @ np.ravel(x))).reshape(np.shape(x))


def forward_backward(
    grad: Callable[[Array], Array],
    prox: Callable[[Array, float], Array],
    x0: Array,
    step: float,
    tol: float,
    max_iter: int,
) -> Array:
    """Repeat x ← prox(x − step*grad(x), step) from x0, and return the last x.
    Stop as soon as an update moves x by at most tol, or after max_iter updates.
    """
    x = np.asarray(x0)
    for _ in range(int(max_iter)):
        previous, x = x, prox(x - step * grad(x), step)
        if norm(x - previous) <= tol:
            break
    return x


def select_pair(Z: Array, labels: NDArray[np.int_], a: int, b: int, m: int) -> tuple[Array, Array]:
    """Return (Z_ab, y): the first m columns labelled a (y = +1), then the first m labelled b."""
    columns = np.concatenate([np.flatnonzero(labels == digit)[:m] for digit in (a, b)])
    return Z[:, columns], np.repeat([1.0, -1.0], m)


def pca(Z: Array, p: int) -> tuple[Array, Array]:
    """Return (U, X): the p leading left singular vectors of Z, which is not centred, and UᵀZ."""
    U = svd(Z, full_matrices=False)[0][:, :p]
    return U, U.T @ Z


def split(X: Array, y: Array, m: int) -> tuple[Array, Array, Array, Array]:
    """Return (X_train, y_train, X_test, y_test): m samples of each class, and all the others."""
    train = np.concatenate([np.flatnonzero(y == label)[:m] for label in (1, -1)])
    test = np.setdiff1d(np.arange(len(y)), train)
    return X[:, train], y[train], X[:, test], y[test]


def svm_library(X: Array, y: Array, lam: float | None) -> Hyperplane:
    """Return the (w, b) that minimises svm_objective, found by any library."""
    C = HARD_C if lam is None else 1 / (len(y) * lam)
    model = SVC(kernel="linear", C=C).fit(np.transpose(X), np.ravel(y))
    return model.coef_[0], model.intercept_[0]


def svm_proximal(
    X: Array, y: Array, lam: float | None, tol: float = 1e-7, max_iter: int = 200_000
) -> Hyperplane:
    """Return the (w, b) that minimises svm_objective, found by a proximal method of your own.

    Davis-Yin splitting of f₁ + f₂ + the indicator of the range of `to_zeta`. The course leaves
    the third term out. The matrices of `project_zeta` and `grad_f2` are formed once.
    """
    A = extend(X).T * np.reshape(y, (-1, 1))  # ζ = A w̃ − 1
    B = pinv(A)  # w̃ = B (ζ + 1)
    step = 1 / norm(B[:-1], 2) ** 2  # 1/L
    u = np.zeros(len(y))
    for _ in range(max_iter):
        w_extended = B @ (u + 1)
        zeta = A @ w_extended - 1
        gradient = B[:-1].T @ w_extended[:-1]
        move = prox_f1(2 * zeta - u - step * gradient, step, lam) - zeta
        u += move
        if norm(move) <= tol:
            break
    return from_zeta(X, y, u)


def accuracy(X: Array, y: Array, w: Array, b: float) -> float:
    """Return the fraction of samples with yᵢ(wᵀxᵢ + b) > 0."""
    return float(np.mean(np.ravel(y) * (np.ravel(w) @ X + np.ravel(b)) > 0))


def plot_separator(X: Array, y: Array, w: Array, b: float) -> Figure:
    """For p = 2, draw the samples and the line wᵀx + b = 0, and return the figure."""
    figure, axes = plt.subplots()
    for label in (1, -1):
        axes.scatter(*X[:, y == label], label=f"y = {label:+}")
    centre = X.mean(axis=1)
    foot = centre - w * (w @ centre + b) / (w @ w)
    axes.axline(tuple(foot), (foot[0] - w[1], foot[1] + w[0]), color="black", label="wᵀx + b = 0")
    axes.legend()
    return figure


def accuracy_by_dimension(
    Z_train: Array, y_train: Array, Z_test: Array, y_test: Array, dims: Sequence[int], lam: float
) -> Array:
    """Return the test accuracy for each p in dims. Fit U and the SVM on the training set alone."""
    accuracies = []
    for p in dims:
        U, X_train = pca(Z_train, p)
        accuracies.append(accuracy(U.T @ Z_test, y_test, *svm_library(X_train, y_train, lam)))
    return np.array(accuracies)
