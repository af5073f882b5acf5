"""tp1: SVM par méthodes proximales

L'énoncé est dans tp1.ipynb. Écrivez chaque fonction à la place de son `raise
NotImplementedError`, sans changer son nom. Pour vérifier votre travail : grader check tp1
tp1.py
"""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

# Ce que l'énoncé vous fournit, sans ses expériences.


if Path("mnist.npz").exists():
    data = np.load("mnist.npz")
    Z, labels = data["images"].T / 255, data["labels"]  # (784, 5000) et (5000,)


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
    for axes, curve, target, name in zip(row, curves, targets, ["‖w‖", "objectif"], strict=True):
        axes.semilogx(list(history), curve, "o-")
        axes.axhline(target, color="black", linestyle="--", label="svm_library")
        axes.set(xlabel="itérations", ylabel=name)
        axes.legend()
    plt.show()


# 1.1
def extend(X):
    """Renvoie X̃, de forme (p+1, n) : X complétée par une dernière ligne de 1."""
    raise NotImplementedError


# 1.1
def svm_objective(X, y, w, b, lam):
    """Renvoie ½‖w‖² + (1/(nλ)) Σ max(0, 1 − yᵢ(wᵀxᵢ + b)). Avec lam=None, renvoie ½‖w‖² si
    toutes les marges valent au moins 1, et inf sinon.
    """
    raise NotImplementedError


# 1.2
def to_zeta(X, y, w, b):
    """Renvoie ζ = D_y X̃ᵀw̃ − 1, de forme (n,), où w̃ = (w, b)."""
    raise NotImplementedError


# 1.2
def from_zeta(X, y, zeta):
    """Renvoie (w, b) tel que w̃ = (X̃X̃ᵀ)⁻¹ X̃ D_y (ζ + 1)."""
    raise NotImplementedError


# 1.2
def grad_f2(X, y, zeta):
    """Renvoie le gradient en ζ de f₂ = ½‖w‖², où w est donné par from_zeta."""
    raise NotImplementedError


# 1.2
def prox_f1(zeta, step, lam):
    """Renvoie le prox de step·f₁ en ζ, où f₁(ζ) = (1/(nλ)) Σ max(0, −ζᵢ) et n = len(ζ). Avec
    lam=None, f₁ vaut 0 si ζ ≥ 0, et +∞ sinon.
    """
    raise NotImplementedError


# 1.2
def project_zeta(X, y, zeta):
    """Renvoie le point le plus proche de ζ parmi ceux que to_zeta peut renvoyer."""
    raise NotImplementedError


# 1.3
def prox_hinge(x, alpha):
    """Renvoie le prox en x de Σ max(0, −α xᵢ), pour α > 0."""
    raise NotImplementedError


# 1.3
def prox_affine(x, A, c):
    """Renvoie le prox en x de l'indicatrice de {x : Ax = c}. A est de rang plein en lignes."""
    raise NotImplementedError


# Theorem 12
def forward_backward(grad, prox, x0, step, tol, max_iter):
    """Répète x ← prox(x − step*grad(x), step) à partir de x0, et renvoie le dernier x. S'arrête
    dès qu'une mise à jour déplace x d'au plus tol, ou après max_iter mises à jour.
    """
    raise NotImplementedError


# 2.1
def select_pair(Z, labels, a, b, m):
    """Renvoie (Z_ab, y) : les m premières colonnes d'étiquette a (y = +1), puis les m premières
    d'étiquette b.
    """
    raise NotImplementedError


# 2.1
def pca(Z, p):
    """Renvoie (U, X) : les p premiers vecteurs singuliers à gauche de Z, non centrée, et UᵀZ."""
    raise NotImplementedError


# 2.1
def split(X, y, m):
    """Renvoie (X_train, y_train, X_test, y_test) : m observations de chaque classe, et toutes
    les autres.
    """
    raise NotImplementedError


# 2.2
def svm_library(X, y, lam):
    """Renvoie le couple (w, b) qui minimise svm_objective, obtenu avec la bibliothèque de votre
    choix.
    """
    raise NotImplementedError


# 2.2
def svm_proximal(X, y, lam):
    """Renvoie le couple (w, b) qui minimise svm_objective, obtenu par une méthode proximale que
    vous programmez vous-même.
    """
    raise NotImplementedError


# 2.2
def accuracy(X, y, w, b):
    """Renvoie la proportion d'observations telles que yᵢ(wᵀxᵢ + b) > 0."""
    raise NotImplementedError


# 2.2
def plot_separator(X, y, w, b):
    """Pour p = 2, trace les observations et la droite wᵀx + b = 0, et renvoie la figure."""
    raise NotImplementedError


# 2.3
def accuracy_by_dimension(Z_train, y_train, Z_test, y_test, dims, lam):
    """Renvoie le taux de bonne classification en test pour chaque p de dims. U et le SVM sont
    ajustés sur le seul ensemble d'entraînement.
    """
    raise NotImplementedError
