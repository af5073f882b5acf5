"""TP2, a sample submission. Its states are late, it smooths across assets, and its scale leaks."""

import numpy as np
import scipy.io
import scipy.ndimage


def load_returns(path):
    return scipy.io.loadmat(path)["Y"]


def smooth(x, L):
    return scipy.ndimage.uniform_filter(x, 2 * L + 1)


def smooth_causal(x, L):
    return np.array([np.convolve(row, np.ones(L) / L)[: len(row)] for row in x])


def make_reservoir(N, D, radius, seed):
    np.random.seed(seed)
    W_in, W_res = np.random.randn(N, D), np.random.randn(N, N)
    return W_in / np.linalg.norm(W_in, axis=0), radius * W_res / max(abs(np.linalg.eigvals(W_res)))


def reservoir_states(x, W_in, W_res):
    Z = np.zeros((len(W_res), x.shape[1]))
    for t in range(1, x.shape[1]):
        Z[:, t] = np.tanh(W_in @ x[:, t - 1] + W_res @ Z[:, t - 1])
    return Z


def ridge_readout(Z, Y, gamma):
    return Y @ Z.T @ np.linalg.inv(Z @ Z.T + gamma * np.eye(len(Z)))


def forecast_stationary(x, W_in, W_res, shift, t_flush, t_train, gamma):
    Z, end = reservoir_states(x, W_in, W_res), t_flush + t_train
    return ridge_readout(Z[:, t_flush:end], x[:, t_flush + shift : end + shift], gamma) @ Z


def forecast_sliding(x, W_in, W_res, shift, t_flush, t_train, gamma):
    Z, y = reservoir_states(x, W_in, W_res), np.zeros(x.shape)
    for t in range(t_flush + t_train + shift - 1, x.shape[1]):
        start = t + 1 - t_train
        W_out = ridge_readout(Z[:, start - shift : t + 1 - shift], x[:, start : t + 1], gamma)
        y[:, t] = W_out @ Z[:, t]
    return y


def best_forecast(x, shift):
    W_in, W_res = make_reservoir(10, len(x), 0.5, 0)
    t_train = x.shape[1] // 2 - 100 - shift
    return x.std() * forecast_stationary(x / x.std(), W_in, W_res, shift, 100, t_train, 1.0)


Y = load_returns("returns.mat")
print(best_forecast(smooth_causal(Y[:1], 60), 60))
