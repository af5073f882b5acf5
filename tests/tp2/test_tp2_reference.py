"""The reference against computations that share no code with it."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import toeplitz
from sklearn.linear_model import Ridge

from reference import tp2 as right

X = np.random.default_rng(0).normal(0.2, 1, (3, 60))
WEIGHTS = right.make_reservoir(7, 3, 0.9, seed=1)
SHIFT, FLUSH, TRAIN, GAMMA = 4, 5, 12, 0.03
SETTINGS = (*WEIGHTS, SHIFT, FLUSH, TRAIN, GAMMA)
T0 = 20


def state_on(day):
    before = state_on(day - 1) if day else np.zeros(7)
    return np.tanh(WEIGHTS[0] @ X[:, day] + WEIGHTS[1] @ before)


def predict(day, pairs):
    states, targets = zip(*pairs, strict=True)
    return Ridge(GAMMA, fit_intercept=False).fit(states, targets).predict([state_on(day)])[0]


def pairs_known_on(day):
    """As someone who lives through the days would collect them."""
    return [(state_on(now - SHIFT), X[:, now]) for now in range(FLUSH + SHIFT, day + 1)]


def test_smooth_is_the_toeplitz_product():
    window = toeplitz(np.arange(60) <= 4) / 9
    assert_allclose(right.smooth(X, 4)[:, 4:-4], (X @ window)[:, 4:-4])


@pytest.mark.parametrize("L", [1, 7, 60])
def test_smooth_causal_is_a_rolling_mean(L):
    assert_allclose(right.smooth_causal(X, L), pd.DataFrame(X.T).rolling(L, min_periods=1).mean().T)


def test_the_radius_is_the_growth_rate_of_powers():
    W_in, W_res = right.make_reservoir(30, 4, 1.1, seed=3)
    assert np.linalg.norm(np.linalg.matrix_power(W_res, 2000)) ** (1 / 2000) == pytest.approx(
        1.1, 1e-3
    )
    assert_allclose(np.diag(W_in.T @ W_in), 1)


def test_states_follow_the_recursion():
    assert_allclose(right.reservoir_states(X, *WEIGHTS).T, [state_on(t) for t in range(60)])


@pytest.mark.parametrize("days", [3, 60])
def test_the_readout_cancels_the_gradient(days):
    Z, Y = right.reservoir_states(X, *WEIGHTS)[:, :days], X[:, :days]
    W_out = right.ridge_readout(Z, Y, GAMMA)
    assert_allclose((W_out @ Z - Y) @ Z.T, -GAMMA * W_out, atol=1e-12)


@pytest.mark.parametrize(
    ("forecaster", "kept"),
    [(right.forecast_stationary, slice(TRAIN)), (right.forecast_sliding, slice(-TRAIN, None))],
)
def test_forecasts_use_the_first_or_the_last_known_pairs(forecaster, kept):
    y_hat = forecaster(X, *SETTINGS)
    assert len(pairs_known_on(T0)) == TRAIN
    assert np.isnan(y_hat[:, :T0]).all()
    for day in (T0, T0 + 1, 41, 59):
        assert_allclose(y_hat[:, day], predict(day, pairs_known_on(day)[kept]))


def test_forecast_keeps_the_order_of_the_assets():
    table = np.array([X[1], 9 * X[0], X[2], X[0]])
    got = right.forecast(table, [3, 0, 2], "sliding", *SETTINGS)
    assert_allclose(got, right.forecast_sliding(X, *SETTINGS))


def test_relative_error_by_hand():
    y_hat, x = np.array([[np.nan, 3, 9], [1, 3, 9]]), np.array([[9, 9, 3.0], [9, 9, 4]])
    assert right.relative_error(y_hat, x, 1) == pytest.approx(1 / 5)


def test_best_forecast_continues_a_sine():
    sine = np.sin(np.arange(630) / 7)[None]
    assert_allclose(right.best_forecast(sine[:, :600], 30)[:, 300:], sine[:, 330:], atol=1e-2)


@pytest.mark.parametrize("loose", [np.ndarray.tolist, np.ravel], ids=["lists", "one axis"])
def test_a_prerequisite_takes_one_asset_as_a_student_may_pass_it(loose):
    x, (W_in, W_res) = X[:1], right.make_reservoir(np.int64(7), 1, 0.9, np.int64(1))
    Z, training = right.reservoir_states(x, W_in, W_res), (SHIFT, FLUSH, TRAIN, GAMMA)
    for call in (
        lambda f: right.smooth(f(x), 3),
        lambda f: right.smooth_causal(f(x), 3),
        lambda f: right.reservoir_states(f(x), f(W_in), W_res.tolist()),
        lambda f: right.ridge_readout(Z.tolist(), f(x), GAMMA),
        lambda f: right.forecast_stationary(f(x), f(W_in), W_res, *training),
        lambda f: right.forecast_sliding(f(x), f(W_in), W_res, *training),
        lambda f: right.forecast(X.tolist(), (0,), "sliding", f(W_in), W_res, *training),
        lambda f: right.relative_error(f(2 * x), f(x), 0),
    ):
        assert_allclose(np.ravel(call(loose)), np.ravel(call(np.asarray)))
