"""Each kind of leak scores zero with the right days named, and what only resembles one does not."""

import re
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.signal import fftconvolve

from exercises.tp2.causality import assert_best_is_causal, assert_causal, jumps
from exercises.tp2.forecast_mistakes import block, fitted, plain_network, window
from exercises.tp2.inputs import Network
from reference import tp2 as right

NAMED = re.compile(
    r"result for day (\d+) uses day (\d+).* from day \2 on \(starting with row (\d+)"
)


def first_problem(attempt):
    return next(result for result in attempt.worst.values() if result.problem)


def leak_of(attempt):
    """(the day of the forecast, the day that it used, that day's asset), and the check's case."""
    result = first_problem(attempt)
    return tuple(map(int, NAMED.search(str(result.problem)).groups())), result.case.args


def once(x, shift, gamma=1e-3):
    return right.forecast_stationary(x, *plain_network(x, shift, gamma))


def daily(x, shift):
    net = plain_network(x, shift)
    return right.forecast_sliding(x, *right.make_reservoir(8, len(x), 0.9, 0), *net[2:])


def refitting(is_refit, is_late, radius=0.9):
    def forecaster(x, shift):
        net = plain_network(x, shift)
        net = net._replace(W_res=net.W_res * radius / 0.9)
        days = [t for t in range(net.t0, x.shape[1]) if t == net.t0 or is_refit(t)]

        def known(t):
            day = max(day for day in days if day <= t)
            return range(60, day - shift + 1 + is_late(day))

        return fitted(x, net, known)

    return forecaster


def test_one_day_on_every_day(tp2_attempt):
    attempt = tp2_attempt("best_forecast", lambda x, shift: once(np.roll(x, -1, axis=1), shift))
    assert attempt.fraction == 0
    assert leak_of(attempt)[0] == (300, 301, 0)


def test_one_day_at_the_split(tp2_attempt):
    attempt = tp2_attempt("best_forecast", refitting(lambda t: False, lambda t: True))
    assert attempt.fraction == 0
    assert leak_of(attempt)[0] == (300, 301, 0)


@pytest.mark.parametrize(("period", "phase"), [(3, 2), (7, 5), (21, 0), (50, 49), (137, 60)])
def test_one_day_at_each_later_refit(tp2_attempt, period, phase):
    forecaster = refitting(lambda t: t % period == phase, lambda t: t % period == phase, radius=1)
    attempt = tp2_attempt("best_forecast", forecaster)
    (day, used, _), _ = leak_of(attempt)
    assert attempt.fraction == 0
    assert (day % period, used) == (phase, day + 1)


@pytest.mark.parametrize("honest", [once, daily])
@pytest.mark.parametrize("offset", [3, 17, 233])
def test_one_forecast_reads_tomorrow(tp2_attempt, honest, offset):
    def forecaster(x, shift):
        y_hat, t = honest(x, shift), x.shape[1] // 2 + offset
        y_hat[:, t] = x[:, t + 1]
        return y_hat

    attempt = tp2_attempt("best_forecast", forecaster)
    assert attempt.fraction == 0
    assert leak_of(attempt)[0] == (300 + offset, 301 + offset, 0)


def test_one_forecast_reads_its_target_on_real_returns_alone(tp2_attempt):
    def forecaster(x, shift):
        y_hat = once(x, shift)
        y_hat[:, 377] += 0.01 * x[:, 377 + shift] * (shift == 60)
        return y_hat

    attempt = tp2_attempt("best_forecast", forecaster)
    assert attempt.fraction == 0
    assert leak_of(attempt)[0][:2] == (377, 437)


def test_across_assets(tp2_attempt):
    def forecaster(x, shift):
        y_hat = once(x, shift)
        if len(x) > 2:
            y_hat[0, :-1] += 1e-3 * x[2, 1:]
        return y_hat

    attempt = tp2_attempt("best_forecast", forecaster)
    assert attempt.fraction == 0
    assert leak_of(attempt)[0] == (450, 451, 2)


@pytest.mark.parametrize("statistic", [np.mean, np.std, np.max, np.min, np.ptp])
def test_a_statistic_of_the_whole_series(tp2_attempt, statistic):
    def forecaster(x, shift):
        return once(x - statistic(x), shift) + statistic(x)

    attempt = tp2_attempt("best_forecast", forecaster)
    (day, used, _), _ = leak_of(attempt)
    assert (attempt.fraction, day) == (0, 300)
    assert used == 599 if statistic in (np.mean, np.std) else used > 500  # the last extreme
    assert "whole series" in attempt.hint


