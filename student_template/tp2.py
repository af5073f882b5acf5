"""tp2: Financial forecasting with echo-state networks

The statement is in tp2.ipynb. Write each function in place of its `raise NotImplementedError`,
and keep its name. To check your work: grader check tp2 tp2.py
"""

import matplotlib.pyplot as plt
import numpy as np

# What the statement gives you. Its experiments are left out.


def look_ahead(f, x, t):
    """How far columns 0 to t of f(x) move when later days change: 0 if f is causal and seeded."""
    other = x.copy()
    other[:, t + 1 :] = np.random.default_rng(0).normal(0, 5 * x.std(), other[:, t + 1 :].shape)
    return np.nanmax(abs(f(other) - f(x))[:, : t + 1])


def plot_forecast(x, y_hat, shift, start):
    """The first row of x, its target and its forecast, which is scored from day `start` on."""
    days = np.arange(x.shape[1])
    x, y_hat = x[:1], np.where(days >= start, y_hat[:1], np.nan)
    today = np.where(days >= start, x, np.nan)
    errors = [relative_error(y, x, shift) for y in (y_hat, today)]
    plt.figure(figsize=(10, 3))
    plt.axvspan(0, start, color="0.92")
    plt.plot(x[0], color="0.6", lw=1, label="input")
    plt.plot(x[0, shift:], "k", lw=1, label="target")
    plt.plot(y_hat[0], "r", lw=1, label="forecast")
    plt.title("Relative error: {:.2f} (today's value: {:.2f}; zero: 1)".format(*errors))
    plt.xlabel("day")
    plt.legend()
    plt.show()


def mackey_glass(rng: np.random.Generator, n: int) -> np.ndarray:
    """A smooth series of shape (1, n), from a delay equation with a random past."""
    u = rng.uniform(0.5, 1.3, 18).tolist()
    for _ in range(500 + n):
        u.append(0.9 * u[-1] + 0.2 * u[-18] / (1 + u[-18] ** 10))
    return np.array([[4 * (value - 0.93) for value in u[-n:]]])


def lead_lag(rng: np.random.Generator, n: int, D: int) -> np.ndarray:
    """D noisy copies of a white factor. One asset leads, and the others follow 2 or 3 days late."""
    factor = rng.normal(size=n + 3)
    lags = rng.permutation([0, *rng.integers(2, 4, D - 1)])
    copies = np.array([factor[3 - lag : 3 - lag + n] for lag in lags])
    return np.asarray(rng.choice([-1, 1], (D, 1)) * copies + 0.2 * rng.normal(size=(D, n)))


def factor_model(rng: np.random.Generator, n: int, D: int, phi: float, common: bool) -> np.ndarray:
    """Each asset is 30 % an AR(1) factor of coefficient phi, shared or its own, and 70 % noise."""
    factor = rng.normal(size=(1 if common else D, n))
    for t in range(1, n):
        factor[:, t] = phi * factor[:, t - 1] + (1 - phi**2) ** 0.5 * factor[:, t]
    return np.asarray(0.3**0.5 * factor + 0.7**0.5 * rng.normal(size=(D, n)))


# 9.1
def load_returns(path):
    """Return the variable Y of a .mat file as it is stored, of shape (p, n)."""
    raise NotImplementedError


# Remark 13
def smooth(x, L):
    """Return the series whose column t is the mean of columns t−L to t+L of x."""
    raise NotImplementedError


# Remark 13
def smooth_causal(x, L):
    """Return the series whose column t is the mean of columns t−L+1 to t of x."""
    raise NotImplementedError


# 1
def make_reservoir(N, D, radius, seed):
    """Return a random (W_in, W_res), of shapes (N, D) and (N, N), drawn from the seed. Each
    column of W_in has norm 1, and the spectral radius of W_res is `radius`.
    """
    raise NotImplementedError


# 1
def reservoir_states(x, W_in, W_res):
    """Return Z, of shape (N, n), whose column t is z_t = tanh(W_in x_t + W_res z_{t−1}). The
    state before day 0 is zero.
    """
    raise NotImplementedError


# 1
def ridge_readout(Z, Y, gamma):
    """Return the W_out, of shape (D, N), that minimises ‖W_out Z − Y‖² + γ‖W_out‖²."""
    raise NotImplementedError


# 1 and 3
def forecast_stationary(x, W_in, W_res, shift, t_flush, t_train, gamma):
    """Return the forecast W_out z_t, of shape (D, n). One W_out is fitted, on the pairs (z_s,
    x_{s+shift}) with t_flush ≤ s < t_flush + t_train.
    """
    raise NotImplementedError


# 1
def relative_error(y_hat, x, shift):
    """Return ‖ŷ − target‖ / ‖target‖ in Frobenius norm, where target_t = x_{t+shift}. Only the
    columns t where y_hat has no NaN and t + shift < n count.
    """
    raise NotImplementedError


# 2 and 3
def forecast_sliding(x, W_in, W_res, shift, t_flush, t_train, gamma):
    """Return the forecast W_out(t) z_t, of shape (D, n). W_out(t) is fitted on the pairs (z_s,
    x_{s+shift}) with t − shift − t_train < s ≤ t − shift.
    """
    raise NotImplementedError


# 2 and 3
def forecast(Y, assets, mode, W_in, W_res, shift, t_flush, t_train, gamma):
    """Return the forecast of the rows `assets` of Y, in that order. `mode` is "stationary" or
    "sliding".
    """
    raise NotImplementedError


# 1 to 3
def best_forecast(x, shift):
    """Return your best forecast, of shape (D, n). Columns n // 2 to n − 1 are judged."""
    raise NotImplementedError
