"""The checks that students can run."""

import numpy as np
from hypothesis import strategies as st

from exercises.tp2 import inputs, oracle
from exercises.tp2.assertions import (
    assert_centred_mean,
    assert_forecast,
    assert_reservoir,
    assert_seeded,
    assert_series,
)
from exercises.tp2.causality import assert_best_is_causal, assert_causal
from exercises.tp2.inputs import ONE, SEVERAL, by_hand
from exercises.tp2.skill import LEAD_LAG, MACKEY_GLASS, award_skill
from grader.checks import assert_close, cases, check, generators

DIGITS = np.array([[3.0, 1, 4, 1, 5, 9, 2, 6, 5], [2, 7, 1, 8, 2, 8, 1, 8, 2]])
HAND_ONE, HAND_TWO = by_hand(1), by_hand(2)
SHORTEST = by_hand(1, shift=1, t_flush=0)
THREE_ASSETS = by_hand(3)[0]


def every_day(x, start):
    return range(start, x.shape[1] - 1)


@check("load_returns")
@cases(
    inputs.crowded_files(lambda short, long: (short, long)),
    first=[inputs.mat_file("small.mat", {"Y": DIGITS[:, :3] / 100})],
    count=2,
)
def test_reads_y(student, path, Y):
    """The result is the variable Y, whatever else the file holds."""
    assert_close(student.load_returns(path), Y)


@check("load_returns")
@cases(inputs.crowded_files(lambda short, long: (long, short)), count=2)
def test_more_assets_than_days(student, path, Y):
    """Y comes back as it is stored when p exceeds n."""
    assert_close(student.load_returns(path), Y)


@check("smooth")
@cases(inputs.windows(ONE), first=[(DIGITS[:1], 2), (DIGITS[:1], 1)], count=4)
def test_centred_one_asset(student, x, L, expected):
    """One asset is averaged over the days t − L to t + L."""
    assert_centred_mean(student.smooth(x, L), L, expected)


@check("smooth")
@cases(inputs.windows(SEVERAL), first=[(DIGITS, 2)], count=4)
def test_centred_several_assets(student, x, L, expected):
    """Each of several assets is averaged over the days t − L to t + L."""
    assert_centred_mean(student.smooth(x, L), L, expected)


@check("smooth_causal", gate=True)
@cases(first=[(DIGITS[:1, :7], 3)])
def test_mean_is_causal(student, x, L):
    """No column uses a later day."""
    assert_causal(student, lambda x: student.smooth_causal(x, L), x, every_day(x, L - 1))


@check("smooth_causal")
@cases(
    inputs.windows(ONE), first=[(DIGITS[:1], 3), (DIGITS[:1], 1)], count=4, expected=oracle.trailing
)
def test_trailing_one_asset(student, x, L, expected):
    """One asset is averaged over the days t − L + 1 to t."""
    assert_forecast(student, lambda x: student.smooth_causal(x, L), x, expected)


@check("smooth_causal")
@cases(inputs.windows(SEVERAL), first=[(DIGITS, 3)], count=4, expected=oracle.trailing)
def test_trailing_several_assets(student, x, L, expected):
    """Each of several assets is averaged over the days t − L + 1 to t."""
    assert_forecast(student, lambda x: student.smooth_causal(x, L), x, expected)


@check("make_reservoir")
@cases(inputs.reservoirs(ONE, 30), first=[(5, 1, 0.9, 1), (20, 1, 1.1, 2)], count=6)
def test_scaled_for_one_asset(student, N, D, radius, seed):
    """For one asset, W_in has norm 1 and W_res has the spectral radius asked for."""
    assert_reservoir(student.make_reservoir(N, D, radius, seed), radius)


@check("make_reservoir")
@cases(inputs.reservoirs(SEVERAL, 30), first=[(6, 2, 0.5, 3), (5, 5, 0.9, 4)], count=6)
def test_scaled_for_several_assets(student, N, D, radius, seed):
    """For several assets, each column of W_in has norm 1, and the radius is right."""
    assert_reservoir(student.make_reservoir(N, D, radius, seed), radius)


