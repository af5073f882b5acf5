"""tp2: Financial forecasting with echo-state networks

The statement is in tp2.ipynb. Write each function in place of its `raise NotImplementedError`,
and keep its name. To check your work: grader check tp2 tp2.py
"""

import matplotlib.pyplot as plt
import numpy as np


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
