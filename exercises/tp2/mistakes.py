"""Known wrong answers: the course's misprints, and what students really do."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.linalg import norm, pinv
from scipy.io import loadmat
from scipy.ndimage import uniform_filter, uniform_filter1d

from exercises.common.drawing import Array
from exercises.tp2 import symptoms
from exercises.tp2.assertions import is_same, judged_days
from exercises.tp2.forecast_mistakes import *  # noqa: F403
from grader.checks import Failure, mistake
from reference import tp2 as right


@mistake("load_returns", "Y is stored as (p, n), with a row for each asset: do not transpose it.")
def transposed(path: str) -> Any:
    return right.load_returns(path).T


@mistake(
    "load_returns", "You transpose Y when p > n. Return it as it is stored, whatever its size."
)
def guessed_orientation(path: str) -> Any:
    Y = right.load_returns(path)
    return Y.T if len(Y) > Y.shape[1] else Y


@mistake("load_returns", "This is the file's first variable. Ask for Y by its name.")
def first_variable(path: str) -> Any:
    return next(value for name, value in loadmat(path).items() if not name.startswith("__"))


@mistake("load_returns", "This is the file's last variable. Ask for Y by its name.")
def last_variable(path: str) -> Any:
    return list(loadmat(path).values())[-1]


def window_sum(x: Array, before: int, after: int) -> Array:
    days = range(x.shape[1])
    return np.stack([x[:, max(t - before, 0) : t + after + 1].sum(axis=1) for t in days], axis=1)


def whole_windows(x: Array, before: int, after: int) -> Array:
    """NaN where the window passes the last day: a student may pad it, shrink it or leave it out."""
    sums = window_sum(x, before, after)
    sums[:, max(x.shape[1] - after, 0) :] = np.nan
    return sums


def proportional_to(wrong: Callable[[Array, int], Array]) -> Callable[[Failure], bool]:
    """For a window whose divisor is free."""

    def recognise(failure: Failure) -> bool:
        days = judged_days(failure.output)
        got, model = failure.output[:, days], wrong(*failure.args)[:, days]
        gain = np.vdot(got, model) / np.vdot(model, model)
        return bool(got.size > 2 and gain > 0 and is_same(got, gain * model))

    return recognise


@mistake(
    "smooth",
    "The window is right, and its divisor is not. It holds 2L + 1 days.",
    recognise=proportional_to(right.smooth),
    tunings=[{"divisor": lambda L: 2 * L}, {"divisor": lambda L: 1}],
)
def wrong_divisor(x: Array, L: int, divisor: Callable[[int], int]) -> Any:
    return window_sum(x, L, L) / divisor(L)


@mistake(
    "smooth",
    "Day t + L is missing from the window. A Python slice stops before its end, so it needs t + L "
    "+ 1; a Matlab range includes its end, so it needs t + L.",
    recognise=proportional_to(lambda x, L: window_sum(x, L, L - 1)),
)
def open_window(x: Array, L: int) -> Any:
    return window_sum(x, L, L - 1) / (2 * L)


@mistake(
    "smooth",
    "The window goes from day t − L + 1 to day t + L − 1. It needs one more day on each side.",
    # Up to L = 3, half of L on each side can give the same window.
    recognise=proportional_to(lambda x, L: window_sum(x, L - 1, L - 1) * (L > 3)),
)
def strict_window(x: Array, L: int) -> Any:
    return window_sum(x, L - 1, L - 1) / L


@mistake("smooth", "Your window holds L days in all. It needs L on each side, and today.")
def narrow_window(x: Array, L: int) -> Any:
    return uniform_filter1d(x, L, axis=1)


@mistake(
    "smooth",
    "The window runs across the assets too. Average along the days alone: `axis=1` in Python, "
    "dimension 2 in Matlab.",
)
def across_assets(x: Array, L: int) -> Any:
    return uniform_filter(x, 2 * L + 1)


PRINTED = "This is the window of Remark 13, which holds the next L days. It must end on day t."


@mistake(
    "smooth_causal",
    PRINTED,
    recognise=proportional_to(lambda x, L: window_sum(x, L, L)),
    tunings=[{"divisor": lambda L: L}, {"divisor": lambda L: 2 * L + 1}],
    erratum="E9.3",
)
def printed_window(x: Array, L: int, divisor: Callable[[int], int]) -> Any:
    return wrong_divisor(x, L, divisor)


@mistake("smooth_causal", PRINTED, erratum="E9.3")
def shrinking_window(x: Array, L: int) -> Any:
    return window_sum(x, L, L) / window_sum(np.ones_like(x), L, L)


@mistake(
    "smooth_causal",
    "You sum 2L + 1 days and divide by L, as Remark 13 does. This mean is over L days.",
    erratum="E9.2",
)
def printed_divisor(x: Array, L: int) -> Any:
    return window_sum(x, 2 * L, 0) / L


CENTRED = (
    "This window is centred, as with a convolution's `same` option or Matlab's "
    "`movmean(x, L, 2)`, so it reads the future. It must end on day t."
)


@mistake("smooth_causal", CENTRED, erratum="E9.3")
def centred(x: Array, L: int) -> Any:
    return whole_windows(x, L // 2, (L - 1) // 2) / L


@mistake("smooth_causal", CENTRED, erratum="E9.3")
def centred_later(x: Array, L: int) -> Any:
    """An even window has two centres. NumPy's `same` takes one, and Matlab's this one."""
    return whole_windows(x, (L - 1) // 2, L // 2) / L


@mistake("smooth_causal", "This window starts on day t. It must end there.")
def forward_window(x: Array, L: int) -> Any:
    return whole_windows(x, 0, L - 1) / L


@mistake("smooth_causal", "The window ends yesterday. Today is known, and belongs in it.")
def without_today(x: Array, L: int) -> Any:
    means = window_sum(x, L, -1) / L
    means[:, :L] = np.nan
    return means


@mistake("smooth_causal", "The window holds L + 1 days. It starts on day t − L + 1.")
def one_day_too_many(x: Array, L: int) -> Any:
    return window_sum(x, L, 0) / window_sum(np.ones_like(x), L, 0)


def rescaled(measure: Callable[[Array], Any], N: int, D: int, radius: float, seed: int) -> Any:
    W_in, W_res = right.make_reservoir(N, D, radius, seed)
    return W_in, W_res * radius / measure(W_res)


@mistake(
    "make_reservoir",
    "It is the largest singular value of W_res that equals `radius`. The spectral radius is the "
    "largest modulus of an eigenvalue.",
    recognise=symptoms.is_scaled_by_a_norm,
)
def operator_norm(N: int, D: int, radius: float, seed: int) -> Any:
    return rescaled(symptoms.largest_singular_value, N, D, radius, seed)


@mistake(
    "make_reservoir",
    "W_res is scaled by a real part, or by an eigenvalue that is not the largest in modulus. Take "
    "the moduli of all the eigenvalues first, and then the largest.",
    recognise=symptoms.is_scaled_by_a_real_part,
    tunings=[{"measure": symptoms.largest_real_part}, {"measure": symptoms.rightmost_eigenvalue}],
)
def no_modulus(N: int, D: int, radius: float, seed: int, measure: Callable[[Array], Any]) -> Any:
    return rescaled(measure, N, D, radius, seed)


@mistake(
    "make_reservoir",
    "W_in has norm 1 as a whole. Each of its columns must: use `norm(W_in, axis=0)` in Python, "
    "`vecnorm(W_in, 2, 1)` in Matlab.",
    recognise=symptoms.has_norm_one_as_a_whole,
)
def whole_norm(N: int, D: int, radius: float, seed: int) -> Any:
    W_in, W_res = right.make_reservoir(N, D, radius, seed)
    return W_in / norm(W_in), W_res


@mistake(
    "make_reservoir",
    "The rows of W_in have norm 1. Its columns must: use `norm(W_in, axis=0)` in Python, "
    "`vecnorm(W_in, 2, 1)` in Matlab.",
    recognise=symptoms.has_unit_rows,
)
def unit_rows(N: int, D: int, radius: float, seed: int) -> Any:
    W_in, W_res = right.make_reservoir(N, D, radius, seed)
    return W_in / norm(W_in, axis=1, keepdims=True), W_res


@mistake(
    "make_reservoir",
    "The seed 0 does not fix your matrices. It is a seed like any other, which `if seed` and "
    "Python's `seed or …` skip.",
    recognise=symptoms.varies_with_seed_zero,
)
def zero_is_no_seed(N: int, D: int, radius: float, seed: int) -> Any:
    return right.make_reservoir(N, D, radius, seed or np.random.randint(2**31))


@mistake(
    "make_reservoir",
    "Some draw is not fixed by the seed. In Python, make one `rng = np.random.default_rng(seed)` "
    "inside the function, and take both matrices from it. In Matlab, call `rng(seed)` before the "
    "first draw.",
    recognise=symptoms.varies_with_one_seed,
)
def unseeded(N: int, D: int, radius: float, seed: int) -> Any:
    return right.make_reservoir(N, D, radius, np.random.randint(2**31))


@mistake(
    "make_reservoir",
    "Two seeds give the same W_res. Is a constant written in place of `seed`, or only a part of "
    "it used, such as `seed` modulo 1000?",
    recognise=symptoms.confuses_two_seeds,
)
def constant_seed(N: int, D: int, radius: float, seed: int) -> Any:
    return right.make_reservoir(N, D, radius, 42)


@mistake("reservoir_states", "The states are a day late: z_t is driven by x_t, not by x_{t−1}.")
def yesterdays_input(x: Array, W_in: Array, W_res: Array) -> Any:
    return right.reservoir_states(np.c_[np.zeros(len(x)), x[:, :-1]], W_in, W_res)


@mistake(
    "reservoir_states",
    "Your loop starts on the second day. The first, day 0, has a state too: tanh(W_in x₀).",
)
def skips_day_zero(x: Array, W_in: Array, W_res: Array) -> Any:
    return right.reservoir_states(np.c_[np.zeros(len(x)), x[:, 1:]], W_in, W_res)


@mistake(
    "reservoir_states",
    "W_res is transposed: z goes on the right, as in `W_res @ z` (`W_res * z` in Matlab).",
)
def transposed_reservoir(x: Array, W_in: Array, W_res: Array) -> Any:
    return right.reservoir_states(x, W_in, W_res.T)


@mistake("reservoir_states", "The reservoir has no memory: the term W_res z_{t−1} is always zero.")
def no_memory(x: Array, W_in: Array, W_res: Array) -> Any:
    return np.tanh(W_in @ x)


@mistake("reservoir_states", "Only the first asset drives the reservoir. x_t is a whole column.")
def first_asset_only(x: Array, W_in: Array, W_res: Array) -> Any:
    return right.reservoir_states(x[:1], W_in[:, :1], W_res)


@mistake("ridge_readout", "γ is multiplied by the number of days. The error is a sum, not a mean.")
def mean_error(Z: Array, Y: Array, gamma: float) -> Any:
    return right.ridge_readout(Z, Y, gamma * Z.shape[1])


@mistake("ridge_readout", "γ is inverted. It weights the penalty here, unlike the LSSVM's γ.")
def inverted_gamma(Z: Array, Y: Array, gamma: float) -> Any:
    return right.ridge_readout(Z, Y, 1 / gamma)


@mistake("ridge_readout", "This is plain least squares: γ is not used.")
def no_penalty(Z: Array, Y: Array, gamma: float) -> Any:
    return Y @ pinv(Z)


@mistake(
    "ridge_readout",
    "This fit has an intercept, and must have none. With scikit-learn's `Ridge`, pass "
    "`fit_intercept=False`.",
)
def with_intercept(Z: Array, Y: Array, gamma: float) -> Any:
    return right.ridge_readout(Z - Z.mean(axis=1, keepdims=True), Y, gamma)


@mistake("ridge_readout", "γ is added to every entry of ZZᵀ. Add γI.")
def gamma_everywhere(Z: Array, Y: Array, gamma: float) -> Any:
    return Y @ Z.T @ np.linalg.inv(Z @ Z.T + gamma)


def scored(y_hat: Array, x: Array, shift: int) -> tuple[Array, Array]:
    """The errors and the targets of the days that count."""
    t = np.flatnonzero(~np.isnan(y_hat[:, :-shift]).any(axis=0))
    return y_hat[:, t] - x[:, t + shift], x[:, t + shift]


@mistake("relative_error", "Column t is compared with x_t. Its target is x_{t+shift}.")
def no_shift(y_hat: Array, x: Array, shift: int) -> Any:
    t = ~np.isnan(y_hat).any(axis=0)
    return norm(y_hat[:, t] - x[:, t]) / norm(x[:, t])


@mistake("relative_error", "This is the square of the relative error.")
def squared(y_hat: Array, x: Array, shift: int) -> Any:
    return right.relative_error(y_hat, x, shift) ** 2


@mistake("relative_error", "The denominator takes in days with no forecast. Use the same days.")
def every_target(y_hat: Array, x: Array, shift: int) -> Any:
    return norm(scored(y_hat, x, shift)[0]) / norm(x[:, shift:])


@mistake(
    "relative_error",
    "Your targets wrap round, as with `np.roll` or Matlab's `circshift`. The last `shift` columns "
    "have no target.",
)
def wrapped(y_hat: Array, x: Array, shift: int) -> Any:
    return no_shift(y_hat, np.roll(x, -shift, axis=1), 0)


@mistake("relative_error", "You drop the NaN entries alone. Drop each column that holds one.")
def entry_by_entry(y_hat: Array, x: Array, shift: int) -> Any:
    known = ~np.isnan(y_hat[:, :-shift])
    return norm((y_hat[:, :-shift] - x[:, shift:])[known]) / norm(x[:, shift:][known])


@mistake(
    "relative_error",
    "Your norm is a singular value, as `norm(A, 2)` and Matlab's `norm(A)` are. The Frobenius "
    "norm is `norm(A, 'fro')`.",
)
def spectral_norm(y_hat: Array, x: Array, shift: int) -> Any:
    errors, targets = scored(y_hat, x, shift)
    return norm(errors, 2) / norm(targets, 2)


@mistake("relative_error", "You average one ratio an asset. Take one ratio, of Frobenius norms.")
def asset_by_asset(y_hat: Array, x: Array, shift: int) -> Any:
    errors, targets = scored(y_hat, x, shift)
    return np.mean(norm(errors, axis=1) / norm(targets, axis=1))