@check("make_reservoir", weight=2)
@cases(
    inputs.seed_pairs(),
    first=[
        (20, 1, 0.9, 1, 2),
        (20, 2, 0.9, 0, 2**31 - 1),
        (20, 1, 0.9, 7, 7 + 20**7),
        (20, 1, 0.9, 5, 5 + 2**30),
    ],
    count=1,
)
def test_seed_decides(student, N, D, radius, seed, other):
    """The same seed gives the same pair, and another seed another W_res."""
    assert_seeded(student, N, D, radius, seed, other)


@check("reservoir_states")
@cases(inputs.drives(ONE), first=[(HAND_ONE[0][:, :3], *HAND_ONE[1][:2])], count=4)
def test_states_of_one_asset(student, x, W_in, W_res, expected):
    """For one asset, column t of the result is z_t = tanh(W_in x_t + W_res z_{t−1})."""
    assert_series(student.reservoir_states(x, W_in, W_res), expected)


@check("reservoir_states")
@cases(inputs.drives(SEVERAL), first=[(HAND_TWO[0][:, :3], *HAND_TWO[1][:2])], count=4)
def test_states_of_several_assets(student, x, W_in, W_res, expected):
    """For several assets, column t of the result is z_t = tanh(W_in x_t + W_res z_{t−1})."""
    assert_series(student.reservoir_states(x, W_in, W_res), expected)


@check("ridge_readout")
@cases(inputs.regressions(ONE), first=[(np.eye(5, 6), DIGITS[:1, :6], 3.0)], count=5)
def test_readout_of_one_asset(student, Z, Y, gamma, expected):
    """W_out minimises the penalised error, for one asset."""
    assert_close(student.ridge_readout(Z, Y, gamma), expected, "W_out")


@check("ridge_readout")
@cases(inputs.regressions(SEVERAL), first=[(np.eye(5, 6), DIGITS[:, :6], 3.0)], count=5)
def test_readout_of_several_assets(student, Z, Y, gamma, expected):
    """W_out minimises the penalised error, for several assets."""
    assert_close(student.ridge_readout(Z, Y, gamma), expected, "W_out")


@check("forecast_stationary", gate=True)
@cases(first=[HAND_ONE])
def test_stationary_is_causal(student, x, net):
    """No forecast of one asset uses a later day."""
    assert_causal(student, lambda x: student.forecast_stationary(x, *net), x, every_day(x, net.t0))


@check("forecast_stationary")
@cases(inputs.small_problems(ONE), first=[HAND_ONE, SHORTEST], count=4, expected=oracle.stationary)
def test_stationary_one_asset(student, x, net, expected):
    """The forecast of one asset is right from day t₀ to the last."""
    assert_forecast(student, lambda x: student.forecast_stationary(x, *net), x, expected)


@check("forecast_stationary")
@cases(inputs.small_problems(SEVERAL), first=[HAND_TWO], count=4, expected=oracle.stationary)
def test_stationary_several_assets(student, x, net, expected):
    """The forecast of several assets is right from day t₀ to the last."""
    assert_forecast(student, lambda x: student.forecast_stationary(x, *net), x, expected)


@check("forecast_sliding", gate=True)
@cases(first=[HAND_ONE])
def test_sliding_is_causal(student, x, net):
    """No forecast of one asset uses a later day."""
    assert_causal(student, lambda x: student.forecast_sliding(x, *net), x, every_day(x, net.t0))


@check("forecast_sliding")
@cases(inputs.small_problems(ONE), first=[HAND_ONE, SHORTEST], count=4, expected=oracle.sliding)
def test_sliding_one_asset(student, x, net, expected):
    """The forecast of one asset is right from day t₀ to the last."""
    assert_forecast(student, lambda x: student.forecast_sliding(x, *net), x, expected)


