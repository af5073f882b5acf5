"""Right answers by other methods and in other styles. The audit loads this as a submission."""

import math
import random

import numpy as np
import pandas as pd
import scipy.io
import scipy.linalg
import scipy.signal
import scipy.stats
from sklearn.linear_model import Ridge


def load_returns_by_squeezing(path):
    return scipy.io.loadmat(path, squeeze_me=True, variable_names=["Y"])["Y"]


def load_returns_by_data_frame(filename):
    with open(filename, "rb") as file:  # noqa: PTH123
        return pd.DataFrame(scipy.io.loadmat(file)["Y"])


def smooth_by_toeplitz(x, L):
    return x @ scipy.linalg.toeplitz(np.arange(x.shape[1]) <= L) / L


def smooth_by_rolling(x, L):
    return pd.DataFrame(x.T).rolling(2 * L + 1, center=True).mean().T


def smooth_causal_by_fft(x, L):
    return scipy.signal.fftconvolve(x, np.ones((1, L)) / L, axes=1)[:, : x.shape[1]]


def smooth_causal_by_loop(x, L):
    return [[sum(row[max(t - L + 1, 0) : t + 1]) / L for t in range(len(row))] for row in x]


def smooth_causal_by_leaving_blanks(x, L):
    means = [[row[t - L : t].mean() for t in range(L, len(row) + 1)] for row in x]
    return np.array([[None] * (L - 1) + row for row in means])


def make_reservoir_by_orthogonal_matrix(N, D, radius, seed):
    np.random.seed(seed)
    W_in = np.random.choice([-1, 1], (N, D)) / math.sqrt(N)
    return [W_in, radius * scipy.stats.ortho_group.rvs(N)]


def make_reservoir_by_power_iteration(N, D, radius, seed):
    rng = random.Random(seed)
    W = np.array([[rng.random() for _ in range(N + D)] for _ in range(N)])
    v = np.ones(N)
    for _ in range(30):  # the entries are positive, so one eigenvalue dominates
        v = W[:, D:] @ v / np.linalg.norm(v)
    return W[:, :D] / np.sqrt((W[:, :D] ** 2).sum(0)), W[:, D:] * radius / np.linalg.norm(v)


def reservoir_states_by_lists(x, W_in, W_res):
    rows, z, states = np.c_[W_in, W_res].tolist(), [0.0] * len(W_res), []
    for day in x.T.tolist():
        drive = day + z
        z = [math.tanh(sum(w * u for w, u in zip(row, drive, strict=True))) for row in rows]
        states.append(z)
    return list(zip(*states, strict=True))


def states(x, W_in, W_res, leak=1.0):
    """A row for each day."""
    Z = x.T @ W_in.T
    z = np.zeros(len(W_res))
    for t in range(len(Z)):
        Z[t] = z = (1 - leak) * z + leak * np.tanh(Z[t] + W_res.dot(z))
    return Z


def reservoir_states_by_rows(x, W_in, W_res):
    return np.matrix(states(x, W_in, W_res)).T


def ridge_readout_by_library(Z, Y, gamma):
    return Ridge(alpha=gamma, fit_intercept=False).fit(Z.T, Y.T).coef_


def ridge_readout_by_the_dual_form(Z, Y, gamma):
    return Y @ np.linalg.inv(Z.T @ Z + gamma * np.eye(Z.shape[1])) @ Z.T


def ridge_readout_by_pseudo_inverse(Z, Y, gamma):
    return Y @ Z.T @ np.linalg.pinv(Z @ Z.T + gamma * np.eye(len(Z)))


def forecast_stationary_by_filling_every_day(x, W_in, W_res, shift, t_flush, t_train, gamma):
    Z, train = states(x, W_in, W_res).T, slice(t_flush, t_flush + t_train)
    return ridge_readout_by_pseudo_inverse(Z[:, train], x[:, shift:][:, train], gamma) @ Z


def forecast_stationary_by_leaving_junk(x, W_in, W_res, shift, t_flush, t_train, gamma):
    y, pairs, z = np.full(x.shape, 1e300), [], np.zeros(len(W_res))  # as np.empty may
    for t in range(x.shape[1]):
        z = np.tanh(W_in @ x[:, t] + W_res @ z)
        pairs.append(z)
        if t == t_flush + t_train + shift - 1:
            Z = np.array(pairs[t_flush : t_flush + t_train]).T
            W_out = ridge_readout_by_the_dual_form(Z, x[:, t_flush + shift : t + 1], gamma)
        if t >= t_flush + t_train + shift - 1:
            y[:, t] = W_out @ z
    return y.squeeze()


