"""Wrong answers that are no known mistake: they lose points, and no hint misleads them."""

import numpy as np
import pytest
from numpy.linalg import norm, qr

from exercises.tp2 import yardsticks
from exercises.tp2.mistakes import scored, window_sum
from exercises.tp2.skill import LEAD_LAG
from reference import tp2 as right


def zeros_are_missing(x, L):
    return window_sum(x, L - 1, 0) / np.maximum(window_sum(1.0 * (x != 0), L - 1, 0), 1)


def half_on_each_side(x, L):
    return window_sum(x, L // 2, L // 2) / (2 * (L // 2) + 1)


def repeated_days_dropped(Z, Y, gamma):
    kept = np.unique(np.vstack([Z, Y]), axis=1)
    return right.ridge_readout(kept[: len(Z)], kept[len(Z) :], gamma)


def guarded_division(y_hat, x, shift):
    errors, targets = scored(y_hat, x, shift)
    return norm(errors) / np.sqrt(np.sum(targets**2) + 1e-9)


def capped_error(y_hat, x, shift):
    return min(right.relative_error(y_hat, x, shift), 10)


def wrong_radius_when_square(N, D, radius, seed):
    W_in, W_res = right.make_reservoir(N, D, radius, seed)
    return qr(W_in)[0], W_res * (1.5 if N == D else 1)


def refuses_returns(x, shift):
    if x[:, :100].std() < 0.1:
        raise ValueError("the series is flat")
    return right.best_forecast(x, shift)


def blank_on_returns(x, shift):
    return right.best_forecast(x, shift) * (np.nan if x[:, :100].std() < 0.1 else 1)


@pytest.mark.parametrize(
    ("task", "function"),
    [
        ("smooth", half_on_each_side),
        ("smooth_causal", zeros_are_missing),
        ("make_reservoir", wrong_radius_when_square),
        ("ridge_readout", repeated_days_dropped),
        ("relative_error", guarded_division),
        ("relative_error", capped_error),
        ("best_forecast", refuses_returns),
        ("best_forecast", blank_on_returns),
    ],
)
def test_it_loses_points_with_no_hint(tp2_attempt, task, function):
    attempt = tp2_attempt(task, function)
    assert attempt.fraction < 1
    assert attempt.hint == ""


def test_a_seed_cut_to_sixteen_bits(tp2_attempt):
    attempt = tp2_attempt("make_reservoir", lambda *a: right.make_reservoir(*a[:3], a[3] % 2**16))
    assert attempt.hint.startswith("Two seeds give the same W_res")


def test_a_seed_started_twice_is_a_law_like_any_other_and_earns_a_note(tp2_attempt):
    def twice(N, D, radius, seed):
        W_in, W_res = (np.random.default_rng(seed).normal(size=(N, k)) for k in (D, N))
        return W_in / norm(W_in, axis=0), W_res * radius / abs(np.linalg.eigvals(W_res)).max()

    attempt = tp2_attempt("make_reservoir", twice)
    assert attempt.fraction == 1
    assert any("W_in repeats the random numbers" in n for c in attempt.cases for n in c.notes)
    assert not any(c.notes for c in tp2_attempt("make_reservoir", right.make_reservoir).cases)


def test_five_neurons_fall_short():
    ratios = [yardsticks.mean_ratio(yardsticks.Esn(N=5), LEAD_LAG, seed) for seed in range(20)]
    assert min(ratios) > LEAD_LAG.full_marks_at
