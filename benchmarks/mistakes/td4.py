"""Wrong answers to td4, model-written from the statement alone."""

import numpy as np
from sklearn.svm import SVC


def margin_loss_1(t, name):
    """The square loss lacks its factor 1/2."""
    if name == "logistic":
        return np.log(1 + np.exp(-t))
    elif name == "square":
        return (t - 1) ** 2
    elif name == "hinge":
        return np.maximum(0, 1 - t)
    elif name == "exponential":
        return np.exp(-t)
    return np.where(t >= 1, 0.0, np.inf)


def margin_loss_2(t, name):
    """The hard loss is infinite at t = 1 exactly."""
    losses = {
        "logistic": np.logaddexp(0, -t),
        "square": 0.5 * (t - 1) ** 2,
        "hinge": np.clip(1 - t, 0, None),
        "exponential": np.exp(-t),
        "hard": np.where(t > 1, 0.0, np.inf),
    }
    return losses[name]


def svm_dual_1(X, y, gamma):
    """Takes dual_coef_ for alpha, although it holds alpha times y."""
    C = 1e6 if gamma is None else gamma
    clf = SVC(kernel="linear", C=C).fit(X.T, y)
    alpha = np.zeros(len(y))
    alpha[clf.support_] = clf.dual_coef_[0]
    return alpha


def svm_dual_2(X, y, gamma):
    """Leaves SVC with its default RBF kernel."""
    if gamma is None:
        gamma = 1e5
    model = SVC(C=gamma)
    model.fit(X.T, y)
    alpha = np.zeros(X.shape[1])
    for i, coef in zip(model.support_, model.dual_coef_.ravel()):
        alpha[i] = abs(coef)
    return alpha


def svm_from_dual_1(X, y, alpha, gamma):
    """Averages b over all the support vectors, those at the upper bound included."""
    w = X @ (alpha * y)
    support = alpha > 0
    b = np.mean(y[support] - w @ X[:, support])
    return w, b


def svm_from_dual_2(X, y, alpha, gamma):
    """Forgets that gamma may be None."""
    w = np.zeros(X.shape[0])
    for i in range(len(y)):
        w += alpha[i] * y[i] * X[:, i]
    free = np.where((alpha > 0) & (alpha < gamma))[0]
    k = free[0]
    return w, y[k] - w @ X[:, k]


def lssvm_fit_1(X, y, gamma):
    """Penalises the bias along with w."""
    p, n = X.shape
    Xa = np.vstack([X, np.ones(n)])
    theta = np.linalg.solve(Xa @ Xa.T + np.eye(p + 1) / gamma, Xa @ y)
    return theta[:-1], theta[-1]


def lssvm_fit_2(X, y, gamma):
    """Uses n/gamma as the ridge, as for a mean of losses."""
    n = X.shape[1]
    ones = np.ones(n)
    Q = np.linalg.inv(X.T @ X + n / gamma * np.eye(n))
    b = (ones @ Q @ y) / (ones @ Q @ ones)
    alpha = Q @ (y - b)
    return X @ alpha, b


def lssvm_gradient_1(X, y, w, b, gamma):
    """Forgets gamma in the derivative in b."""
    e = X.T @ w + b - y
    grad_w = w + gamma * X @ e
    grad_b = np.sum(e)
    return grad_w, grad_b


def lssvm_gradient_2(X, y, w, b, gamma):
    """Has the residual the wrong way round."""
    grad_w, grad_b = w.copy(), 0.0
    for i in range(len(y)):
        residual = y[i] - (w @ X[:, i] + b)
        grad_w += gamma * residual * X[:, i]
        grad_b += gamma * residual
    return grad_w, grad_b


def lssvm_descent_1(X, y, gamma):
    """Computes L from X without the row of ones, so the step can be too long."""
    L = 1 + gamma * np.linalg.norm(X, 2) ** 2
    w, b = np.zeros(X.shape[0]), 0.0
    for _ in range(10000):
        gw, gb = lssvm_gradient(X, y, w, b, gamma)
        if np.sqrt(gw @ gw + gb**2) < 1e-7:
            break
        w = w - gw / L
        b = b - gb / L
    return w, b


def lssvm_descent_2(X, y, gamma):
    """Stops when the move is below 1e-3, taking it for the error."""
    p, n = X.shape
    A = np.vstack([X, np.ones((1, n))])
    step = 1 / (1 + gamma * np.linalg.eigvalsh(A @ A.T).max())
    theta = np.zeros(p + 1)
    for it in range(5000):
        grad = np.append(*lssvm_gradient(X, y, theta[:p], theta[p], gamma))
        previous, theta = theta, theta - step * grad
        if np.linalg.norm(theta - previous) < 1e-3:
            break
    return theta[:p], theta[p]


def lssvm_errors_1(X_train, y_train, X_test, y_test, gamma):
    """Divides both errors by the size of the training set."""
    n = len(y_train)
    w, b = lssvm_fit(X_train, y_train, gamma)
    E_train = np.linalg.norm(X_train.T @ w + b - y_train) ** 2 / n
    E_test = np.linalg.norm(X_test.T @ w + b - y_test) ** 2 / n
    return E_train, E_test