@pytest.mark.parametrize("gammas", [(1e-6, 1e-4), (1e-4, 1e-2, 1), (1, 10)])
def test_tuning_on_the_whole_series(tp2_attempt, gammas):
    def forecaster(x, shift):
        tried = [once(x, shift, gamma) for gamma in gammas]
        return min(tried, key=lambda y_hat: right.relative_error(y_hat, x, shift))

    attempt = tp2_attempt("best_forecast", forecaster)
    (day, used, _), (x, shift, _) = leak_of(attempt)
    assert (attempt.fraction, day) == (0, x.shape[1] // 2)
    assert used > day + shift


@pytest.mark.parametrize("threshold", [0.3, 0.8])
def test_a_setting_from_the_autocorrelation_of_the_whole_series(tp2_attempt, threshold):
    def forecaster(x, shift):
        return once(x, shift, 1e-5 if np.corrcoef(x[0, 1:], x[0, :-1])[0, 1] > threshold else 1)

    assert leak_of(tp2_attempt("best_forecast", forecaster))[0][0] == 300


def test_bounds_from_the_whole_series(tp2_attempt):
    attempt = tp2_attempt("best_forecast", lambda x, shift: once(x, shift).clip(x.min(), x.max()))
    assert attempt.fraction == 0


def test_a_centred_window(tp2_attempt):
    attempt = tp2_attempt("best_forecast", lambda x, s: once(np.nan_to_num(right.smooth(x, 25)), s))
    assert leak_of(attempt)[0] == (300, 325, 0)


@pytest.mark.parametrize("late", [1, 2, 3])
def test_a_late_sliding_window(tp2_attempt, late):
    def forecaster(x, *settings):
        return fitted(x, net := Network(*settings), window(net, late, late))

    attempt = tp2_attempt("forecast_sliding", forecaster)
    (day, used, _), (_, net) = leak_of(attempt)
    assert (attempt.fraction, day, used) == (0, net.t0, net.t0 + late)


def test_a_leak_with_several_assets_leaves_the_points_of_one(tp2_attempt):
    def reshaped_not_transposed(x, W_in, W_res, shift, t_flush, t_train, gamma):
        Z = right.reservoir_states(x.reshape(-1, len(x)).T, W_in, W_res)
        s = np.arange(t_flush, t_flush + t_train)
        return right.ridge_readout(Z[:, s], x[:, s + shift], gamma) @ Z

    attempt = tp2_attempt("forecast_stationary", reshaped_not_transposed)
    (day, used, _), _ = leak_of(attempt)
    assert attempt.fraction == 0.5
    assert used > day


@pytest.mark.parametrize("task", ["forecast_sliding", "best_forecast"])
def test_a_crash_with_several_assets_leaves_the_points_of_one(tp2_attempt, task):
    def one_asset_only(x, *settings):
        (row,) = x
        return getattr(right, task)(row[None], *settings)

    assert tp2_attempt(task, one_asset_only).fraction == 0.5


def test_a_crash_cannot_hide_a_leak_from_the_gates(tp2_attempt):
    def forecaster(x, shift):
        y_hat = np.roll(x, -shift, axis=1)
        return y_hat if x.shape[1] > 901 else np.zeros(x.shape)

    assert tp2_attempt("best_forecast", forecaster).fraction == 0


def test_refits_and_rounding_are_no_leak(tp2_attempt):
    def forecaster(x, shift):
        blurred = fftconvolve(x, [[0.9, 0.1]], axes=1)[:, :-1]
        return refitting(lambda t: t % 30 == 0, lambda t: False)(blurred, shift)

    attempt = tp2_attempt("best_forecast", forecaster)
    assert [t.problem for t in attempt.worst.values() if t.check.is_gate] == [None] * 5


def test_randomness_that_no_worker_can_fix_is_no_leak(tp2_attempt):
    seeds = iter(range(1000))  # as the clock would give

    def forecaster(x, shift):
        net = plain_network(x, shift, 1e-5 if len(x) == 1 else 0.1)
        return right.forecast_stationary(
            x, *right.make_reservoir(70, len(x), 0.9, next(seeds)), *net[2:]
        )

    attempt = tp2_attempt("best_forecast", forecaster)
    assert attempt.fraction == 1
    assert any("fixed seed" in note for case in attempt.cases for note in case.notes)


def test_a_run_of_bad_luck_is_no_leak():
    """Chance picks a setting that is a thousand times louder, on the changed copy, four times."""
    sizes = iter([1, 1e3, 1.1, 1e3, 1.2, 1e3, 1.1, 1e3, 0.9, *[1] * 9])
    student = SimpleNamespace(restart=lambda: None, note=(notes := []).append)
    x = np.random.default_rng(0).normal(size=(1, 40))
    assert_causal(student, lambda x: next(sizes) * x, x, [20])
    assert "fixed seed" in notes[0]


def test_a_setting_that_a_time_limit_sometimes_changes_is_no_leak():
    """It falls on the changed copy five times running, and never on the series."""
    sizes = iter([1, *[2, 1] * 5, *[1] * 9])
    student = SimpleNamespace(restart=lambda: None, best_forecast=lambda x, _: next(sizes) * x)
    assert_best_is_causal(student, np.random.default_rng(0).normal(size=(1, 40)), 1, [20])


def by_the_clock(leak, seeds):
    def forecaster(x, shift):
        net = plain_network(x, shift, 1e-4 if len(x) == 1 else 0.1)
        net = Network(*right.make_reservoir(50, len(x), 0.9, next(seeds)), *net[2:])
        if leak == "pair":
            return fitted(x, net, block(net, late=1))
        mean, scale = x.mean() * (leak == "mean"), x.std() if leak == "scale" else 1
        return mean + scale * right.forecast_stationary((x - mean) / scale, *net)

    return forecaster


@pytest.mark.parametrize("leak", ["mean", "scale", "pair"])
def test_such_randomness_does_not_hide_a_weak_leak(tp2_attempt, leak):
    attempt = tp2_attempt("best_forecast", by_the_clock(leak, count()))
    assert attempt.fraction == 0
    assert str(first_problem(attempt).problem).startswith("Look-ahead")


@pytest.mark.parametrize("jitter", [1e-3, 0.3])
def test_such_randomness_does_not_hide_a_leak(tp2_attempt, jitter):
    rng = np.random.default_rng(0)

    def forecaster(x, shift):
        return np.roll(x, -shift, axis=1).clip(-3, 3) + rng.normal(0, jitter, x.shape)

    attempt = tp2_attempt("best_forecast", forecaster)
    assert attempt.fraction == 0
    assert first_problem(attempt).check.is_gate
    assert str(first_problem(attempt).problem).startswith("Look-ahead")


def test_jumps_are_dated():
    t = np.arange(100)
    output = 0.9**t + 1e-3 * t + 0.01 * (t >= 60) + 0.01 * (t == 80)
    assert jumps(output[None], 20) == [60, 80]
