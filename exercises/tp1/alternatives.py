"""Right answers by other methods and in other styles. The audit loads this as a submission."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import scipy.linalg
import scipy.optimize
import scipy.sparse.linalg
from sklearn.decomposition import TruncatedSVD
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC


def extend_by_lists(X):
    return [*X.tolist(), [1] * len(X[0])]


def extend_by_padding(X):
    return np.matrix(np.pad(X, ((0, 1), (0, 0)), constant_values=1))


def svm_objective_by_loop(X, y, w, b, lam):
    total = sum(entry**2 for entry in w) / 2
    for x, label in zip(X.T, y, strict=True):
        slack = 1 - label * (x.dot(w) + b)
        if slack > 1e-12:
            total += float("inf") if lam is None else slack / len(y) / lam
    return np.array([total])


def signed(X, y):
    return np.diag(y) @ np.c_[X.T, np.ones(len(y))]


def to_zeta_by_matrices(X, y, w, b):
    return signed(X, y) @ np.append(w, b).reshape(-1, 1) - 1


def from_zeta_by_inverse(X, y, zeta):
    A = signed(X, y)
    solution = np.linalg.inv(A.T @ A) @ A.T @ (zeta + 1)
    return [solution[:-1], solution[-1:]]


def from_zeta_by_pseudo_inverse(X, y, zeta):
    *w, b = np.linalg.pinv(signed(X, y)) @ (zeta + 1)
    return w, b


def grad_f2_by_the_quadratic_form(X, y, zeta):
    A, P = signed(X, y), np.diag([1] * len(X) + [0])
    G = np.linalg.inv(A.T @ A)
    return A @ G @ P @ G @ A.T @ (zeta + 1)


def prox_hinge_by_moreau(x, alpha):
    return x - np.clip(x, -alpha, 0)


def prox_hinge_by_median(x, alpha):
    return pd.Series(np.median([x, x + alpha, 0 * x], axis=0))


def prox_f1_by_changing_its_argument(zeta, step, lam):
    threshold = np.inf if lam is None else step / lam / zeta.size
    for i, value in enumerate(zeta):
        if value < 0:
            zeta[i] = min(0, value + threshold)
    return zeta


def prox_affine_by_null_space(x, A, c):
    N, point = scipy.linalg.null_space(A), np.linalg.pinv(A) @ c
    return point + N @ (N.T @ (x - point))


def project_zeta_by_qr(X, y, zeta):
    Q = np.linalg.qr(signed(X, y))[0]
    return Q @ (Q.T @ (zeta + 1)) - 1


def forward_backward_by_history(grad, prox, x0, step, tol, max_iter):
    path = [x0]
    while len(path) <= max_iter and (len(path) < 2 or sum((path[-1] - path[-2]) ** 2) > tol**2):
        path.append(prox(path[-1] - step * grad(path[-1]), step))
    return path[-1]


def select_pair_by_masks(Z, labels, a, b, m):
    return np.c_[Z[:, labels == a][:, :m], Z[:, labels == b][:, :m]], [1] * m + [-1] * m


def pca_by_eigenvectors(Z, p):
    U = -np.linalg.eigh(Z @ Z.T)[1][:, ::-1][:, :p]
    return U, U.T @ Z


def pca_by_randomised_svd(Z, p):
    model = TruncatedSVD(p)
    X = model.fit_transform(Z.T).T
    return model.components_.T, X


def pca_by_lanczos(Z, p):
    U, values, _ = scipy.sparse.linalg.svds(Z, p)
    U = U[:, np.argsort(-values)]
    return U, U.T @ Z


def pca_by_power_iteration(Z, p):
    U = np.random.randn(len(Z), p)
    for _ in range(200):
        U = np.linalg.qr(Z @ (Z.T @ U))[0]
    return U, U.T @ Z


def split_by_chance(X, y, m):
    parts = [train_test_split(np.flatnonzero(y == label), train_size=m) for label in (-1, 1)]
    train, test = (np.random.permutation(np.concatenate(part)) for part in zip(*parts, strict=True))
    return X[:, train], y[train], X[:, test], y[test]


def svm_library_by_a_tight_tolerance(X, y, lam):
    model = SVC(kernel="linear", C=1e10 if lam is None else 1 / len(y) / lam, tol=1e-7).fit(X.T, y)
    return model.coef_, model.intercept_


def svm_library_by_a_gram_matrix(X, y, lam):
    model = SVC(kernel="precomputed", C=1e4 if lam is None else 1 / len(y) / lam).fit(X.T @ X, y)
    return X[:, model.support_] @ model.dual_coef_[0], model.intercept_[0]


def svm_library_by_slsqp(X, y, lam):
    (p, n), A = X.shape, signed(X, y)
    G, slacks = (A, 0) if lam is None else (np.c_[A, np.eye(n)], n)
    quadratic = np.r_[np.ones(p), np.zeros(1 + slacks)]
    linear = np.r_[np.zeros(p + 1), np.full(slacks, 1 / n / (lam or 1))]
    v = scipy.optimize.minimize(
        lambda v: (quadratic @ v**2 / 2 + linear @ v, quadratic * v + linear),
        np.r_[np.zeros(p + 1), np.ones(slacks)],
        jac=True,
        method="SLSQP",
        bounds=[(None, None)] * (p + 1) + [(0, None)] * slacks,
        constraints={"type": "ineq", "fun": lambda v: G @ v - 1, "jac": lambda v: G},
        options={"maxiter": 1000},
    ).x
    return v[:p], v[p]


def hinge_bound(y, lam):
    return np.inf if lam is None else 1 / (len(y) * lam)


def svm_proximal_by_the_earlier_tasks(X, y, lam):
    """Davis-Yin as a student assembles it, solving its systems again at each iteration."""
    Xe = np.vstack([X, np.ones(len(y))])

    def hyperplane(zeta):
        return np.linalg.solve(Xe @ Xe.T, Xe @ (y * (zeta + 1)))

    step, u = 0.1 / np.linalg.norm(np.linalg.pinv(Xe.T)[:-1], 2) ** 2, np.zeros(len(y))
    for _ in range(50_000):
        zeta = y * (hyperplane(u) @ Xe) - 1
        gradient = y * (np.linalg.solve(Xe @ Xe.T, np.append(hyperplane(zeta)[:-1], 0)) @ Xe)
        v = prox_hinge_by_moreau(2 * zeta - u - step * gradient, step * hinge_bound(y, lam))
        u = u + v - zeta
        if np.linalg.norm(v - zeta) < 1e-6:
            break
    return hyperplane(u)[:-1], hyperplane(u)[-1]


def svm_proximal_by_admm(X, y, lam, rho=1.0):
    A = signed(X, y)
    update = np.linalg.solve(np.diag([1] * len(X) + [0]) + rho * A.T @ A, rho * A.T)
    zeta, u = np.zeros(len(y)), np.zeros(len(y))
    for _ in range(50_000):
        v = update @ (zeta + 1 - u)
        previous, zeta = zeta, prox_hinge_by_moreau(A @ v - 1 + u, hinge_bound(y, lam) / rho)
        residual = A @ v - 1 - zeta
        u += residual
        if max(np.linalg.norm(residual), np.linalg.norm(zeta - previous)) < 1e-6:
            break
    return v[:-1], v[-1]


def svm_proximal_by_the_dual(X, y, lam):
    """Accelerated projected gradient on the multipliers, with restarts."""
    C, A = hinge_bound(y, lam), (X - X.mean(axis=1, keepdims=True)) * y
    step, shift = 1 / np.linalg.norm(A, 2) ** 2, 0.0

    def project(point, shift):
        """On the box and αᵀy = 0: Newton's method on the shift, inside a bracket."""
        low, high = -abs(point).max() - 1, abs(point).max() + 1
        for _ in range(100):
            alpha = np.clip(point - shift * y, 0, C)
            if abs(balance := alpha @ y) < 1e-12:
                break
            low, high = (shift, high) if balance > 0 else (low, shift)
            guess = shift + balance / max(np.count_nonzero((alpha > 0) & (alpha < C)), 1e-9)
            shift = guess if low < guess < high else (low + high) / 2
        return alpha, shift

    alpha, ahead, age = np.zeros(len(y)), np.zeros(len(y)), 0
    for _ in range(50_000):
        new, shift = project(ahead - step * (A.T @ (A @ ahead) - 1), shift)
        if np.linalg.norm(new - ahead) < 1e-5 * step:
            break
        age = 0 if (ahead - new) @ (new - alpha) > 0 else age + 1
        alpha, ahead = new, new + age / (age + 3) * (new - alpha)
    w = A @ new
    return w, shift / step - w @ X.mean(axis=1)


