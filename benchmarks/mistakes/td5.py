"""Wrong answers to td5, model-written from the statement alone."""

import itertools

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import expit
from sklearn.svm import SVC


def toy_features_1(X, name):
    """Forgets the 3 in the second feature of the moons."""
    if name == "rings":
        return X**2
    return np.array([np.sin(X[0]), np.sin(X[1])])


def toy_features_2(X, name):
    """Reads the coordinates from columns instead of rows."""
    x0, x1 = X[:, 0], X[:, 1]
    if name == "rings":
        return np.vstack([x0**2, x1**2])
    return np.vstack([np.sin(x0), np.sin(3 * x1)])


def monomial_features_1(X, degree):
    """Stops one degree short."""
    rows = []
    for d in range(degree):
        for indices in itertools.combinations_with_replacement(range(len(X)), d):
            rows.append(np.prod(X[list(indices)], axis=0))
    return np.array(rows)


def monomial_features_2(X, degree):
    """Takes the powers of each coordinate, with no cross terms."""
    powers = [X**k for k in range(1, degree + 1)]
    return np.vstack([np.ones(X.shape[1])] + powers)


def quadratic_features_1(X, c):
    """Takes sqrt(c) for the constant feature instead of c."""
    p, n = X.shape
    products = (X[:, None, :] * X[None, :, :]).reshape(p * p, n)
    return np.vstack([products, np.sqrt(2 * c) * X, np.sqrt(c) * np.ones(n)])


def quadratic_features_2(X, c):
    """Forgets sqrt(2) on the cross terms."""
    p, n = X.shape
    phi = [np.full(n, c)]
    for i in range(p):
        phi.append(np.sqrt(2 * c) * X[i])
        for j in range(i, p):
            phi.append(X[i] * X[j])
    return np.array(phi)


def gaussian_kernel_1(X, Z, sigma):
    """Lacks parentheses, and so multiplies by sigma squared."""
    d2 = cdist(X.T, Z.T, "sqeuclidean")
    return np.exp(-d2 / 2 * sigma**2)


def gaussian_kernel_2(X, Z, sigma):
    """Does not square the distance."""
    K = np.zeros((X.shape[1], Z.shape[1]))
    for i in range(X.shape[1]):
        for j in range(Z.shape[1]):
            dist = np.linalg.norm(X[:, i] - Z[:, j])
            K[i, j] = np.exp(-dist / (2 * sigma**2))
    return K


def polynomial_kernel_1(X, Z, coefficients):
    """Gives polyval the coefficients in increasing order."""
    gram = X.T @ Z
    return np.polyval(coefficients, gram)


def polynomial_kernel_2(X, Z, coefficients):
    """Takes matrix powers instead of entrywise ones."""
    G = X.T @ Z
    K = np.zeros(G.shape)
    for k, a in enumerate(coefficients):
        K += a * np.linalg.matrix_power(G, k)
    return K


def laplacian_kernel_1(X, Z, sigma):
    """Uses the Euclidean distance instead of the l1 one."""
    distances = cdist(X.T, Z.T)
    return np.exp(-distances / sigma)


def laplacian_kernel_2(X, Z, sigma):
    """Broadcasts to the (m, n) matrix."""
    diff = X[:, None, :] - Z[:, :, None]
    l1 = np.abs(diff).sum(axis=0)
    return np.exp(-l1 / sigma)


def cauchy_kernel_1(X, Z, sigma):
    """Uses one factor on the whole distance instead of a product over coordinates."""
    d2 = ((X[:, :, None] - Z[:, None, :]) ** 2).sum(axis=0)
    return 1 / (1 + d2 / sigma**2)


def cauchy_kernel_2(X, Z, sigma):
    """Does not square sigma."""
    K = np.ones((X.shape[1], Z.shape[1]))
    for k in range(X.shape[0]):
        delta = np.subtract.outer(X[k], Z[k])
        K *= 1 / (1 + delta**2 / sigma)
    return K


def is_mercer_1(K):
    """Allows no rounding in the eigenvalues."""
    if not np.allclose(K, K.T):
        return False
    return bool(np.all(np.linalg.eigvalsh(K) >= 0))


def is_mercer_2(K):
    """Does not test symmetry."""
    smallest = np.linalg.eigvalsh(K).min()
    return bool(smallest > -1e-8)


def mercer_features_1(K):
    """Uses Cholesky, which fails on a singular K."""
    L = np.linalg.cholesky(K)
    return L.T


