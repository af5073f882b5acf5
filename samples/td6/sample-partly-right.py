"""TD6, a sample submission: it trusts the chapter's misprints, and stops before the game."""

import numpy as np
from scipy.linalg import block_diag


def elm_fit(X, Y, W_in, sigma, gamma):
    Z = sigma(W_in @ X)
    return Y @ Z.T @ np.linalg.inv(gamma * np.eye(len(Z)) + Z @ Z.T)


def kernel_predict(K, K_test, Y, gamma):
    return Y @ np.linalg.inv(gamma * np.eye(len(K)) + K) @ K_test


def elm_lssvm(X, y, W_in, sigma, gamma_svm):
    return elm_fit(X, y[None], W_in, sigma, 1 / gamma_svm)[0], 0


def fourier_layer(X, W_in):
    Z = np.cos(2 * np.pi * W_in @ X)
    Z[1::2] = np.sin(2 * np.pi * W_in[1::2] @ X)
    return Z * np.sqrt(2 / len(Z))


def esn_states(x, W_in, W_res, sigma, z_init):
    Z = np.zeros((len(W_res), x.shape[1]))
    Z[:, 0] = z_init
    for t in range(1, x.shape[1]):
        Z[:, t] = sigma(W_in @ x[:, t] + W_res @ Z[:, t - 1])
    return Z


def esn_regression(x, y, W_in, W_res, sigma, t_flush, gamma):
    N, m = len(W_res), y.shape[1]
    Z = esn_states(x, W_in, W_res, sigma, np.zeros(N))
    return elm_fit(Z[:, t_flush:m], y[:, t_flush:], np.eye(N), lambda t: t, gamma) @ Z[:, m:]


def gaussian_reservoir(N, radius, seed):
    W = np.random.default_rng(seed).normal(size=(N, N))
    return radius * W / max(abs(np.linalg.eigvals(W)))


def block_reservoir(sizes, radii, seed):
    return block_diag(*[gaussian_reservoir(N, radii[i], seed) for i, N in enumerate(sizes)])


def flush_length(W_res, gap, eps):
    rho = max(abs(np.linalg.eigvals(W_res)))
    return np.ceil(np.log(eps / gap) / np.log(rho)) if rho < 1 else np.inf


def critical_radius(a, b):
    return 2 / (a**2 + b**2)