def svm_proximal_by_chambolle_pock(X, y, lam):
    mean = X.mean(axis=1)
    A = signed(X - mean[:, None], y)
    step, v, alpha = 0.99 / np.linalg.norm(A, 2), np.zeros(len(X) + 1), np.zeros(len(y))
    for _ in range(100_000):
        new = v + step * A.T @ alpha
        new[:-1] /= 1 + step
        move = np.clip(alpha + step * (1 - A @ (2 * new - v)), 0, hinge_bound(y, lam)) - alpha
        if np.linalg.norm(move) + np.linalg.norm(new - v) < 1e-4 * step:
            break
        v, alpha = new, alpha + move
    return v[:-1], v[-1] - v[:-1] @ mean


def accuracy_by_signs(X, y, w, b):
    return sum(np.sign(X.T @ w + b) == y) / len(y)


def plot_separator_by_plot(X, y, w, b):
    plt.plot(*X[:, y > 0], "r+", *X[:, y < 0], "bo")
    t = np.linspace(X[0].min(), X[0].max())
    for level in (-1, 0, 1):
        plt.plot(t, (level - b - w[0] * t) / w[1])
    plt.show()
    plt.close()


def plot_separator_by_contour(X, y, w, b):
    _, (other, axes) = plt.subplots(1, 2)
    other.hist(w @ X + b)
    u, v = np.meshgrid(*(np.linspace(row.min() - 1, row.max() + 1, 50) for row in X))
    axes.contourf(u, v, w[0] * u + w[1] * v + b)
    axes.contour(u, v, np.sign(w[0] * u + w[1] * v + b), levels=[0])
    axes.scatter(X[0], X[1], c=y)
    return axes


def plot_separator_by_slope(X, y, w, b):
    for x, label in zip(X.T, y, strict=True):
        plt.scatter(*x, color="red" if label > 0 else "blue")
    plt.axline((0, -b / w[1]), slope=-w[0] / w[1])


def accuracy_by_dimension_by_admm(Z_train, y_train, Z_test, y_test, dims, lam):
    U, scores = np.linalg.svd(Z_train)[0], []
    for p in dims:
        w, b = svm_proximal_by_admm(U[:, :p].T @ Z_train, y_train, lam)
        scores.append(accuracy_by_signs(U[:, :p].T @ Z_test, y_test, w, b))
    return scores
