"""Forecasting with echo-state networks (Couillet, chapter 9). A series is (D, n): assets × days."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.linalg import eigvals, norm, solve
from numpy.typing import NDArray
from scipy.io import loadmat

Array = NDArray[np.floating]


def load_returns(path: str) -> Array:
    """Return the variable Y of a .mat file as it is stored, of shape (p, n)."""
    return np.asarray(loadmat(path)["Y"])


def smooth(x: Array, L: int) -> Array:
    """Return the series whose column t is the mean of columns t−L to t+L of x."""
    smoothed = np.full(np.shape(x), np.nan)
    smoothed[..., L:-L] = sliding_window_view(x, 2 * L + 1, axis=-1).mean(axis=-1)
    return smoothed


def smooth_causal(x: Array, L: int) -> Array:
    """Return the series whose column t is the mean of columns t−L+1 to t of x.

    The first columns are means of the days that there are, so that a reservoir can read them.
    """
    x = np.asarray(x)
    days = range(x.shape[-1])
    return np.stack([x[..., max(t - L + 1, 0) : t + 1].mean(axis=-1) for t in days], axis=-1)


def make_reservoir(N: int, D: int, radius: float, seed: int) -> tuple[Array, Array]:
    """Return a random (W_in, W_res), of shapes (N, D) and (N, N), drawn from the seed.
    Each column of W_in has norm 1, and the spectral radius of W_res is `radius`.
    """
    rng = np.random.default_rng(seed)
    W_in, W_res = rng.normal(size=(N, D)), rng.normal(size=(N, N))
    return W_in / norm(W_in, axis=0), W_res * radius / abs(eigvals(W_res)).max()


def reservoir_states(x: Array, W_in: Array, W_res: Array) -> Array:
    """Return Z, of shape (N, n), whose column t is z_t = tanh(W_in x_t + W_res z_{t−1}).
    The state before day 0 is zero.
    """
    x, W_in = np.atleast_2d(x), np.reshape(W_in, (len(W_res), -1))
    Z, z = np.empty((len(W_res), x.shape[1])), np.zeros(len(W_res))
    for t in range(x.shape[1]):
        Z[:, t] = z = np.tanh(W_in @ x[:, t] + W_res @ z)
    return Z


def ridge_readout(Z: Array, Y: Array, gamma: float) -> Array:
    """Return the W_out, of shape (D, N), that minimises ‖W_out Z − Y‖² + γ‖W_out‖².

    W_out = Y Zᵀ (Z Zᵀ + γI)⁻¹.
    """
    Z, Y = np.asarray(Z), np.asarray(Y)
    return solve(Z @ Z.T + gamma * np.eye(len(Z)), Z @ Y.T).T


def forecast_stationary(
    x: Array, W_in: Array, W_res: Array, shift: int, t_flush: int, t_train: int, gamma: float
) -> Array:
    """Return the forecast W_out z_t, of shape (D, n). One W_out is fitted, on the pairs
    (z_s, x_{s+shift}) with t_flush ≤ s < t_flush + t_train.
    """
    x = np.atleast_2d(x)
    Z, s = reservoir_states(x, W_in, W_res), np.arange(t_flush, t_flush + t_train)
    y_hat = ridge_readout(Z[:, s], x[:, s + shift], gamma) @ Z
    y_hat[:, : s[-1] + shift] = np.nan  # on those days, the last target is not known yet
    return y_hat


def forecast_sliding(
    x: Array, W_in: Array, W_res: Array, shift: int, t_flush: int, t_train: int, gamma: float
) -> Array:
    """Return the forecast W_out(t) z_t, of shape (D, n). W_out(t) is fitted on the pairs
    (z_s, x_{s+shift}) with t − shift − t_train < s ≤ t − shift.
    """
    x = np.atleast_2d(x)
    Z, y_hat = reservoir_states(x, W_in, W_res), np.full(x.shape, np.nan)
    for t in range(t_flush + t_train + shift - 1, x.shape[1]):
        s = np.arange(t - shift - t_train, t - shift) + 1
        y_hat[:, t] = ridge_readout(Z[:, s], x[:, s + shift], gamma) @ Z[:, t]
    return y_hat


def forecast(
    Y: Array,
    assets: Sequence[int],
    mode: str,
    W_in: Array,
    W_res: Array,
    shift: int,
    t_flush: int,
    t_train: int,
    gamma: float,
) -> Array:
    """Return the forecast of the rows `assets` of Y, in that order.
    `mode` is "stationary" or "sliding".
    """
    method = {"stationary": forecast_stationary, "sliding": forecast_sliding}[mode]
    return method(np.take(Y, assets, axis=0), W_in, W_res, shift, t_flush, t_train, gamma)


def relative_error(y_hat: Array, x: Array, shift: int) -> float:
    """Return ‖ŷ − target‖ / ‖target‖ in Frobenius norm, where target_t = x_{t+shift}.
    Only the columns t where y_hat has no NaN and t + shift < n count.
    """
    y_hat, x = np.atleast_2d(y_hat, x)
    t = np.flatnonzero(~np.isnan(y_hat[:, : x.shape[1] - shift]).any(axis=0))
    return float(norm(y_hat[:, t] - x[:, t + shift]) / norm(x[:, t + shift]))


def best_forecast(x: Array, shift: int) -> Array:
    """Return your best forecast, of shape (D, n). Columns n // 2 to n − 1 are judged.

    The scale, the input gain, γ and W_out all come from the days before n // 2.
    """
    half = x.shape[1] // 2
    mean, std = x[:, :half].mean(axis=1, keepdims=True), x[:, :half].std(axis=1, keepdims=True)
    u = np.vstack([(x - mean) / std, np.ones(x.shape[1])])  # the last input is a bias
    W_in, W_res = make_reservoir(100, len(u), 0.9, seed=0)
    states = [reservoir_states(u, gain * W_in, W_res) for gain in (0.3, 3)]
    known = np.arange(40, half - shift)
    train, held_out = np.split(known, [3 * len(known) // 4])

    def fit(Z: Array, gamma: float, s: NDArray[np.int_]) -> Array:
        return np.asarray(mean + std * (ridge_readout(Z[:, s], u[:-1, s + shift], gamma) @ Z))

    def validation_error(setting: tuple[Array, float]) -> float:
        return float(norm(fit(*setting, train)[:, held_out] - x[:, held_out + shift]))

    y_hat = fit(*min(product(states, (1e-6, 1e-4, 1e-2, 1)), key=validation_error), known)
    y_hat[:, :half] = np.nan
    return y_hat
