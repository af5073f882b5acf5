"""The checks that only the instructor runs: larger inputs, real returns, and more cuts."""

import numpy as np
from hypothesis import strategies as st

from exercises.tp2 import inputs, market, oracle
from exercises.tp2.assertions import (
    TINY,
    assert_centred_mean,
    assert_forecast,
    assert_reservoir,
    assert_series,
)
from exercises.tp2.causality import assert_best_is_causal, assert_causal
from exercises.tp2.inputs import (
    ONE,
    SEVERAL,
    course_problems,
    edge_problems,
    large_problems,
    quiet_days,
    selections,
)
from grader.checks import assert_close, cases, check
from reference.tp2 import relative_error

MODES = ("stationary", "sliding")
MANY = st.integers(2, 20)
SQUARE = np.arange(25.0).reshape(5, 5) ** 2 / 9


def problems(assets):
    """Each case is one problem of each kind, so that no seed leaves a kind out."""
    kinds = [large_problems(assets, source) for source in (inputs.noise, market.window)]
    return st.tuples(*kinds, course_problems(assets))


def both_modes(assets):
    drawn = st.one_of(large_problems(assets, inputs.noise), large_problems(assets, market.window))
    return st.tuples(*(selections(drawn, mode) for mode in MODES))


def each(solve):
    return lambda *group: [solve(*problem) for problem in group]