def lssvm_errors_2(X_train, y_train, X_test, y_test, gamma):
    """Returns misclassification rates instead of mean squared errors."""
    w, b = lssvm_fit(X_train, y_train, gamma)
    pred_train = np.sign(w @ X_train + b)
    pred_test = np.sign(w @ X_test + b)
    return np.mean(pred_train != y_train), np.mean(pred_test != y_test)


def logistic_objective_1(X, y, w, gamma):
    """Overflows for very negative margins."""
    margins = y * (w @ X)
    loss = np.log1p(np.exp(-margins)).sum()
    return 0.5 * w @ w + gamma * loss


def logistic_objective_2(X, y, w, gamma):
    """Does not square the norm."""
    penalty = 0.5 * np.linalg.norm(w)
    losses = np.logaddexp(0, -y * (X.T @ w))
    return penalty + gamma * np.sum(losses)


def logistic_gradient_1(X, y, w, gamma):
    """Weights by the sigmoid of the margin instead of its opposite."""
    t = y * (X.T @ w)
    s = 1 / (1 + np.exp(-t))
    return w - gamma * X @ (y * s)


def logistic_gradient_2(X, y, w, gamma):
    """Uses exp/(1 + exp), which is NaN for very negative margins."""
    total = np.zeros(len(w))
    for x_i, y_i in zip(X.T, y):
        e = np.exp(-y_i * np.dot(w, x_i))
        total += -y_i * x_i * e / (1 + e)
    return w + gamma * total


def logistic_descent_1(X, y, gamma):
    """Does not square the norm of X in L."""
    L = 1 + gamma * np.linalg.norm(X, 2) / 4
    w = np.zeros(X.shape[0])
    for _ in range(5000):
        g = logistic_gradient(X, y, w, gamma)
        if np.linalg.norm(g) < 1e-6:
            break
        w -= g / L
    return w


def logistic_descent_2(X, y, gamma):
    """Uses a fixed learning rate and 1,000 updates for every problem."""
    learning_rate = 0.01
    w = np.zeros(len(X))
    for epoch in range(1000):
        w = w - learning_rate * logistic_gradient(X, y, w, gamma)
    return w


def harmonic_labels_1(K, y_known):
    """Loses the minus sign before the off-diagonal block of the Laplacian."""
    m = len(y_known)
    L = np.diag(K.sum(axis=1)) - K
    return np.linalg.solve(L[m:, m:], L[m:, :m] @ y_known)


def harmonic_labels_2(K, y_known):
    """Returns all n scores, the known ones included."""
    m = len(y_known)
    D = np.diag(np.sum(K, axis=0))
    y_u = np.linalg.inv(D[m:, m:] - K[m:, m:]) @ K[m:, :m] @ y_known
    return np.concatenate([y_known, y_u])


def normalised_labels_1(K, y_known):
    """Uses the symmetric normalisation, with square roots of the degrees."""
    m = len(y_known)
    d = K.sum(axis=1)
    S = K / np.sqrt(np.outer(d, d))
    return np.linalg.solve(np.eye(len(K) - m) - S[m:, m:], S[m:, :m] @ y_known)


def normalised_labels_2(K, y_known):
    """Changes variable but does not multiply back by the degrees."""
    m = len(y_known)
    degrees = K.sum(axis=1)
    f_known = y_known / degrees[:m]
    return harmonic_labels(K, f_known)


def propagate_labels_1(K, y_known):
    """Normalises the rows instead of the columns, and reaches the harmonic scores."""
    m = len(y_known)
    P = K / K.sum(axis=1, keepdims=True)
    scores = np.zeros(len(K))
    scores[:m] = y_known
    for _ in range(10000):
        scores = P @ scores
        scores[:m] = y_known
    return scores[m:]


def propagate_labels_2(K, y_known):
    """Updates in place without a copy, so it stops after one step."""
    m = len(y_known)
    d = K.sum(axis=0)
    y_hat = np.r_[y_known, np.zeros(len(K) - m)]
    for _ in range(20000):
        old = y_hat
        y_hat[m:] = K[m:] @ (y_hat / d)
        if np.linalg.norm(y_hat - old) < 1e-9:
            break
    return y_hat[m:]


def spectral_clustering_1(K):
    """Takes a row of the eigenvector matrix instead of a column."""
    laplacian = np.diag(K.sum(axis=1)) - K
    values, vectors = np.linalg.eigh(laplacian)
    return np.sign(vectors[1])


def spectral_clustering_2(K):
    """Assumes that eig sorts its eigenvalues."""
    D = np.diag(np.sum(K, axis=1))
    eigenvalues, eigenvectors = np.linalg.eig(D - K)
    fiedler = eigenvectors[:, 1].real
    return np.where(fiedler > 0, 1.0, -1.0)
