"""TD4, a sample submission. It trusts the course's gradient, and stops after exercise 9."""

import numpy as np
from sklearn.svm import SVC


def margin_loss(t, name):
    if name == "logistic":
        return np.logaddexp(0, -t)
    if name == "square":
        return 0.5 * (t - 1) ** 2
    if name == "hinge":
        return np.maximum(0, 1 - t)
    if name == "exponential":
        return np.exp(-t)
    return np.where(t > 1, 0, np.inf)


def svm_dual(X, y, gamma):
    model = SVC(kernel="linear", C=1e8 if gamma is None else gamma).fit(X.T, y)
    alpha = np.zeros(len(y))
    alpha[model.support_] = np.abs(model.dual_coef_)
    return alpha


def svm_from_dual(X, y, alpha, gamma):
    w = X @ (alpha * y)
    support = alpha > 1e-8
    return w, np.mean(y[support] - w @ X[:, support])


def lssvm_fit(X, y, gamma):
    Xt = np.vstack([X, np.ones(len(y))])
    v = np.linalg.solve(Xt @ Xt.T + np.eye(len(Xt)) / gamma, Xt @ y)
    return v[:-1], v[-1]


def lssvm_gradient(X, y, w, b, gamma):
    e = X.T @ w + b - y
    return w + gamma * X @ e, gamma * e.sum()


def lssvm_descent(X, y, gamma):
    L = 1 + gamma * np.linalg.norm(np.vstack([X, np.ones(len(y))]), 2) ** 2
    w, b = np.zeros(len(X)), 0.0
    for _ in range(1000):
        grad_w, grad_b = lssvm_gradient(X, y, w, b, gamma)
        w, b = w - grad_w / L, b - grad_b / L
    return w, b


def lssvm_errors(X_train, y_train, X_test, y_test, gamma):
    w, b = lssvm_fit(X_train, y_train, gamma)
    return np.mean((w @ X_train + b - y_train) ** 2), np.mean((w @ X_test + b - y_test) ** 2)


def logistic_objective(X, y, w, gamma):
    return w @ w / 2 + gamma * margin_loss(y * (w @ X), "logistic").sum()


def logistic_gradient(X, y, w, gamma):
    return w - gamma * X @ (y / (1 + np.exp(-y * (w @ X))))


def logistic_descent(X, y, gamma):
    L = 1 + gamma * np.linalg.norm(X, 2) ** 2 / 4
    momentum = (L**0.5 - 1) / (L**0.5 + 1)
    w = ahead = np.zeros(len(X))
    for _ in range(1000):
        gradient = logistic_gradient(X, y, ahead, gamma)
        if np.linalg.norm(gradient) < 1e-5:
            break
        previous, w = w, ahead - gradient / L
        ahead = w + momentum * (w - previous)
    return ahead


def harmonic_labels(K, y_known):
    m, D = len(y_known), np.diag(K.sum(axis=1))
    return np.linalg.inv(D[m:, m:] - K[m:, m:]) @ K[m:, :m] @ y_known


def normalised_labels(K, y_known):
    m, d = len(y_known), K.sum(axis=1)
    return d[m:] * harmonic_labels(K, y_known / d[:m])


def propagate_labels(K, y_known):
    m, P = len(y_known), K / K.sum(axis=1, keepdims=True)
    scores = np.zeros(len(K))
    for _ in range(5000):
        scores[:m] = y_known
        scores = P @ scores
    return scores[m:]


if __name__ == "__main__":
    y = np.sign(np.random.randn(100))
    X = np.random.randn(25, 100) + np.outer(4 * np.eye(25)[0], y)
    for gamma in 10.0 ** np.arange(-3, 3):
        print(gamma, lssvm_errors(X[:, :50], y[:50], X[:, 50:], y[50:], gamma))