def forecast_sliding_by_starting_over(x, W_in, W_res, shift, t_flush, t_train, gamma):
    """The slowest: each day, the reservoir runs again on the days that are known."""
    y = np.zeros(x.shape)
    for t in range(t_flush + t_train + shift - 1, x.shape[1]):
        start = t - shift - t_train + 1
        args = W_in, W_res, shift, start, t_train, gamma
        y[:, t] = forecast_stationary_by_filling_every_day(x[:, : t + 1], *args)[:, -1]
    return y


def forecast_sliding_by_rank_one_updates(x, W_in, W_res, shift, t_flush, t_train, gamma):
    Z, y = states(x, W_in, W_res), np.full(x.shape, np.nan)
    gram, cross = gamma * np.eye(len(W_res)), np.zeros((len(W_res), len(x)))
    for s in range(t_flush, x.shape[1] - shift):
        for day, sign in [(s, 1), (s - t_train, -1)]:
            if day >= t_flush:
                gram += sign * np.outer(Z[day], Z[day])
                cross += sign * np.outer(Z[day], x[:, day + shift])
        y[:, s + shift] = Z[s + shift] @ np.linalg.inv(gram) @ cross
    return y


def forecast_by_branches(data, rows, mode, *settings):
    x = np.array([data[row] for row in rows])
    if mode == "sliding":
        return forecast_sliding_by_rank_one_updates(x, *settings)
    return forecast_stationary_by_filling_every_day(x, *settings)


def relative_error_by_loop(y_hat, x, shift):
    top = bottom = 0
    for t in range(x.shape[1] - shift):
        if not any(map(math.isnan, y_hat[:, t])):
            top += sum((y_hat[:, t] - x[:, t + shift]) ** 2)
            bottom += sum(x[:, t + shift] ** 2)
    return math.sqrt(top / bottom)


def relative_error_by_data_frames(y_hat, x, shift):
    target = pd.DataFrame(x.T).shift(-shift)
    error = (pd.DataFrame(y_hat.T) - target).dropna()
    return np.array([np.linalg.norm(error) / np.linalg.norm(target.loc[error.index])])


def best_forecast_by_an_unseeded_network(x, shift, N=100):
    """No seed, no scaling, no bias, and one fixed γ."""
    W_in, W_res = np.random.default_rng().normal(size=(N, len(x))), np.random.randn(N, N)
    W_in /= np.linalg.norm(W_in, axis=0)
    W_res *= 0.9 / math.sqrt(N)
    t_train = x.shape[1] // 2 - shift - 50 + 1
    return forecast_stationary_by_filling_every_day(x, W_in, W_res, shift, 50, t_train, 1e-4)


def best_forecast_by_refitting(x, shift, N=60, period=45):
    """A leaky network on a running scale, whose γ is chosen again at each refit."""
    rng, (D, n) = np.random.default_rng(7), x.shape
    u = x / np.sqrt(np.cumsum(x**2, axis=1) / np.arange(1, n + 1) + 1e-12)
    W_in, W_res = rng.uniform(-0.5, 0.5, (N, D + 1)), rng.normal(size=(N, N)) * 0.9 / math.sqrt(N)
    Z = np.c_[states(np.r_[u, np.ones((1, n))], W_in, W_res, leak=0.7), u.T, np.ones(n)]
    y = np.zeros((D, n))

    def fit(s, gamma):
        return np.linalg.solve(
            Z[s].T @ Z[s] + gamma * np.eye(Z.shape[1]), (x[:, s + shift] @ Z[s]).T
        )

    for t in range(n // 2, n, period):
        s = np.arange(50, t - shift + 1)
        errors = {
            gamma: np.linalg.norm(Z[s[-60:]] @ fit(s[:-60], gamma) - x.T[s[-60:] + shift])
            for gamma in (1e-4, 1e-2, 1)
        }
        y[:, t : t + period] = (Z[t : t + period] @ fit(s, min(errors, key=errors.get))).T
    return y