@check("forecast_sliding")
@cases(inputs.small_problems(SEVERAL), first=[HAND_TWO], count=4, expected=oracle.sliding)
def test_sliding_several_assets(student, x, net, expected):
    """The forecast of several assets is right from day t₀ to the last."""
    assert_forecast(student, lambda x: student.forecast_sliding(x, *net), x, expected)


@check("forecast", gate=True)
@cases(first=[(THREE_ASSETS, [1], mode, HAND_ONE[1]) for mode in ("stationary", "sliding")])
def test_selection_is_causal(student, Y, assets, mode, net):
    """No forecast of one asset uses a later day, of that asset or of another."""
    assert_causal(student, lambda Y: student.forecast(Y, assets, mode, *net), Y, [net.t0, 15])


@check("forecast")
@cases(
    first=[
        *((THREE_ASSETS, [1], mode, HAND_ONE[1]) for mode in ("stationary", "sliding")),
        # The row before this asset is not the first one, so a hint can tell the two slips apart.
        (np.vstack([THREE_ASSETS, -THREE_ASSETS[0]]), [2], "stationary", HAND_ONE[1]),
    ],
    expected=oracle.selected,
)
def test_selects_one_asset(student, Y, assets, mode, net, expected):
    """In each mode, the result is the forecast of the one asset asked for."""
    assert_forecast(student, lambda Y: student.forecast(Y, assets, mode, *net), Y, expected)


@check("forecast")
@cases(
    first=[(THREE_ASSETS, [2, 0], mode, HAND_TWO[1]) for mode in ("stationary", "sliding")],
    expected=oracle.selected,
)
def test_selects_several_assets(student, Y, assets, mode, net, expected):
    """In each mode, the result is the forecast of the assets asked for, in their order."""
    assert_forecast(student, lambda Y: student.forecast(Y, assets, mode, *net), Y, expected)


@check("relative_error")
@cases(
    inputs.scorings(ONE, "leading"),
    first=[(np.array([[np.nan, 3, 1, 7]]), np.array([[9.0, 2, 3, 4]]), 1)],
    count=4,
)
def test_error_of_one_asset(student, y_hat, x, shift, expected):
    """The error of one asset is taken on the days that have a forecast and a target."""
    assert_close(student.relative_error(y_hat, x, shift), expected)


@check("relative_error")
@cases(
    inputs.scorings(SEVERAL, "scattered"),
    first=[(np.array([[np.nan, 3, 1, 7], [5, 2, 8, 0]]), DIGITS[:, :4], 1)],
    count=4,
)
def test_error_of_several_assets(student, y_hat, x, shift, expected):
    """With several assets, one NaN removes its whole column."""
    assert_close(student.relative_error(y_hat, x, shift), expected)


@check("best_forecast", gate=True)
@cases(inputs.cuts(MACKEY_GLASS.series, 1, 600, st.integers(10, 20), every=100), count=1)
def test_causal_on_one_asset(student, x, shift, days):
    """No forecast of one asset uses a later day."""
    assert_best_is_causal(student, x, shift, days, tunes=True, scout=True)


@check("best_forecast", gate=True)
@cases(inputs.cuts(LEAD_LAG.series, 4, 901, st.just(1), every=300), count=1)
def test_causal_on_several_assets(student, x, shift, days):
    """No forecast of several assets uses a later day of any of them."""
    assert_best_is_causal(student, x, shift, days, tunes=True, scout=True)


@check("best_forecast")
@cases(generators().map(MACKEY_GLASS.draw), count=1)
def test_skill_on_one_asset(student, scored, corners):
    """The forecast of one asset is finite, on real returns too, and beats the baselines."""
    award_skill(student, MACKEY_GLASS, scored, corners)


@check("best_forecast")
@cases(generators().map(LEAD_LAG.draw), count=1)
def test_skill_on_several_assets(student, scored, corners):
    """The forecast of several assets is finite, on real returns too, and beats the baselines."""
    award_skill(student, LEAD_LAG, scored, corners)
