"""Risk minimisation (Couillet, chapter 4). X is (p, n), with a column for each sample."""

from collections.abc import Callable

import numpy as np
from numpy.linalg import eigh, eigvalsh, norm, solve
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.svm import SVC

Array = NDArray[np.floating]
Hyperplane = tuple[Array, float]

HARD_C = 1e6  # scikit-learn has no hard margin, but a bound that no multiplier reaches is one


def as_samples(X: Array, y: Array) -> tuple[Array, Array]:
    """A caller may pass lists, or the labels as a column."""
    return np.asarray(X, float), np.ravel(y).astype(float)


def margin_loss(t: Array, name: str) -> Array:
    """Return ρ(t), entry by entry, for the loss of this name:
    "logistic", "square", "hinge", "exponential" or "hard".
    """
    t = np.asarray(t, float)
    losses: dict[str, Callable[[], Array]] = {
        "logistic": lambda: np.logaddexp(0, -t),
        "square": lambda: (t - 1) ** 2 / 2,
        "hinge": lambda: np.maximum(0, 1 - t),
        "exponential": lambda: np.exp(-t),
        "hard": lambda: np.where(t >= 1, 0, np.inf),
    }
    return losses[name]()


def svm_dual(X: Array, y: Array, gamma: float | None) -> Array:
    """Return an α, of shape (n,), that solves the dual with 0 ≤ α ≤ γ and αᵀy = 0.
    With gamma=None, α has no upper bound.
    """
    model = SVC(kernel="linear", C=HARD_C if gamma is None else gamma).fit(X.T, y)
    alpha = np.zeros(len(y))
    alpha[model.support_] = abs(model.dual_coef_[0])  # it holds αᵢyᵢ
    return alpha


def svm_from_dual(X: Array, y: Array, alpha: Array, gamma: float | None) -> Hyperplane:
    """Return the SVM's (w, b), from an optimal α.

    w = Σ αᵢyᵢxᵢ, and a sample with 0 < αᵢ < γ has a margin of exactly 1.
    """
    (X, y), alpha = as_samples(X, y), np.ravel(alpha)
    w = X @ (alpha * y)
    free = (alpha > 0) & (alpha < (np.inf if gamma is None else gamma))
    return w, float(np.mean(y[free] - w @ X[:, free]))


def lssvm_fit(X: Array, y: Array, gamma: float) -> Hyperplane:
    """Return the (w, b) that minimises ½‖w‖² + (γ/2) Σ (wᵀxᵢ + b − yᵢ)², in closed form.

    With Q = (XᵀX + I/γ)⁻¹, b = 1ᵀQy / 1ᵀQ1 and w = XQ(y − b1).
    """
    X, y = as_samples(X, y)
    n = len(y)
    Qy, Q1 = solve(X.T @ X + np.eye(n) / gamma, np.column_stack([y, np.ones(n)])).T
    b = Qy.sum() / Q1.sum()
    return X @ (Qy - b * Q1), float(b)


def lssvm_gradient(X: Array, y: Array, w: Array, b: float, gamma: float) -> tuple[Array, float]:
    """Return (grad_w, grad_b), the gradient of ½‖w‖² + (γ/2) Σ (wᵀxᵢ + b − yᵢ)²."""
    (X, y), w = as_samples(X, y), np.ravel(w)
    errors = w @ X + np.ravel(b) - y
    return w + gamma * (X @ errors), float(gamma * errors.sum())


def lssvm_hessian(X: Array, gamma: float) -> Array:
    """In (w, b): diag(1, …, 1, 0) + γX̃X̃ᵀ, where X̃ is X with a last row of ones."""
    Xe = np.vstack([X, np.ones(X.shape[1])])
    return np.diag(np.append(np.ones(len(X)), 0)) + gamma * Xe @ Xe.T


def descend(
    gradient: Callable[[Array], Array], size: int, mu: float, L: float, tol: float
) -> Array:
    """Nesterov's method from 0, for an objective whose curvature lies between μ and L.

    The minimiser is within ‖∇‖/μ of any point, so `tol` bounds the relative error.
    """
    momentum = (np.sqrt(L) - np.sqrt(mu)) / (np.sqrt(L) + np.sqrt(mu))
    x: Array = np.zeros(size)
    ahead = x
    for _ in range(100_000):
        slope = gradient(ahead)
        if norm(slope) <= tol * mu * norm(ahead):
            break
        previous, x = x, ahead - slope / L
        ahead = x + momentum * (x - previous)
    return ahead


