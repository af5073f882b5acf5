"""TP1, a sample submission. It trusts the course's table and its method, and stops at 2.2."""

import numpy as np
from sklearn.svm import SVC


def extend(X):
    return np.concatenate([X, np.ones((1, X.shape[1]))])


def svm_objective(X, y, w, b, lam):
    zeta = to_zeta(X, y, w, b)
    if lam is None:
        return w @ w / 2 if all(zeta >= 0) else np.inf
    return w @ w / 2 - zeta[zeta < 0].sum() / (len(y) * lam)


def to_zeta(X, y, w, b):
    return np.diag(y) @ extend(X).T @ np.append(w, b) - 1


def recovery(X, y):
    Xt = extend(X)
    return np.linalg.inv(Xt @ Xt.T) @ Xt * y


def from_zeta(X, y, zeta):
    *w, b = recovery(X, y) @ (zeta + 1)
    return np.array(w), b


def grad_f2(X, y, zeta):
    M = recovery(X, y)[:-1]
    return M.T @ (M @ (zeta + 1))


def prox_hinge(x, alpha):
    return x * (x >= 0) + (x - alpha) * (x <= alpha)


def prox_f1(zeta, step, lam):
    if lam is None:
        return zeta.clip(min=0)
    return prox_hinge(zeta, step / (len(zeta) * lam))


def project_zeta(X, y, zeta):
    return to_zeta(X, y, *from_zeta(X, y, zeta))


def prox_affine(x, A, c):
    return x + A.T @ np.linalg.inv(A @ A.T) @ (c - A @ x)


def forward_backward(grad, prox, x0, step, tol, max_iter):
    x = x0
    for _ in range(max_iter):
        old = x
        x = prox(x - step * grad(x), step)
        if np.linalg.norm(x - old) <= tol:
            break
    return x


def select_pair(Z, labels, a, b, m):
    kept = [*np.where(labels == a)[0][:m], *np.where(labels == b)[0][:m]]
    return Z[:, kept], np.where(labels[kept] == a, 1.0, -1.0)


def pca(Z, p):
    U, _, _ = np.linalg.svd(Z, full_matrices=False)
    return U[:, :p], U[:, :p].T @ Z


def split(X, y, m):
    plus, minus = np.where(y > 0)[0], np.where(y < 0)[0]
    train, test = [*plus[:m], *minus[:m]], [*plus[m:], *minus[m:]]
    return X[:, train], y[train], X[:, test], y[test]


def svm_library(X, y, lam):
    model = SVC(kernel="linear", C=1e6 if lam is None else 1 / (len(y) * lam))
    model.fit(X.T, y)
    return model.coef_[0], model.intercept_[0]


def svm_proximal(X, y, lam):
    step = 1 / np.linalg.norm(recovery(X, y)[:-1], 2) ** 2
    zeta = forward_backward(
        lambda zeta: grad_f2(X, y, zeta),
        lambda zeta, step: prox_f1(zeta, step, lam),
        np.zeros(len(y)),
        step,
        1e-8,
        2000,
    )
    return from_zeta(X, y, zeta)


def accuracy(X, y, w, b):
    return np.mean(y * (w @ X + b) > 0)


if __name__ == "__main__":
    data = np.load("mnist.npz")
    Z, y = select_pair(data["images"].T / 255, data["labels"], 1, 7, 100)
    X_train, y_train, X_test, y_test = split(pca(Z, 2)[1], y, 50)
    print(accuracy(X_test, y_test, *svm_proximal(X_train, y_train, 0.1)))
