"""tp1: SVM by proximal splitting

The statement is in tp1.ipynb. Write each function in place of its `raise NotImplementedError`,
and keep its name. To check your work: grader check tp1 tp1.py
"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

# What the statement gives you. Its experiments are left out.


if Path("mnist.npz").exists():
    data = np.load("mnist.npz")
    Z, labels = data["images"].T / 255, data["labels"]  # (784, 5000) and (5000,)


def show_images(columns, title=""):
    figure, row = plt.subplots(1, columns.shape[1], figsize=(9, 1.4), squeeze=False)
    figure.suptitle(title)
    for axes, image in zip(row[0], columns.T, strict=True):
        axes.imshow(image.reshape(28, 28), cmap="gray_r", vmin=0, vmax=1)
        axes.axis("off")
    plt.show()


def plot_history(history, X, y, lam):
    def measures(w, b):
        return np.linalg.norm(w), svm_objective(X, y, w, b, lam)

    curves = zip(*(measures(w, b) for w, b in history.values()), strict=True)
    targets = measures(*svm_library(X, y, lam))
    _, row = plt.subplots(1, 2, figsize=(9, 3.5), layout="constrained")
    for axes, curve, target, name in zip(row, curves, targets, ["‖w‖", "objective"], strict=True):
        axes.semilogx(list(history), curve, "o-")
        axes.axhline(target, color="black", linestyle="--", label="svm_library")
        axes.set(xlabel="iterations", ylabel=name)
        axes.legend()
    plt.show()


# 1.1
def extend(X):
    """Return X̃, of shape (p+1, n): X with a last row of ones."""
    raise NotImplementedError


# 1.1
def svm_objective(X, y, w, b, lam):
    """Return ½‖w‖² + (1/(nλ)) Σ max(0, 1 − yᵢ(wᵀxᵢ + b)). With lam=None, return ½‖w‖² if every
    margin is at least 1, and inf if not.
    """
    raise NotImplementedError


# 1.2
def to_zeta(X, y, w, b):
    """Return ζ = D_y X̃ᵀw̃ − 1, of shape (n,), where w̃ = (w, b)."""
    raise NotImplementedError


# 1.2
def from_zeta(X, y, zeta):
    """Return (w, b) such that w̃ = (X̃X̃ᵀ)⁻¹ X̃ D_y (ζ + 1)."""
    raise NotImplementedError


# 1.2
def grad_f2(X, y, zeta):
    """Return the gradient in ζ of f₂ = ½‖w‖², with w as in from_zeta."""
    raise NotImplementedError


# 1.2
def prox_f1(zeta, step, lam):
    """Return the prox of step·f₁ at ζ, where f₁(ζ) = (1/(nλ)) Σ max(0, −ζᵢ) and n = len(ζ). With
    lam=None, f₁ is 0 where ζ ≥ 0, and +∞ elsewhere.
    """
    raise NotImplementedError


# 1.2
def project_zeta(X, y, zeta):
    """Return the point nearest to ζ among those that to_zeta can return."""
    raise NotImplementedError


# 1.3
def prox_hinge(x, alpha):
    """Return the prox at x of Σ max(0, −α xᵢ), for α > 0."""
    raise NotImplementedError


# 1.3
def prox_affine(x, A, c):
    """Return the prox at x of the indicator of {x : Ax = c}. A has full row rank."""
    raise NotImplementedError


# Theorem 12
def forward_backward(grad, prox, x0, step, tol, max_iter):
    """Repeat x ← prox(x − step*grad(x), step) from x0, and return the last x. Stop as soon as an
    update moves x by at most tol, or after max_iter updates.
    """
    raise NotImplementedError


# 2.1
def select_pair(Z, labels, a, b, m):
    """Return (Z_ab, y): the first m columns labelled a (y = +1), then the first m labelled b."""
    raise NotImplementedError


# 2.1
def pca(Z, p):
    """Return (U, X): the p leading left singular vectors of Z, which is not centred, and UᵀZ."""
    raise NotImplementedError


# 2.1
def split(X, y, m):
    """Return (X_train, y_train, X_test, y_test): m samples of each class, and all the others."""
    raise NotImplementedError


# 2.2
def svm_library(X, y, lam):
    """Return the (w, b) that minimises svm_objective, found by any library."""
    raise NotImplementedError


# 2.2
def svm_proximal(X, y, lam):
    """Return the (w, b) that minimises svm_objective, found by a proximal method of your own."""
    raise NotImplementedError


# 2.2
def accuracy(X, y, w, b):
    """Return the fraction of samples with yᵢ(wᵀxᵢ + b) > 0."""
    raise NotImplementedError


# 2.2
def plot_separator(X, y, w, b):
    """For p = 2, draw the samples and the line wᵀx + b = 0, and return the figure."""
    raise NotImplementedError


# 2.3
def accuracy_by_dimension(Z_train, y_train, Z_test, y_test, dims, lam):
    """Return the test accuracy for each p in dims. Fit U and the SVM on the training set alone."""
    raise NotImplementedError