def mercer_features_2(K):
    """Forgets to transpose the eigenvectors."""
    lam, U = np.linalg.eigh(K)
    lam = np.maximum(lam, 0)
    return np.diag(np.sqrt(lam)) @ U


def decision_values_1(K_new, beta, b):
    """Returns signs instead of scores."""
    g = beta @ K_new + b
    return np.sign(g)


def decision_values_2(K_new, beta, b):
    """Adds the bias inside the sum."""
    n, m = K_new.shape
    scores = np.zeros(m)
    for j in range(m):
        scores[j] = np.sum(beta * K_new[:, j] + b)
    return scores


def kernel_svm_1(K, y, gamma):
    """Multiplies dual_coef_ by y a second time."""
    svc = SVC(C=gamma, kernel="precomputed").fit(K, y)
    alpha = np.zeros(len(y))
    alpha[svc.support_] = svc.dual_coef_[0]
    return alpha * y, svc.intercept_[0]


def kernel_svm_2(K, y, gamma):
    """Passes gamma as SVC's gamma instead of its C."""
    clf = SVC(kernel="precomputed", gamma=gamma)
    clf.fit(K, y)
    beta = np.zeros_like(y)
    beta[clf.support_] = clf.dual_coef_.ravel()
    return beta, float(clf.intercept_[0])


def kernel_lssvm_1(K, y, gamma):
    """Adds gamma to the diagonal instead of 1/gamma."""
    n = len(y)
    A = np.zeros((n + 1, n + 1))
    A[0, 1:] = A[1:, 0] = 1
    A[1:, 1:] = K + gamma * np.eye(n)
    solution = np.linalg.solve(A, np.r_[0, y])
    return solution[1:], solution[0]


def kernel_lssvm_2(K, y, gamma):
    """Takes the mean label for the bias."""
    b = y.mean()
    beta = np.linalg.solve(K + np.eye(len(y)) / gamma, y - b)
    return beta, b


def kernel_logistic_1(K, y, gamma):
    """Steps along the gradient K r with the step meant for r."""
    L = 1 + gamma * np.linalg.norm(K, 2) / 4
    beta = np.zeros(len(y))
    for _ in range(3000):
        r = beta - gamma * y * expit(-y * (K @ beta))
        beta -= K @ r / L
    return beta


def kernel_logistic_2(K, y, gamma):
    """Averages the losses instead of summing them."""
    n = len(y)
    step = 1 / (1 + gamma * np.linalg.eigvalsh(K)[-1] / 4)
    beta = np.zeros(n)
    for it in range(3000):
        margins = y * K.dot(beta)
        weights = 1 / (1 + np.exp(margins))
        beta = beta - step * (beta - gamma * y * weights / n)
    return beta


def error_curves_1(X_train, y_train, X_test, y_test, sigmas, gamma):
    """Builds the test kernel with its two sets exchanged."""
    train_errors, test_errors = [], []
    for sigma in sigmas:
        K = gaussian_kernel(X_train, X_train, sigma)
        K_test = gaussian_kernel(X_test, X_train, sigma)
        beta, b = kernel_lssvm(K, y_train, gamma)
        train_errors.append(np.mean(np.sign(decision_values(K, beta, b)) != y_train))
        test_errors.append(np.mean(np.sign(decision_values(K_test, beta, b)) != y_test))
    return np.array(train_errors), np.array(test_errors)


def error_curves_2(X_train, y_train, X_test, y_test, sigmas, gamma):
    """Leaves the bias out of the predictions."""
    errors = np.zeros((2, len(sigmas)))
    for k, s in enumerate(sigmas):
        K = gaussian_kernel(X_train, X_train, s)
        beta, b = kernel_lssvm(K, y_train, gamma)
        g_train = beta @ K
        g_test = beta @ gaussian_kernel(X_train, X_test, s)
        errors[:, k] = np.mean(g_train * y_train < 0), np.mean(g_test * y_test < 0)
    return errors[0], errors[1]


def draw_frequencies_1(name, p, N, sigma, seed):
    """Multiplies by sigma instead of dividing."""
    rng = np.random.default_rng(seed)
    if name == "gaussian":
        return rng.normal(0, sigma, (p, N))
    if name == "laplacian":
        return sigma * rng.standard_cauchy((p, N))
    return rng.laplace(0, sigma, (p, N))


def draw_frequencies_2(name, p, N, sigma, seed):
    """Draws from the law that has the kernel's name."""
    gen = np.random.default_rng(seed)
    laws = {"gaussian": gen.normal, "laplacian": gen.laplace, "cauchy": gen.standard_cauchy}
    Omega = laws[name](size=(p, N))
    return Omega / sigma


