"""Right answers by other methods and in other styles. The audit loads this as a submission."""

import math

import numpy as np
import pandas as pd
import scipy.linalg
import scipy.optimize
import scipy.sparse.csgraph
import scipy.sparse.linalg
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import normalize
from sklearn.svm import SVC


def margin_loss_by_scalars(t, name):
    loss = {
        "logistic": lambda s: math.log(1 + math.exp(-s)),
        "square": lambda s: 0.5 * (1 - s) ** 2,
        "hinge": lambda s: max(0, 1 - s),
        "exponential": lambda s: math.e**-s,
        "hard": lambda s: 0 if s >= 1 else math.inf,
    }[name]
    return [loss(s) for s in t]


def gram(X, y):
    return np.outer(y, y) * (X.T @ X)


def svm_dual_by_slsqp(X, y, gamma):
    Q = gram(X, y)
    return scipy.optimize.minimize(
        lambda a: a @ Q @ a / 2 - a.sum(),
        np.zeros(len(y)),
        jac=lambda a: Q @ a - 1,
        bounds=[(0, gamma)] * len(y),
        constraints={"type": "eq", "fun": lambda a: a @ y, "jac": lambda a: y},
        method="SLSQP",
    ).x


def svm_dual_by_a_tight_library(X, y, gamma):
    model = SVC(kernel="precomputed", C=gamma or 1e10, tol=1e-7).fit(X.T @ X, y)
    signed = pd.Series(model.dual_coef_[0], index=model.support_)
    return signed.reindex(range(len(y)), fill_value=0) * y


def svm_dual_by_pairs(X, y, gamma):
    """Sequential minimal optimisation, on the pair that violates KKT the most."""
    Q, top, alpha = gram(X, y), gamma or np.inf, np.zeros(len(y))
    while True:
        slope = y * (1 - Q @ alpha)
        up, down = np.where(y > 0, top - alpha, alpha), np.where(y > 0, alpha, top - alpha)
        i = np.where(up > 1e-12, slope, -np.inf).argmax()
        j = np.where(down > 1e-12, slope, np.inf).argmin()
        if slope[i] - slope[j] < 1e-3:
            return alpha
        curvature = np.sum((X[:, i] - X[:, j]) ** 2) + 1e-12
        move = min((slope[i] - slope[j]) / curvature, up[i], down[j])
        alpha[i] += y[i] * move
        alpha[j] -= y[j] * move


def svm_from_dual_by_one_vector(X, y, alpha, gamma):
    w = sum(a * label * x for a, label, x in zip(alpha, y, X.T, strict=True))
    i = next(i for i, a in enumerate(alpha) if a > 1e-5 and (gamma is None or a < gamma - 1e-5))
    return [w.reshape(-1, 1), y[i] - X[:, i] @ w]


def svm_from_dual_by_the_median(X, y, alpha, gamma):
    free = ~np.isclose(alpha, 0) & ~np.isclose(alpha, gamma or -1)
    return X @ np.diag(y) @ alpha, np.median((y - (alpha * y) @ (X.T @ X))[free])


def lssvm_fit_by_the_course(X, y, gamma):
    Q = np.linalg.inv(X.T @ X + np.eye(len(y)) / gamma)
    b = np.sum(Q @ y) / np.sum(Q)
    return X @ Q @ (y - b), b


def lssvm_fit_by_multipliers(X, y, gamma):
    ones = np.ones((len(y), 1))
    system = np.block([[0, ones.T], [ones, X.T @ X + np.eye(len(y)) / gamma]])
    b, *alpha = np.linalg.pinv(system) @ np.r_[0, y]
    return X @ alpha, b


def lssvm_fit_by_least_squares(X, y, gamma):
    p, n = X.shape
    rows = np.vstack([np.c_[X.T, np.ones(n)], np.eye(p, p + 1) / np.sqrt(gamma)])
    *w, b = scipy.linalg.lstsq(rows, np.r_[y, np.zeros(p)])[0]
    return w, b


def lssvm_fit_by_ridge(X, y, gamma):
    model = Ridge(alpha=1 / gamma).fit(X.T, y)
    return model.coef_, model.intercept_


def lssvm_gradient_by_margins(X, y, w, b, gamma):
    grad_w, grad_b = w.copy(), 0
    for x, label in zip(X.T, y, strict=True):
        pull = gamma * label * (label * (x @ w + b) - 1)
        grad_w, grad_b = grad_w + pull * x, grad_b + pull
    return [grad_w, np.array([grad_b])]


def quadratic(X, y, gamma):
    """H and c, for an objective ½vᵀHv − cᵀv in v = (w, b)."""
    Xt = np.r_[X, np.ones((1, len(y)))]
    return np.diag([1] * len(X) + [0]) + gamma * Xt @ Xt.T, gamma * Xt @ y


def lssvm_descent_by_the_promised_updates(X, y, gamma):
    H, c = quadratic(X, y, gamma)
    v, L = np.zeros(len(c)), scipy.linalg.eigvalsh(H)[-1]
    for _ in range(5000):
        v -= (H @ v - c) / L
    return v[:-1], v[-1]


def lssvm_descent_by_a_cautious_step(X, y, gamma):
    step = 1 / (1 + gamma * (np.sum(X**2) + len(y)))
    w, b = np.random.randn(len(X)), 0
    while True:
        errors = X.T @ w + b - y
        grad_w, grad_b = w + gamma * X @ errors, gamma * errors.sum()
        if math.hypot(np.linalg.norm(grad_w), grad_b) < 1e-5:
            return w, b
        w, b = w - step * grad_w, b - step * grad_b


