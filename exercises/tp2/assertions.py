"""Comparisons that name the day on which a series goes wrong."""

from typing import Any

import numpy as np
from numpy.linalg import eigvals, norm

from exercises.common.drawing import Array
from exercises.tp2.causality import Forecaster, assert_causal
from grader.checks import relative_error, show, tr

RTOL = 1e-6
TINY = 1e-12  # a forecast of returns is far below the toolkit's usual floor for a norm
RESERVOIR_RTOL = 0.01


def judged_days(expected: Array) -> Any:
    return np.flatnonzero(~np.isnan(expected[0]))


def assert_finite(got: Array, start: int, stop: int | None = None) -> None:
    if len(bad := np.argwhere(~np.isfinite(got[:, start:stop]).T)):
        day, row = start + bad[0][0], bad[0][1]
        raise AssertionError(
            tr(
                "The result has {value} on day {day}. Days {start} to {last} are judged, and each "
                "needs a number.",
                value=show(got[row, day]),
                day=day,
                start=start,
                last=(stop or got.shape[1]) - 1,
            )
        )


def first_wrong_day(got: Array, expected: Array) -> int | None:
    """None if the judged days are right, in norm and taken together."""
    days = judged_days(expected)
    if relative_error(got[:, days], expected[:, days], TINY) <= RTOL:
        return None
    errors = np.nan_to_num(norm((got - expected)[:, days], axis=0), nan=np.inf)
    return int(days[np.argmax(errors >= RTOL * norm(expected[:, days]) / np.sqrt(len(days)))])


def assert_series(got: Array, expected: Array) -> None:
    days = judged_days(expected)
    assert_finite(got, days[0], days[-1] + 1)
    if (day := first_wrong_day(got, expected)) is not None:
        raise AssertionError(
            tr(
                "The first wrong column is that of day {day}: it is {got}; expected {expected}. "
                "Over the judged days, {start} to {last}, the relative error is {error:.2g}, "
                "where {rtol:g} is allowed.",
                start=days[0],
                last=days[-1],
                day=day,
                got=show(got[:, day]),
                expected=show(expected[:, day]),
                error=relative_error(got[:, days], expected[:, days], TINY),
                rtol=RTOL,
            )
        )


def assert_forecast(student: Any, forecaster: Forecaster, x: Array, expected: Array) -> None:
    """It has the right values. If not, and look-ahead is the cause, say that instead."""
    got = forecaster(x)
    if (day := first_wrong_day(got, expected)) is not None:
        assert_causal(student, forecaster, x, [day])
        forecaster(x)  # feedback prints the last call
        assert_series(got, expected)


def assert_centred_mean(got: Array, L: int, mean: Array) -> None:
    """The course divides the window's sum by L, and that passes too."""
    if first_wrong_day(got, mean * (2 * L + 1) / L) is not None:
        assert_series(got, mean)


def spectral_radius(W: Array) -> float:
    return float(abs(eigvals(W)).max())


def has_unit_columns(W_in: Array) -> bool:
    return bool(abs(norm(W_in, axis=0) - 1).max() <= RESERVOIR_RTOL)


def has_radius(W_res: Array, radius: float) -> bool:
    return abs(spectral_radius(W_res) / radius - 1) <= RESERVOIR_RTOL


def assert_reservoir(reservoir: tuple[Array, Array], radius: float) -> None:
    W_in, W_res = reservoir
    assert has_unit_columns(W_in), tr(
        "The columns of W_in have the norms {norms}; expected 1, within 1 %.",
        norms=show(norm(W_in, axis=0)),
    )
    assert has_radius(W_res, radius), tr(
        "W_res has the spectral radius {got}; expected {radius}, within 1 %.",
        got=show(spectral_radius(W_res)),
        radius=radius,
    )


def is_same(one: Any, other: Any) -> bool:
    return relative_error(one, other) <= RTOL


def assert_seeded(student: Any, N: int, D: int, radius: float, seed: int, other: int) -> None:
    pair, other_pair = (student.make_reservoir(N, D, radius, s) for s in (seed, other))
    assert not is_same(pair[1], other_pair[1]), tr(
        "The seeds {seed} and {other} give the same W_res. They should give two different ones.",
        seed=seed,
        other=other,
    )
    assert is_same(pair, student.make_reservoir(N, D, radius, seed)), tr(
        "Two calls with the seed {seed} give different matrices. They should give the same pair.",
        seed=seed,
    )
    student.restart()  # a cache is not a seed
    assert is_same(other_pair, student.make_reservoir(N, D, radius, other)), tr(
        "The seed {seed} gives other matrices in a new session. It should give the same pair.",
        seed=other,
    )
    if starts_alike(*pair):  # any law will do, so this costs nothing
        student.note(
            tr(
                "W_in repeats the random numbers of W_res, as when the seed is started once for "
                "each. That is allowed, but one generator for both would make them independent."
            )
        )


def starts_alike(W_in: Array, W_res: Array) -> bool:
    """Whether each column of W_in is a multiple of the first entries of W_res, laid out alike."""
    start = W_res.ravel()[: W_in.size].reshape(W_in.shape)
    cosines = np.sum(W_in * start, axis=0) / (norm(W_in, axis=0) * norm(start, axis=0))
    return bool(cosines.min() > 1 - 1e-9)
