"""Right answers by other methods, written as a student might."""

import itertools
import math

import numpy as np
from scipy import stats
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import pairwise
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVC


def toy_features_by_loops(X, name):
    if name == "rings":
        return [[a * a for a in row] for row in X]
    return [[math.sin(a) for a in X[0]], [math.sin(3 * a) for a in X[1]]]


def monomial_features_by_sklearn(X, degree):
    return PolynomialFeatures(degree, include_bias=False).fit_transform(X.T).T[::-1]


def quadratic_features_by_outer_products(X, c):
    extended = [np.append(x, c**0.5) for x in X.T]
    return np.array([np.outer(u, u).ravel() for u in extended]).T


def gaussian_kernel_by_expansion(X, Z, sigma):
    squares = (X**2).sum(0)[:, None] + (Z**2).sum(0) - 2 * X.T @ Z
    return np.exp(-squares / 2 / sigma**2)


def polynomial_kernel_by_powers(X, Z, coefficients):
    return sum(a * (X.T @ Z) ** k for k, a in enumerate(coefficients))


def laplacian_kernel_by_sklearn(X, Z, sigma):
    return pairwise.laplacian_kernel(X.T, Z.T, gamma=1 / sigma)


def cauchy_kernel_by_loops(X, Z, sigma):
    K = np.ones((X.shape[1], Z.shape[1]))
    for i, j, k in itertools.product(*map(range, (*K.shape, len(X)))):
        K[i, j] *= sigma**2 / (sigma**2 + (X[k, i] - Z[k, j]) ** 2)
    return K


def is_mercer_by_cholesky(K):
    try:
        np.linalg.cholesky(K + 1e-9 * np.eye(len(K)))
    except np.linalg.LinAlgError:
        return False
    return (K == K.T).all()


def mercer_features_by_truncated_svd(K):
    _, values, rows = np.linalg.svd(K)
    rank = np.linalg.matrix_rank(K)
    return np.sqrt(values[:rank, None]) * rows[:rank]


def decision_values_by_loops(K_new, beta, b):
    return [b + sum(weight * k for weight, k in zip(beta, ks, strict=True)) for ks in K_new.T]


def kernel_svm_by_default_svc(K, y, gamma):
    model = SVC(kernel="precomputed", C=gamma).fit(K, y)
    beta = np.zeros(len(y))
    beta[model.support_] = model.dual_coef_
    return beta, model.intercept_


def kernel_svm_by_slsqp(K, y, gamma):
    Q = K * np.outer(y, y)
    alpha = minimize(
        lambda a: (a @ Q @ a / 2 - a.sum(), Q @ a - 1),
        np.zeros(len(y)),
        jac=True,
        method="SLSQP",
        bounds=[(0, gamma)] * len(y),
        constraints={"type": "eq", "fun": lambda a: a @ y, "jac": lambda a: y},
        options={"maxiter": 1000, "ftol": 1e-10},
    ).x
    free = np.argmax(np.minimum(alpha, gamma - alpha))
    return alpha * y, y[free] - K[free] @ (alpha * y)


def kernel_lssvm_by_least_norm(K, y, gamma):
    """When K is singular, this β is not the closed form's."""
    n = len(y)
    system = np.block([[K + np.eye(n) / gamma, np.ones((n, 1))], [np.ones(n), 0]])
    solution = np.linalg.inv(system) @ np.append(y, 0)
    return np.linalg.lstsq(K, K @ solution[:n], rcond=1e-12)[0], solution[n]


def kernel_logistic_by_descent_in_w(K, y, gamma):
    beta, L = np.zeros(len(y)), 1 + gamma * np.linalg.norm(K, 2) / 4
    for _ in range(int(10 * L)):
        beta -= (beta - gamma * y / (1 + np.exp(y * (K @ beta)))) / L
    return beta


def kernel_logistic_by_sklearn(K, y, gamma):
    values, vectors = np.linalg.eigh(K)
    Phi = (vectors * np.sqrt(np.clip(values, 0, None))).T
    model = LogisticRegression(C=gamma, fit_intercept=False, tol=1e-8, max_iter=10_000)
    return np.linalg.pinv(Phi, 1e-6) @ model.fit(Phi.T, y).coef_[0]


def error_curves_by_centring(X_train, y_train, X_test, y_test, sigmas, gamma):
    n, errors = len(y_train), []
    P = np.eye(n) - 1 / n
    for sigma in sigmas:
        K = gaussian_kernel_by_expansion(X_train, np.hstack([X_train, X_test]), sigma)
        beta = np.linalg.solve(P @ K[:, :n] @ P + np.eye(n) / gamma, P @ y_train)
        scores = beta @ K + np.mean(y_train - beta @ K[:, :n])
        wrong = np.sign(scores) != np.append(y_train, y_test)
        errors.append([wrong[:n].mean(), wrong[n:].mean()])
    return np.array(errors).T


def draw_frequencies_by_quantiles(name, p, N, sigma, seed):
    np.random.seed(seed)
    law = {"gaussian": stats.norm, "laplacian": stats.cauchy, "cauchy": stats.laplace}[name]
    return law.ppf(np.random.rand(N, p)).T / sigma


def draw_frequencies_by_a_seed_for_each_column(name, p, N, sigma, seed):
    columns = []
    for rng in map(np.random.default_rng, range(seed, seed + N)):
        top, bottom = rng.normal(size=(2, p))
        laplace = np.sign(top) * rng.exponential(size=p)
        columns.append({"gaussian": top, "laplacian": top / bottom, "cauchy": laplace}[name])
    return np.transpose(columns).astype(np.float32) / sigma


def fourier_features_by_alternation(X, Omega):
    waves = np.exp(-1j * Omega.T @ X) / Omega.shape[1] ** 0.5
    return np.array([part for wave in waves for part in (wave.real, wave.imag)])


def approximation_errors_by_complex_features(X, Omega, sigma, sizes):
    waves, K = np.exp(1j * Omega.T @ X), gaussian_kernel_by_expansion(X, X, sigma)
    return [np.linalg.norm((waves[:N].conj().T @ waves[:N]).real / N - K, "fro") for N in sizes]


def predicted_errors_by_double_angles(X, sigma, sizes):
    K, doubled = (gaussian_kernel_by_expansion(Z, Z, sigma) for Z in (X, 2 * X))
    return [math.sqrt(((1 + doubled) / 2 - K**2).sum() / N) for N in sizes]


def fourier_lssvm_by_ridge(X_train, y_train, X_test, Omega, gamma):
    train, test = (fourier_features_by_alternation(X, Omega).T for X in (X_train, X_test))
    return Ridge(alpha=1 / gamma).fit(train, y_train).predict(test)


def gaussian_twins_by_svd_of_the_data(X, y, G):
    twins = X.copy()
    for label in (-1, 1):
        own = X[:, y == label]
        mean = own.mean(axis=1)[:, None]
        U, s, _ = np.linalg.svd(own - mean, full_matrices=False)
        twins[:, y == label] = mean + U @ np.diag(s) @ U.T @ G[:, y == label] / np.sqrt(
            len(own.T) - 1
        )
    return twins


def twin_errors_by_centring(X, y, G, n_train, sigma, gamma):
    errors = []
    for data in (X, gaussian_twins_by_svd_of_the_data(X, y, G)):
        train, test = np.hsplit(data, [n_train])
        curves = error_curves_by_centring(train, y[:n_train], test, y[n_train:], [sigma], gamma)
        errors.append(curves[1, 0])
    return errors
