"""TD5, a sample submission. It trusts the course's formulas, and stops before question 6."""

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC


def toy_features(X, name):
    if name == "rings":
        return X * X
    return np.array([np.sin(X[0]), np.sin(3 * X[1])])


def monomial_features(X, degree):
    return PolynomialFeatures(degree).fit_transform(X.T).T


def gaussian_kernel(X, Z, sigma):
    return np.exp(-(cdist(X.T, Z.T) ** 2) / (2 * sigma**2))


def polynomial_kernel(X, Z, coefficients):
    return np.polyval(coefficients, X.T @ Z)


def laplacian_kernel(X, Z, sigma):
    return np.exp(-cdist(X.T, Z.T, "cityblock") / sigma)


def cauchy_kernel(X, Z, sigma):
    return np.array([[np.prod(2 / (1 + ((x - z) / sigma) ** 2)) for z in Z.T] for x in X.T])


def is_mercer(K):
    return np.allclose(K, K.T) and np.all(np.linalg.eigvalsh(K) > 0)


def decision_values(K_new, beta, b):
    return K_new.T @ beta


def kernel_svm(K, y, gamma):
    model = SVC(kernel="precomputed", C=gamma).fit(K, y)
    beta = np.zeros(len(y))
    beta[model.support_] = model.dual_coef_
    return beta, model.intercept_


def kernel_lssvm(K, y, gamma):
    Q = np.linalg.inv(K + np.eye(len(y)) / gamma)
    b = np.sum(Q @ y) / np.sum(Q)
    return Q @ (y - b), b


def error_curves(X_train, y_train, X_test, y_test, sigmas, gamma):
    train, test = [], []
    for sigma in sigmas:
        beta, b = kernel_lssvm(gaussian_kernel(X_train, X_train, sigma), y_train, gamma)
        for errors, X, y in ((train, X_train, y_train), (test, X_test, y_test)):
            scores = decision_values(gaussian_kernel(X_train, X, sigma), beta, b)
            errors.append(np.mean(np.sign(scores) != y))
    return train, test


def draw_frequencies(name, p, N, sigma, seed):
    np.random.seed(seed)
    if name == "gaussian":
        return np.random.randn(p, N) / sigma
    if name == "laplacian":
        return np.random.laplace(size=(p, N)) / sigma
    return np.random.standard_cauchy((p, N)) / sigma


def fourier_features(X, Omega):
    phases = 2 * np.pi * Omega.T @ X
    return np.vstack([np.sin(phases), np.cos(phases)]) / np.sqrt(Omega.shape[1])


def approximation_errors(X, Omega, sigma, sizes):
    errors = []
    for N in sizes:
        Phi = fourier_features(X, Omega[:, :N])
        errors.append(np.linalg.norm(Phi.T @ Phi - gaussian_kernel(X, X, sigma)))
    return errors
