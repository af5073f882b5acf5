"""Wrong answers to tp1, model-written from the statement alone."""

import numpy as np
from sklearn.svm import SVC


def extend_1(X):
    """Puts the ones in the first row."""
    ones = np.ones((1, X.shape[1]))
    return np.concatenate([ones, X])


def extend_2(X):
    """Adds a column of ones instead of a row."""
    n = X.shape[0]
    return np.hstack([X, np.ones((n, 1))])


def svm_objective_1(X, y, w, b, lam):
    """Lacks parentheses, and so multiplies by lambda."""
    n = len(y)
    margins = y * (w @ X + b)
    if lam is None:
        return 0.5 * w @ w if np.all(margins >= 1 - 1e-6) else np.inf
    return 0.5 * w @ w + 1 / n * lam * np.maximum(0, 1 - margins).sum()


def svm_objective_2(X, y, w, b, lam):
    """The hard case only asks that the samples be well classified."""
    penalty = np.sum(w**2) / 2
    margins = y * (X.T @ w + b)
    if lam is None:
        if margins.min() > 0:
            return penalty
        return np.inf
    hinge = [max(0, 1 - m) for m in margins]
    return penalty + np.mean(hinge) / lam


def to_zeta_1(X, y, w, b):
    """Leaves the bias outside the product with y."""
    margins = y * (X.T @ w) + b
    return margins - 1


def to_zeta_2(X, y, w, b):
    """Forgets to subtract 1."""
    w_tilde = np.append(w, b)
    return np.diag(y) @ extend(X).T @ w_tilde


def from_zeta_1(X, y, zeta):
    """Adds 1 after multiplying by y."""
    Xt = extend(X)
    w_tilde = np.linalg.solve(Xt @ Xt.T, Xt @ (y * zeta + 1))
    return w_tilde[:-1], w_tilde[-1]


def from_zeta_2(X, y, zeta):
    """Slices one entry too few for w."""
    p = X.shape[0]
    X_tilde = extend(X)
    v = np.linalg.inv(X_tilde @ X_tilde.T) @ X_tilde @ np.diag(y) @ (zeta + 1)
    return v[:p - 1], v[p]


def grad_f2_1(X, y, zeta):
    """Forgets P_w, so that the bias is penalised."""
    Xt = extend(X)
    M = np.linalg.inv(Xt @ Xt.T) @ Xt @ np.diag(y)
    return M.T @ M @ (zeta + 1)


def grad_f2_2(X, y, zeta):
    """Keeps the factor 2 of the chapter's f2, which has no 1/2."""
    Xt = extend(X)
    A = np.linalg.solve(Xt @ Xt.T, Xt * y)[:-1]
    w, b = from_zeta(X, y, zeta)
    return 2 * A.T @ w


def prox_f1_1(zeta, step, lam):
    """Forgets n in the threshold."""
    if lam is None:
        return np.maximum(zeta, 0)
    tau = step / lam
    return np.where(zeta >= 0, zeta, np.minimum(zeta + tau, 0))


def prox_f1_2(zeta, step, lam):
    """Forgets the hard margin, where lam is None."""
    threshold = step / (len(zeta) * lam)
    out = np.array(zeta, dtype=float)
    for i, z in enumerate(zeta):
        if z < -threshold:
            out[i] = z + threshold
        elif z < 0:
            out[i] = 0
    return out


def project_zeta_1(X, y, zeta):
    """Projects on the linear subspace, forgetting the offset of -1."""
    A = y[:, None] * extend(X).T
    P = A @ np.linalg.inv(A.T @ A) @ A.T
    return P @ zeta


def project_zeta_2(X, y, zeta):
    """Passes the pair (w, b) as one argument."""
    w_tilde = from_zeta(X, y, zeta)
    return to_zeta(X, y, w_tilde)


def prox_hinge_1(x, alpha):
    """Soft-thresholds both sides, as for the l1 norm."""
    shrunk = np.maximum(np.abs(x) - alpha, 0)
    return np.sign(x) * shrunk


def prox_hinge_2(x, alpha):
    """Applies its masks in turn, so that entries already shifted are zeroed."""
    z = np.array(x, dtype=float)
    z[z < -alpha] += alpha
    z[(z >= -alpha) & (z < 0)] = 0
    return z


def prox_affine_1(x, A, c):
    """Adds the correction instead of subtracting it."""
    residual = A @ x - c
    return x + A.T @ np.linalg.solve(A @ A.T, residual)


def prox_affine_2(x, A, c):
    """Leaves out the inverse of A A^T, as if the rows were orthonormal."""
    gap = c - A.dot(x)
    return x + A.T.dot(gap)


def forward_backward_1(grad, prox, x0, step, tol, max_iter):
    """Returns the point before the update that stops the iteration."""
    x = x0
    for _ in range(max_iter):
        x_new = prox(x - step * grad(x), step)
        if np.linalg.norm(x_new - x) <= tol:
            break
        x = x_new
    return x


