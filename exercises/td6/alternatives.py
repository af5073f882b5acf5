"""Right answers by other methods, written as students write them."""

import math
import random

import numpy as np
import scipy.linalg
import scipy.sparse
from scipy.integrate import quad
from scipy.sparse.linalg import eigs
from scipy.stats import ortho_group
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge


def elm_fit_by_primal_inverse(X, Y, W_in, sigma, gamma):
    S = sigma(W_in.dot(X))
    return Y @ S.T @ np.linalg.inv(gamma * np.eye(len(S)) + S @ S.T)


def elm_fit_by_dual_inverse(X, Y, W_in, sigma, gamma):
    S = np.array([sigma(W_in @ x) for x in X.T]).T
    return (S @ np.linalg.inv(gamma * np.eye(X.shape[1]) + S.T @ S) @ Y.T).T


def kernel_predict_by_sklearn(K, K_test, Y, gamma):
    return KernelRidge(alpha=gamma, kernel="precomputed").fit(K, Y.T).predict(K_test.T).T


def kernel_predict_by_inverse(K, K_test, Y, gamma):
    return (K_test.T @ np.linalg.inv(gamma * np.eye(len(K)) + K) @ Y.T).T


def elm_lssvm_by_sklearn(X, y, W_in, sigma, gamma_svm):
    model = Ridge(alpha=1 / gamma_svm).fit(sigma(W_in @ X).T, y)
    return model.coef_, model.intercept_


def elm_lssvm_by_multipliers(X, y, W_in, sigma, gamma_svm):
    S, ones = sigma(W_in @ X), np.ones(len(y))
    Q = np.linalg.inv(S.T @ S + np.eye(len(y)) / gamma_svm)
    b = ones @ Q @ y / (ones @ Q @ ones)
    return S @ Q @ (y - b), b


def fourier_layer_by_loops(X, W_in):
    N = len(W_in)
    return [
        [(math.sin if i % 2 else math.cos)(W_in[i] @ x) / math.sqrt(N / 2) for x in X.T]
        for i in range(N)
    ]


def esn_states_by_columns(x, W_in, W_res, sigma, z_init):
    states = [z_init.reshape(-1, 1)]
    for t in range(x.shape[1]):
        states.append(sigma(W_in @ x[:, [t]] + W_res @ states[-1]))
    return np.hstack(states[1:])


def esn_regression_by_kernel(x, y, W_in, W_res, sigma, t_flush, gamma):
    Z = esn_states_by_columns(x, W_in, W_res, sigma, np.zeros(len(W_res)))
    m = y.shape[1]
    train = Z[:, t_flush:m]
    inverse = np.linalg.inv(gamma * np.eye(m - t_flush) + train.T @ train)
    return (Z[:, m:].T @ train @ inverse @ y[:, t_flush:].T).T


def gaussian_reservoir_by_arpack(N, radius, seed):
    np.random.seed(seed)
    W = np.random.randn(N, N)
    return radius * W / abs(eigs(W, 1)[0][0])


def gaussian_reservoir_by_stdlib(N, radius, seed):
    source = random.Random(seed)
    W = np.array([[source.gauss(0, 1 / N) for _ in range(N)] for _ in range(N)])
    return W * (radius / max(abs(value) for value in np.linalg.eig(W)[0]))


def orthogonal_reservoir_by_scipy(N, radius, seed):
    return radius * ortho_group.rvs(N, random_state=seed)


def orthogonal_reservoir_by_permutation(N, radius, seed):
    return radius * np.eye(N)[np.random.RandomState(seed).permutation(N)]


def block_reservoir_by_next_seeds(sizes, radii, seed):
    blocks = [gaussian_reservoir_by_stdlib(N, radii[i], seed + i) for i, N in enumerate(sizes)]
    return scipy.sparse.block_diag(blocks)


def echo_gaps_by_one_loop(x, W_in, W_res, sigma, z_a, z_b):
    pair, gaps = np.column_stack([z_a, z_b]), []
    for column in x.T:
        pair = sigma((W_in @ column)[:, None] + W_res @ pair)
        gaps.append(math.dist(*pair.T))
    return gaps


def flush_length_by_counting(W_res, gap, eps):
    factor, steps = math.sqrt(np.linalg.eigvalsh(W_res.T @ W_res)[-1]), 0
    if factor >= 1:
        return float("inf")
    while gap > eps:
        gap, steps = gap * factor, steps + 1
    return steps


def critical_radius_by_quadrature(a, b):
    half = quad(lambda t: t * t * math.exp(-t * t / 2), 0, 40)[0] / math.sqrt(2 * math.pi)
    return (a * a * half + b * b * half) ** -0.5


def shift_errors_by_rolling(Z, x, shifts, t_flush, t_train, gamma):
    errors, end = [], t_flush + t_train
    for s in shifts:
        target, S = np.roll(x, -s, axis=1), Z[:, t_flush:end]
        W_out = target[:, t_flush:end] @ S.T @ np.linalg.inv(S @ S.T + gamma * np.eye(len(Z)))
        squares = ((W_out @ Z - target) ** 2)[:, end:]
        errors.append((squares[:, s:-s] if s > 0 else squares).mean())
    return errors


def next_bit_score_by_sklearn(bits, W_in, W_res, window, gamma):
    u = np.where(bits == 1, 1, -1)
    Z = esn_states_by_columns(u[None], W_in, W_res, np.tanh, np.zeros(len(W_res))).T
    model = Ridge(alpha=gamma, fit_intercept=False).fit(Z[:-1][-window:], u[1:][-window:])
    return model.predict(Z[-1:])


def predict_bits_by_recursive_least_squares(bits):
    """Unseeded, with forgetting in place of a window, and with guesses of 0 or 1."""
    N = 25
    w_in, W = np.random.randn(N) / 5, np.random.randn(N, N)
    W *= 0.8 / abs(scipy.linalg.eigvals(W)).max()
    z, w, P, guesses = np.zeros(N), np.zeros(N), np.eye(N), []
    for t, bit in enumerate(bits):
        guesses.append(int(w @ z > 0) if t >= 100 else None)
        gain = P @ z / (0.99 + z @ P @ z)
        w, P = w + gain * (2 * bit - 1 - w @ z), (P - np.outer(gain, z @ P)) / 0.99
        z = np.tanh(w_in * (2 * bit - 1) + W @ z)
    return guesses