def fourier_features_1(X, Omega):
    """Normalises by the root of 2N instead of N."""
    phases = Omega.T @ X
    Phi = np.vstack([np.cos(phases), np.sin(phases)])
    return Phi / np.sqrt(Phi.shape[0])


def fourier_features_2(X, Omega):
    """Divides by N instead of its root."""
    N = Omega.shape[1]
    rows = []
    for omega in Omega.T:
        rows.append(np.cos(omega @ X))
        rows.append(np.sin(omega @ X))
    return np.array(rows) / N


def approximation_errors_1(X, Omega, sigma, sizes):
    """Takes the spectral norm instead of the Frobenius norm."""
    K = gaussian_kernel(X, X, sigma)
    errors = []
    for N in sizes:
        Phi = fourier_features(X, Omega[:, :N])
        errors.append(np.linalg.norm(Phi.T @ Phi - K, 2))
    return np.array(errors)


def approximation_errors_2(X, Omega, sigma, sizes):
    """Slices the rows of Omega instead of its columns."""
    K = gaussian_kernel(X, X, sigma)
    features = [fourier_features(X, Omega[:N]) for N in sizes]
    return [np.linalg.norm(F.T @ F - K, "fro") for F in features]


def predicted_errors_1(X, sigma, sizes):
    """Takes E cos(2u) to be k squared instead of k to the fourth."""
    K = gaussian_kernel(X, X, sigma)
    variance = (1 + K**2) / 2 - K**2
    return np.sqrt(variance.sum() / np.array(sizes))


def predicted_errors_2(X, sigma, sizes):
    """Forgets the final square root."""
    K = gaussian_kernel(X, X, sigma)
    total = np.sum((1 - K**2) ** 2)
    return np.array([total / (2 * N) for N in sizes])


def fourier_lssvm_1(X_train, y_train, X_test, Omega, gamma):
    """Centres the training features but does not correct the bias."""
    Phi = fourier_features(X_train, Omega)
    Phi_c = Phi - Phi.mean(axis=1, keepdims=True)
    w = np.linalg.solve(Phi_c @ Phi_c.T + np.eye(len(Phi)) / gamma, Phi_c @ y_train)
    b = y_train.mean()
    return w @ fourier_features(X_test, Omega) + b


def fourier_lssvm_2(X_train, y_train, X_test, Omega, gamma):
    """Multiplies beta by the labels, as if it were the SVM's alpha."""
    train = fourier_features(X_train, Omega)
    test = fourier_features(X_test, Omega)
    beta, b = kernel_lssvm(train.T @ train, y_train, gamma)
    w = train @ (beta * y_train)
    return test.T @ w + b


def gaussian_twins_1(X, y, G):
    """Does not clip the tiny negative eigenvalues of a singular covariance."""
    twins = np.zeros(X.shape)
    for label in (-1, 1):
        mask = y == label
        mu = X[:, mask].mean(axis=1, keepdims=True)
        values, V = np.linalg.eigh(np.atleast_2d(np.cov(X[:, mask])))
        S = V @ np.diag(np.sqrt(values)) @ V.T
        twins[:, mask] = mu + S @ G[:, mask]
    return twins


def gaussian_twins_2(X, y, G):
    """Uses a square root that is not symmetric."""
    out = np.empty_like(X)
    for c in np.unique(y):
        idx = np.where(y == c)[0]
        mean = X[:, idx].mean(axis=1)[:, None]
        centred = X[:, idx] - mean
        lam, U = np.linalg.eigh(centred @ centred.T / (len(idx) - 1))
        root = U * np.sqrt(np.clip(lam, 0, None))
        out[:, idx] = mean + root @ G[:, idx]
    return out


def twin_errors_1(X, y, G, n_train, sigma, gamma):
    """Keeps the training errors instead of the test errors."""
    def run(data):
        curves = error_curves(data[:, :n_train], y[:n_train], data[:, n_train:], y[n_train:], [sigma], gamma)
        return curves[0][0]

    return run(X), run(gaussian_twins(X, y, G))


def twin_errors_2(X, y, G, n_train, sigma, gamma):
    """Tests the machine trained on twins on the real samples."""
    T = gaussian_twins(X, y, G)
    y_train, y_test = y[:n_train], y[n_train:]
    X_test = X[:, n_train:]
    _, real = error_curves(X[:, :n_train], y_train, X_test, y_test, [sigma], gamma)
    _, twin = error_curves(T[:, :n_train], y_train, X_test, y_test, [sigma], gamma)
    return real[0], twin[0]