def some_days(x, net):
    return [net.t0, (net.t0 + x.shape[1]) // 2, x.shape[1] - 2]


def assert_forecasts(student, method, group, expected):
    for (x, *rest, net), right in zip(group, expected, strict=True):
        assert_forecast(student, lambda x, args=(*rest, *net): method(x, *args), x, right)


def stacked_least_squares(Z, Y, gamma):
    """Ridge regression by a route that the reference does not take."""
    A = np.vstack([Z.T, np.sqrt(gamma) * np.eye(len(Z))])
    return np.linalg.lstsq(A, np.vstack([Y.T, np.zeros((len(Z), len(Y)))]), rcond=None)[0].T


@check("load_returns")
@cases(
    st.tuples(inputs.real_files(), inputs.crowded_files(lambda short, _: (short, short))),
    first=[
        inputs.large_files(),
        (
            inputs.mat_file("one asset.mat", {"Y": np.array([[0.01, 0, -0.02]])}),
            inputs.mat_file("flat.mat", {"Y": np.array([[0.0, 0, 0], [0, -1.5, 0.25]])}),
        ),
    ],
    count=1,
)
def test_any_file(student, one, other):
    """Y comes back unchanged, be it real returns, large, square, one row or partly zero."""
    for path, Y in (one, other):
        assert_close(student.load_returns(path), Y)


@check("smooth")
@cases(inputs.windows(ONE, large=True), first=[*inputs.longest_windows(1, 121), (quiet_days(1), 1)])
def test_centred_at_any_size(student, x, L, expected):
    """The centred mean of one asset is right for any L."""
    assert_centred_mean(student.smooth(x, L), L, expected)


@check("smooth")
@cases(
    inputs.windows(MANY, large=True), first=[(SQUARE, 1), (quiet_days(3), 3), (quiet_days(20), 2)]
)
def test_centred_on_many_assets(student, x, L, expected):
    """The centred mean of many assets is right for any L."""
    assert_centred_mean(student.smooth(x, L), L, expected)


@check("smooth_causal")
@cases(
    inputs.windows(ONE, large=True),
    first=[*inputs.longest_windows(1, 60), (quiet_days(1), 3)],
    expected=oracle.trailing,
)
def test_trailing_at_any_size(student, x, L, expected):
    """The trailing mean of one asset is right for any L."""
    assert_forecast(student, lambda x: student.smooth_causal(x, L), x, expected)


@check("smooth_causal")
@cases(
    inputs.windows(MANY, large=True),
    first=[(SQUARE, 1), (quiet_days(3), 3), (quiet_days(20), 2)],
    expected=oracle.trailing,
)
def test_trailing_on_many_assets(student, x, L, expected):
    """The trailing mean of many assets is right for any L."""
    assert_forecast(student, lambda x: student.smooth_causal(x, L), x, expected)


@check("make_reservoir")
@cases(inputs.reservoirs(ONE, 200), first=[(200, 1, 0.1, 6)], count=6)
def test_large_reservoir(student, N, D, radius, seed):
    """With up to 200 neurons and one asset, the norm of W_in and the radius are right."""
    assert_reservoir(student.make_reservoir(N, D, radius, seed), radius)


@check("make_reservoir")
@cases(inputs.reservoirs(MANY, 200), first=[(12, 10, 1.05, 5), (20, 20, 1.0, 7)], count=6)
def test_reservoir_for_many_assets(student, N, D, radius, seed):
    """With up to 200 neurons and 20 assets, the norms in W_in and the radius are right."""
    assert_reservoir(student.make_reservoir(N, D, radius, seed), radius)


@check("reservoir_states")
@cases(
    inputs.drives(ONE, large=True),
    first=[inputs.large_drive(1), inputs.long_drive(), *inputs.quiet_drives(1)],
)
def test_states_at_any_size(student, x, W_in, W_res, expected):
    """The states of one asset are right over many days."""
    assert_series(student.reservoir_states(x, W_in, W_res), expected)


@check("reservoir_states")
@cases(inputs.drives(MANY, large=True), first=[inputs.large_drive(20), *inputs.quiet_drives(5)])
def test_states_of_many_assets(student, x, W_in, W_res, expected):
    """The states of many assets are right over many days."""
    assert_series(student.reservoir_states(x, W_in, W_res), expected)


@check("ridge_readout")
@cases(
    inputs.regressions(ONE, large=True),
    first=inputs.edge_regressions(1),
    count=12,
    expected=stacked_least_squares,
)
def test_readout_at_any_size(student, Z, Y, gamma, expected):
    """The readout of one asset is right, with more days than neurons or fewer."""
    assert_close(student.ridge_readout(Z, Y, gamma), expected, "W_out", scale=TINY)


@check("ridge_readout")
@cases(
    inputs.regressions(MANY, large=True),
    first=[(np.tri(5), np.arange(25.0).reshape(5, 5), 1e-3), *inputs.edge_regressions(3)],
    count=12,
    expected=stacked_least_squares,
)
def test_readout_of_many_assets(student, Z, Y, gamma, expected):
    """The readout of many assets is right, with more days than neurons or fewer."""
    assert_close(student.ridge_readout(Z, Y, gamma), expected, "W_out", scale=TINY)


@check("forecast_stationary", gate=True)
@cases(large_problems(ONE, market.window), count=1)
def test_stationary_is_causal_on_returns(student, x, net):
    """No forecast of a real stock uses a later day."""
    assert_causal(student, lambda x: student.forecast_stationary(x, *net), x, some_days(x, net))


@check("forecast_stationary")
@cases(problems(ONE), first=[edge_problems(1)], count=2, expected=each(oracle.stationary))
def test_stationary_at_any_size(student, first, second, third, expected):
    """The forecast of one asset is right on long series, and at the limits of each setting."""
    assert_forecasts(student, student.forecast_stationary, (first, second, third), expected)


@check("forecast_stationary")
@cases(problems(SEVERAL), first=[edge_problems(20)], count=2, expected=each(oracle.stationary))
def test_stationary_on_long_portfolios(student, first, second, third, expected):
    """The forecast of several assets uses no later day, and is right at any size."""
    x, net = second
    assert_causal(student, lambda x: student.forecast_stationary(x, *net), x, [net.t0])
    assert_forecasts(student, student.forecast_stationary, (first, second, third), expected)


@check("forecast_sliding", gate=True)
@cases(large_problems(ONE, market.window), count=1)
def test_sliding_is_causal_on_returns(student, x, net):
    """No forecast of a real stock uses a later day."""
    days = some_days(x, net)
    assert_causal(student, lambda x: student.forecast_sliding(x, *net), x, days, scout=True)


@check("forecast_sliding")
@cases(problems(ONE), first=[edge_problems(1)], count=2, expected=each(oracle.sliding))
def test_sliding_at_any_size(student, first, second, third, expected):
    """The forecast of one asset is right on long series, and at the limits of each setting."""
    assert_forecasts(student, student.forecast_sliding, (first, second, third), expected)


@check("forecast_sliding")
@cases(problems(SEVERAL), first=[edge_problems(20)], count=2, expected=each(oracle.sliding))
def test_sliding_on_long_portfolios(student, first, second, third, expected):
    """The forecast of several assets uses no later day, and is right at any size."""
    x, net = second
    assert_causal(student, lambda x: student.forecast_sliding(x, *net), x, [net.t0])
    assert_forecasts(student, student.forecast_sliding, (first, second, third), expected)


@check("forecast")
@cases(
    both_modes(ONE),
    first=[tuple(map(inputs.first_row, MODES))],
    count=3,
    expected=each(oracle.selected),
)
def test_selects_one_at_any_size(student, stationary, sliding, expected):
    """One asset of a large table is forecast right, in each mode."""
    assert_forecasts(student, student.forecast, (stationary, sliding), expected)


@check("forecast")
@cases(
    both_modes(SEVERAL),
    first=[tuple(map(kind, MODES)) for kind in (inputs.tall_selection, inputs.whole_selection)],
    count=3,
    expected=each(oracle.selected),
)
def test_selects_several_at_any_size(student, stationary, sliding, expected):
    """Several assets are forecast right, even if p exceeds n or all of them are chosen."""
    assert_forecasts(student, student.forecast, (stationary, sliding), expected)


@check("relative_error")
@cases(
    st.tuples(inputs.scorings(ONE, "none"), inputs.scorings(ONE, "scattered")),
    first=inputs.edge_scorings(1),
    count=4,
    expected=each(relative_error),
)
def test_error_with_any_gaps(student, full, holed, expected):
    """The error of one asset is right with no NaN, and with NaN on any days."""
    for args, right in zip((full, holed), expected, strict=True):
        assert_close(student.relative_error(*args), right)


@check("relative_error")
@cases(
    st.tuples(inputs.scorings(MANY, "none"), inputs.scorings(MANY, "scattered")),
    first=[*inputs.edge_scorings(2), *inputs.edge_scorings(20)],
    count=4,
    expected=each(relative_error),
)
def test_error_of_many_assets(student, full, holed, expected):
    """The error of many assets is right with no NaN, and with NaN on any days."""
    for args, right in zip((full, holed), expected, strict=True):
        assert_close(student.relative_error(*args), right)


@check("best_forecast", gate=True)
@cases(inputs.cuts(market.window, 2, 600, st.just(60), every=60), count=1)
def test_causal_on_real_returns(student, x, shift, days):
    """No forecast of real stocks uses a later day, at the longest shift."""
    # With a cut every `shift` days, no column at all can read its own target unseen.
    assert_best_is_causal(student, x, shift, days, tunes=True, scout=True)


@check("best_forecast", gate=True)
@cases(inputs.swellings(1, 999), count=1)
def test_causal_when_records_fall(student, x, shift):
    """No forecast of a long series that keeps growing uses a later day."""
    assert_best_is_causal(student, x, shift, [499, 750, 990])


@check("best_forecast", gate=True)
@cases(inputs.swellings(5, 1000), count=1)
def test_causal_at_the_largest_size(student, x, shift):
    """No forecast of five assets over 1,000 days uses a later day."""
    assert_best_is_causal(student, x, shift, [500, 750, 990])