def forward_backward_2(grad, prox, x0, step, tol, max_iter):
    """Makes one update too many."""
    x = np.copy(x0)
    k, move = 0, np.inf
    while move > tol and k <= max_iter:
        previous = x
        x = prox(x - step * grad(x), step)
        move = np.linalg.norm(x - previous)
        k += 1
    return x


def select_pair_1(Z, labels, a, b, m):
    """Gives -1 to digit a and +1 to digit b."""
    Za = Z[:, labels == a][:, :m]
    Zb = Z[:, labels == b][:, :m]
    y = np.concatenate([-np.ones(m), np.ones(m)])
    return np.hstack([Za, Zb]), y


def select_pair_2(Z, labels, a, b, m):
    """Takes the first 2m images of either digit, mixed together."""
    idx = np.where((labels == a) | (labels == b))[0][:2 * m]
    y = np.where(labels[idx] == a, 1.0, -1.0)
    return Z[:, idx], y


def pca_1(Z, p):
    """Centres Z before the SVD."""
    Zc = Z - Z.mean(axis=1, keepdims=True)
    U, S, Vt = np.linalg.svd(Zc, full_matrices=False)
    U = U[:, :p]
    return U, U.T @ Z


def pca_2(Z, p):
    """Keeps the leading vectors in increasing order."""
    values, vectors = np.linalg.eigh(Z @ Z.T)
    U = vectors[:, -p:]
    return U, U.T @ Z


def split_1(X, y, m):
    """Assumes two equal classes, one after the other."""
    half = len(y) // 2
    train = np.r_[0:m, half:half + m]
    test = np.r_[m:half, half + m:len(y)]
    return X[:, train], y[train], X[:, test], y[test]


def split_2(X, y, m):
    """Returns the four arrays in scikit-learn's order."""
    pos, neg = np.flatnonzero(y == 1), np.flatnonzero(y == -1)
    i_train = np.concatenate([pos[:m], neg[:m]])
    i_test = np.concatenate([pos[m:], neg[m:]])
    return X[:, i_train], X[:, i_test], y[i_train], y[i_test]


def svm_library_1(X, y, lam):
    """Takes C = 1/lambda, without n."""
    C = 1e8 if lam is None else 1 / lam
    clf = SVC(kernel="linear", C=C).fit(X.T, y)
    return clf.coef_[0], clf.intercept_[0]


def svm_library_2(X, y, lam):
    """Gives SVC the samples as columns."""
    p, n = X.shape
    model = SVC(kernel="linear", C=1e6 if lam is None else 1 / (n * lam))
    model.fit(X, y)
    return model.coef_.ravel(), model.intercept_.item()


def svm_proximal_1(X, y, lam):
    """Stops on the move of zeta alone."""
    Xt = extend(X)
    A = np.linalg.solve(Xt @ Xt.T, Xt * y)[:-1]
    step = 1 / np.linalg.norm(A, 2) ** 2
    u = np.zeros(len(y))
    old = np.full(len(y), np.inf)
    for _ in range(5000):
        zeta = project_zeta(X, y, u)
        if np.linalg.norm(zeta - old) < 1e-6:
            break
        v = prox_f1(2 * zeta - u - step * grad_f2(X, y, zeta), step, lam)
        u = u + v - zeta
        old = zeta
    return from_zeta(X, y, zeta)


def svm_proximal_2(X, y, lam):
    """Projects after each forward-backward step instead of using Davis-Yin."""
    M = (np.linalg.pinv(extend(X).T) * y)[:-1]
    gamma = 1 / np.linalg.eigvalsh(M @ M.T).max()

    def prox(z, step):
        return project_zeta(X, y, prox_f1(z, step, lam))

    zeta = forward_backward(lambda z: grad_f2(X, y, z), prox, np.zeros(len(y)), gamma, 1e-6, 5000)
    return from_zeta(X, y, zeta)


def accuracy_1(X, y, w, b):
    """Returns a percentage."""
    correct = 0
    for i in range(len(y)):
        if y[i] * (w @ X[:, i] + b) > 0:
            correct += 1
    return 100 * correct / len(y)


def accuracy_2(X, y, w, b):
    """Puts the points on the hyperplane in class +1."""
    predictions = np.where(w @ X + b >= 0, 1, -1)
    return np.mean(predictions == y)


def accuracy_by_dimension_1(Z_train, y_train, Z_test, y_test, dims, lam):
    """Runs a separate PCA on the test set."""
    scores = []
    for p in dims:
        _, X_train = pca(Z_train, p)
        _, X_test = pca(Z_test, p)
        w, b = svm_library(X_train, y_train, lam)
        scores.append(accuracy(X_test, y_test, w, b))
    return scores


def accuracy_by_dimension_2(Z_train, y_train, Z_test, y_test, dims, lam):
    """Assumes that the last dimension is the largest."""
    U, X = pca(Z_train, dims[-1])
    X_test = U.T @ Z_test
    result = np.zeros(len(dims))
    for i, p in enumerate(dims):
        w, b = svm_library(X[:p], y_train, lam)
        result[i] = accuracy(X_test[:p], y_test, w, b)
    return result
