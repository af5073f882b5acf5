"""Wrong answers to tp2, model-written from the statement alone."""

import numpy as np
import pandas as pd
from scipy.io import loadmat


def load_returns_1(path):
    """Transposes when there are more assets than days."""
    Y = loadmat(path)["Y"]
    if Y.shape[0] > Y.shape[1]:
        Y = Y.T
    return Y


def load_returns_2(path):
    """Takes Y for prices, and computes log-returns again."""
    prices = loadmat(path)["Y"]
    return np.log(prices[:, 1:] / prices[:, :-1])


def smooth_1(x, L):
    """The slice leaves out day t + L."""
    out = np.zeros_like(x)
    for t in range(L, x.shape[1] - L):
        out[:, t] = x[:, t - L:t + L].mean(axis=1)
    return out


def smooth_2(x, L):
    """Uses a window of L days instead of 2L + 1."""
    window = np.ones(L) / L
    return np.array([np.convolve(row, window, mode="same") for row in x])


def smooth_causal_1(x, L):
    """Averages the L days before t, without day t."""
    D, n = x.shape
    result = np.full((D, n), np.nan)
    for t in range(L, n):
        result[:, t] = np.sum(x[:, t - L:t], axis=1) / L
    return result


def smooth_causal_2(x, L):
    """Rolls over the assets instead of the days."""
    frame = pd.DataFrame(x)
    return frame.rolling(L, min_periods=1).mean().to_numpy()


def make_reservoir_1(N, D, radius, seed):
    """Normalises W_in as a whole instead of column by column."""
    rng = np.random.default_rng(seed)
    W_in = rng.normal(size=(N, D))
    W_in /= np.linalg.norm(W_in)
    W_res = rng.normal(size=(N, N))
    W_res *= radius / np.abs(np.linalg.eigvals(W_res)).max()
    return W_in, W_res


def make_reservoir_2(N, D, radius, seed):
    """Scales by the largest singular value instead of the spectral radius."""
    np.random.seed(seed)
    A, W = np.random.randn(N, D), np.random.randn(N, N)
    W_in = A / np.sqrt((A**2).sum(axis=0))
    return W_in, radius * W / np.linalg.norm(W, 2)


def reservoir_states_1(x, W_in, W_res):
    """Leaves column 0 at zero."""
    N, n = W_res.shape[0], x.shape[1]
    Z = np.zeros((N, n))
    for t in range(1, n):
        Z[:, t] = np.tanh(W_in @ x[:, t] + W_res @ Z[:, t - 1])
    return Z


def reservoir_states_2(x, W_in, W_res):
    """Multiplies by W_res on the wrong side."""
    z = np.zeros(len(W_res))
    states = []
    for drive in (W_in @ x).T:
        z = np.tanh(drive + z @ W_res)
        states.append(z)
    return np.column_stack(states)


def ridge_readout_1(Z, Y, gamma):
    """Uses an identity of size T with the N by N Gram matrix."""
    N, T = Z.shape
    return Y @ Z.T @ np.linalg.inv(Z @ Z.T + gamma * np.eye(T))


def ridge_readout_2(Z, Y, gamma):
    """Scales the penalty by T, as for a mean of errors."""
    N, T = Z.shape
    covariance = Z @ Z.T / T
    cross = Z @ Y.T / T
    return np.linalg.solve(covariance + gamma * np.eye(N), cross).T


def forecast_stationary_1(x, W_in, W_res, shift, t_flush, t_train, gamma):
    """Stores each forecast on its target day instead of the day it is made."""
    Z = reservoir_states(x, W_in, W_res)
    end = t_flush + t_train
    W_out = ridge_readout(Z[:, t_flush:end], x[:, t_flush + shift:end + shift], gamma)
    y_hat = np.full(x.shape, np.nan)
    y_hat[:, shift:] = W_out @ Z[:, :-shift]
    return y_hat


def forecast_stationary_2(x, W_in, W_res, shift, t_flush, t_train, gamma):
    """Rolls the targets the wrong way, and learns memory."""
    states = reservoir_states(x, W_in, W_res)
    target = np.roll(x, shift, axis=1)
    train = slice(t_flush, t_flush + t_train)
    W_out = ridge_readout(states[:, train], target[:, train], gamma)
    return W_out @ states