def lssvm_descent_by_conjugate_gradients(X, y, gamma):
    H, residual = quadratic(X, y, gamma)
    v, direction = np.zeros(len(H)), residual
    while (size := residual @ residual) > 1e-14:
        step = size / (direction @ H @ direction)
        v, residual = v + step * direction, residual - step * H @ direction
        direction = residual + (residual @ residual) / size * direction
    return v[:-1], v[-1:]


def lssvm_errors_by_the_closed_forms(X_train, y_train, X_test, y_test, gamma):
    Q = np.linalg.inv(X_train.T @ X_train + np.eye(len(y_train)) / gamma)
    b = Q.sum(axis=0) @ y_train / Q.sum()
    alpha = Q @ (y_train - b)
    E_train = alpha @ alpha / gamma**2 / len(y_train)
    return np.array([E_train, mean_squared_error(y_test, X_test.T @ X_train @ alpha + b)])


def logistic_objective_by_cases(X, y, w, gamma):
    margins = [label * (x @ w) for x, label in zip(X.T, y, strict=True)]
    losses = [-t if t < -40 else math.log(1 + math.exp(-t)) for t in margins]
    return np.linalg.norm(w) ** 2 / 2 + gamma * math.fsum(losses)


def logistic_gradient_by_tanh(X, y, w, gamma):
    chances = (1 + np.tanh(X.T @ w / 2)) / 2
    return (w + gamma * X @ (chances - (y > 0))).reshape(-1, 1)


def logistic_gradient_by_a_harmless_overflow(X, y, w, gamma):
    return w - gamma * (X * y / (1 + np.exp(y * (w @ X)))).sum(axis=1)


def logistic_descent_by_the_promised_updates(X, y, gamma):
    w, L = np.zeros(len(X)), 1 + gamma * np.linalg.svd(X)[1][0] ** 2 / 4
    for _ in range(5000):
        w -= (w - gamma * X @ (y / (1 + np.exp(y * (w @ X))))) / L
    return w


def logistic_descent_by_backtracking(X, y, gamma):
    def objective(w):
        return w @ w / 2 + gamma * np.logaddexp(0, -y * (w @ X)).sum()

    w, step = np.zeros(len(X)), 1
    while np.linalg.norm(slope := logistic_gradient_by_tanh(X, y, w, gamma).ravel()) > 1e-4:
        step, now = 2 * step, objective(w)
        while objective(w - step * slope) > now - step / 2 * (slope @ slope):
            step /= 2
        w = w - step * slope
    return w


def harmonic_labels_by_the_inverse(K, y_known):
    m, walk = len(y_known), np.matrix(np.diag(K.sum(axis=1))).I * np.matrix(K)
    return (np.eye(len(K) - m) - walk[m:, m:]).I * walk[m:, :m] * np.matrix(y_known).T


def harmonic_labels_by_a_whole_system(K, y_known):
    m, system = len(y_known), scipy.sparse.csgraph.laplacian(K)
    system[:m] = np.eye(m, len(K))
    return np.linalg.lstsq(system, np.pad(y_known, (0, len(K) - m)), rcond=None)[0][m:]


def normalised_labels_by_the_quadratic_form(K, y_known):
    m, D = len(y_known), np.diag(K.sum(axis=0))
    form = np.linalg.inv(D) @ (D - K) @ np.linalg.inv(D)
    return -np.linalg.pinv(form[m:, m:]) @ form[m:, :m] @ y_known


def propagate_labels_by_the_promised_updates(K, y_known):
    m, B = len(y_known), normalize(K, norm="l1", axis=0)
    scores = np.pad(y_known, (0, len(K) - m))
    for _ in range(5000):
        scores = B @ scores
        scores[:m] = y_known
    return scores[m:]


def propagate_labels_by_sweeps(K, y_known):
    m, degrees, move = len(y_known), K.sum(axis=1), 1
    scores = np.r_[y_known, np.ones(len(K) - m)]
    while move > 1e-8:
        before = scores.copy()
        for i in range(m, len(K)):
            scores[i] = K[i] @ (scores / degrees)
        move = abs(scores - before).max()
    return list(scores[m:])


def propagate_labels_by_squaring(K, y_known):
    m, B = len(y_known), K / K.sum(axis=0)
    B[:m] = np.eye(m, len(K))
    return np.linalg.matrix_power(B, 2**16)[m:, :m] @ y_known


def spectral_clustering_by_the_power_method(K):
    degrees = K.sum(axis=1)
    shifted, v = K + np.diag(2 * degrees.max() - degrees), np.random.randn(len(K))
    for _ in range(1000):
        v = shifted @ (v - v.mean())
        v /= np.linalg.norm(v)
    return np.where(v > 0, 1, -1)


def spectral_clustering_by_a_general_solver(K):
    values, vectors = np.linalg.eig(np.diag(K.sum(axis=1)) - K)
    return -np.sign(vectors[:, np.argsort(values)[1]].real)


def spectral_clustering_by_lanczos(K):
    laplacian = scipy.sparse.csgraph.laplacian(K)
    values, vectors = scipy.sparse.linalg.eigsh(laplacian, k=2, sigma=-0.01)
    return [1 if entry >= 0 else -1 for entry in vectors[:, values.argmax()]]