def lssvm_descent(X: Array, y: Array, gamma: float, tol: float = 1e-9) -> Hyperplane:
    """Return the same (w, b) as lssvm_fit, found by a gradient method of your own."""
    X, y = as_samples(X, y)

    def gradient(v: Array) -> Array:
        return np.append(*lssvm_gradient(X, y, v[:-1], v[-1], gamma))

    curvatures = eigvalsh(lssvm_hessian(X, gamma))
    v = descend(gradient, len(X) + 1, curvatures[0], curvatures[-1], tol)
    return v[:-1], float(v[-1])


def lssvm_errors(
    X_train: Array, y_train: Array, X_test: Array, y_test: Array, gamma: float
) -> tuple[float, float]:
    """Return (E_train, E_test), the mean of (wᵀx + b − y)² over each set.
    The LSSVM is fitted on the training set alone.
    """
    w, b = lssvm_fit(X_train, y_train, gamma)
    train, test = w @ X_train + b - y_train, w @ X_test + b - y_test
    return float(np.mean(train**2)), float(np.mean(test**2))


def logistic_objective(X: Array, y: Array, w: Array, gamma: float) -> float:
    """Return ½‖w‖² + γ Σ log(1 + exp(−yᵢwᵀxᵢ)), without overflow."""
    (X, y), w = as_samples(X, y), np.ravel(w)
    return float(w @ w / 2 + gamma * margin_loss(y * (w @ X), "logistic").sum())


def logistic_gradient(X: Array, y: Array, w: Array, gamma: float) -> Array:
    """Return the gradient in w of logistic_objective, of shape (p,).

    It is w − γ Σ yᵢxᵢ / (1 + exp(yᵢwᵀxᵢ)). §4.4 prints a minus inside the exponential.
    """
    (X, y), w = as_samples(X, y), np.ravel(w)
    weights: Array = expit(-y * (w @ X))
    return w - gamma * (X @ (y * weights))


def logistic_descent(X: Array, y: Array, gamma: float, tol: float = 1e-9) -> Array:
    """Return the w that minimises logistic_objective, found by a gradient method of your own.

    Since 0 < ρ″ ≤ ¼, the curvature lies between 1 and 1 + γ‖X‖²/4.
    """
    L = 1 + gamma * float(norm(X, 2)) ** 2 / 4
    return descend(lambda w: logistic_gradient(X, y, w, gamma), len(X), 1, L, tol)


def laplacian(K: Array) -> Array:
    """D − K."""
    degrees: Array = K.sum(axis=1)
    return np.diag(degrees) - K


def harmonic_labels(K: Array, y_known: Array) -> Array:
    """Return the scores ŷ of the last n − m points that minimise Σ Kᵢⱼ (ŷᵢ − ŷⱼ)².
    The first m = len(y_known) scores are fixed to y_known.

    They are (Dₙₙ − Kₙₙ)⁻¹ Kₙₑ yₑ.
    """
    K, m = np.asarray(K, float), len(y_known)
    return solve(laplacian(K)[m:, m:], K[m:, :m] @ y_known)


def normalised_labels(K: Array, y_known: Array) -> Array:
    """Return the scores ŷ of the last n − m points that minimise Σ Kᵢⱼ (ŷᵢ/Dᵢᵢ − ŷⱼ/Dⱼⱼ)².
    The first m = len(y_known) scores are fixed to y_known, and Dᵢᵢ = Σⱼ Kᵢⱼ.

    It is the harmonic problem in the variable D⁻¹ŷ.
    """
    m = len(y_known)
    degrees: Array = K.sum(axis=1)
    return degrees[m:] * harmonic_labels(K, y_known / degrees[:m])


def propagate_labels(K: Array, y_known: Array, tol: float = 1e-9) -> Array:
    """Return the same scores as normalised_labels, found by propagation along the graph.

    Repeat ŷ ← KD⁻¹ŷ on the unknown scores, and leave the known ones as they are.
    """
    m = len(y_known)
    B = (K / K.sum(axis=0))[m:]
    scores = np.append(y_known, np.zeros(len(B)))
    for _ in range(100_000):
        move = B @ scores - scores[m:]
        scores[m:] += move
        if norm(move) <= tol:
            break
    return scores[m:]


def spectral_clustering(K: Array) -> Array:
    """Return ±1 for each point: the sign of the eigenvector of D − K whose eigenvalue is the
    second smallest. The opposite signs are as good.
    """
    _, vectors = eigh(laplacian(K))
    signs: Array = np.sign(vectors[:, 1])
    return signs