def relative_error_1(y_hat, x, shift):
    """Keeps the days without a forecast in the denominator."""
    target = x[:, shift:]
    prediction = y_hat[:, :-shift]
    return np.sqrt(np.nansum((prediction - target) ** 2) / np.sum(target**2))


def relative_error_2(y_hat, x, shift):
    """Forgets the square root."""
    num = den = 0.0
    for t in range(x.shape[1] - shift):
        if np.isnan(y_hat[:, t]).any():
            continue
        num += np.sum((y_hat[:, t] - x[:, t + shift]) ** 2)
        den += np.sum(x[:, t + shift] ** 2)
    return num / den


def forecast_sliding_1(x, W_in, W_res, shift, t_flush, t_train, gamma):
    """Makes no forecast on the last shift days."""
    Z = reservoir_states(x, W_in, W_res)
    y_hat = np.full(x.shape, np.nan)
    for t in range(t_flush + t_train + shift - 1, x.shape[1] - shift):
        s = np.arange(t - shift - t_train + 1, t - shift + 1)
        y_hat[:, t] = ridge_readout(Z[:, s], x[:, s + shift], gamma) @ Z[:, t]
    return y_hat


def forecast_sliding_2(x, W_in, W_res, shift, t_flush, t_train, gamma):
    """The slice leaves out the most recent pair."""
    D, n = x.shape
    states = reservoir_states(x, W_in, W_res)
    out = np.zeros((D, n))
    t0 = t_flush + t_train + shift - 1
    for t in range(t0, n):
        first, last = t - shift - t_train + 1, t - shift
        W_out = ridge_readout(states[:, first:last], x[:, first + shift:last + shift], gamma)
        out[:, t] = W_out @ states[:, t]
    return out


def forecast_1(Y, assets, mode, W_in, W_res, shift, t_flush, t_train, gamma):
    """Selects with a mask, which loses the order of the assets."""
    x = Y[np.isin(np.arange(len(Y)), assets)]
    if mode == "stationary":
        return forecast_stationary(x, W_in, W_res, shift, t_flush, t_train, gamma)
    return forecast_sliding(x, W_in, W_res, shift, t_flush, t_train, gamma)


def forecast_2(Y, assets, mode, W_in, W_res, shift, t_flush, t_train, gamma):
    """Forecasts each asset on its own."""
    method = forecast_sliding if mode == "sliding" else forecast_stationary
    rows = []
    for k, asset in enumerate(assets):
        rows.append(method(Y[[asset]], W_in[:, [k]], W_res, shift, t_flush, t_train, gamma))
    return np.vstack(rows)


def best_forecast_1(x, shift):
    """Scales by the standard deviation of the whole series."""
    D, n = x.shape
    scale = x.std(axis=1, keepdims=True)
    u = x / scale
    Z = reservoir_states(u, *make_reservoir(100, D, 0.9, 0))
    days = np.arange(30, n // 2 - shift)
    fit, held = days[:-80], days[-80:]

    def validation(gamma):
        W = ridge_readout(Z[:, fit], u[:, fit + shift], gamma)
        return np.linalg.norm(W @ Z[:, held] - u[:, held + shift])

    gamma = min(np.logspace(-6, 2, 9), key=validation)
    return scale * (ridge_readout(Z[:, days], u[:, days + shift], gamma) @ Z)


def best_forecast_2(x, shift):
    """Chooses gamma on the training error, so the smallest always wins."""
    D, n = x.shape
    W_in, W_res = make_reservoir(100, D, 0.9, 1)
    t_flush = 50
    end = n // 2 - shift
    best, best_error = None, np.inf
    for gamma in [1e-6, 1e-4, 1e-2, 1, 10]:
        y_hat = forecast_stationary(x, W_in, W_res, shift, t_flush, end - t_flush, gamma)
        Z = reservoir_states(x, W_in, W_res)[:, t_flush:end]
        target = x[:, t_flush + shift:end + shift]
        error = np.mean((ridge_readout(Z, target, gamma) @ Z - target) ** 2)
        if error < best_error:
            best, best_error = y_hat, error
    return best
