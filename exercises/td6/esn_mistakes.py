"""Wrong states, readouts and conditions of stability."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.linalg import norm, solve

from exercises.common.drawing import Array
from exercises.td6.reservoirs import spectral_radius
from grader.checks import Failure, mistake, relative_error
from reference import td6 as right
from reference.td6 import Activation, ridge


@mistake("esn_states", "The state before step 0 is `z_init`, which need not be zero.")
def from_zero(x: Array, W_in: Array, W_res: Array, sigma: Activation, z_init: Array) -> Any:
    return right.esn_states(x, W_in, W_res, sigma, 0 * z_init)


@mistake(
    "esn_states",
    "The first column has already read x_0. You put `z_init` there and skip x_0, as Listing 6.1 "
    "does.",
)
def first_input_skipped(
    x: Array, W_in: Array, W_res: Array, sigma: Activation, z_init: Array
) -> Any:
    return np.column_stack([z_init, right.esn_states(x[:, 1:], W_in, W_res, sigma, z_init)])


@mistake(
    "esn_states",
    "The echo is W_res z, not W_resᵀ z: with z on the left, as in `z @ W_res` or Matlab's "
    "`z' * W_res`, the reservoir is transposed.",
)
def transposed(x: Array, W_in: Array, W_res: Array, sigma: Activation, z_init: Array) -> Any:
    return right.esn_states(x, W_in, W_res.T, sigma, z_init)


@mistake("esn_states", "The activation is the argument `sigma`, which is not always tanh.")
def always_tanh(x: Array, W_in: Array, W_res: Array, sigma: Activation, z_init: Array) -> Any:
    return right.esn_states(x, W_in, W_res, np.tanh, z_init)


def _states(x: Array, W_in: Array, W_res: Array, sigma: Activation) -> Array:
    return right.esn_states(x, W_in, W_res, sigma, np.zeros(len(W_res)))


@mistake(
    "esn_regression",
    "This is zᵀ(γI + ZᵀZ)⁻¹y, as §6.2.1 prints it. A factor Z is missing after zᵀ.",
    erratum="E6.7",
)
def printed_score(x: Array, y: Array, *network_and_training: Any) -> Any:
    *network, t_flush, gamma = network_and_training
    Z, test = np.split(_states(x, *network)[:, t_flush:], [y.shape[1] - t_flush], axis=1)
    return (test.T @ solve(gamma * np.eye(Z.shape[1]) + Z.T @ Z, y[:, t_flush:].T)).T


@mistake("esn_regression", "The state starts again from zero at step m. It must carry on.")
def restarted(x: Array, y: Array, *network_and_training: Any) -> Any:
    *network, t_flush, gamma = network_and_training
    Z, test = (_states(part, *network) for part in np.split(x, [y.shape[1]], axis=1))
    return ridge(Z[:, t_flush:], y[:, t_flush:], gamma) @ test


@mistake("esn_regression", "The steps of the flush-out are in your training set. Leave them out.")
def flush_kept(x: Array, y: Array, *network_and_training: Any) -> Any:
    W_in, W_res, sigma, _, gamma = network_and_training
    return right.esn_regression(x, y, W_in, W_res, sigma, 0, gamma)


@mistake(
    "esn_regression",
    "The network must read the inputs of the flush-out. Only the training leaves those steps out.",
)
def flush_unread(x: Array, y: Array, *network_and_training: Any) -> Any:
    W_in, W_res, sigma, t_flush, gamma = network_and_training
    return right.esn_regression(x[:, t_flush:], y[:, t_flush:], W_in, W_res, sigma, 0, gamma)


@mistake("esn_regression", "Do not standardise x: the mean of the whole series reads the future.")
def standardised(x: Array, *others: Any) -> Any:
    mean, deviation = x.mean(axis=1, keepdims=True), x.std(axis=1, keepdims=True)
    return right.esn_regression((x - mean) / deviation, *others)


@mistake("echo_gaps", "These are squared distances: the root is missing.")
def squared(*args: Any) -> Any:
    return right.echo_gaps(*args) ** 2


@mistake("echo_gaps", "The first entry is the distance after x_0 has been read, not ‖z_a − z_b‖.")
def one_step_late(*args: Any) -> Any:
    return np.append(norm(args[-2] - args[-1]), right.echo_gaps(*args)[:-1])


@mistake("echo_gaps", "Both copies must read x. The input only cancels when σ is linear.")
def no_input(x: Array, *others: Any) -> Any:
    return right.echo_gaps(0 * x, *others)


@mistake(
    "flush_length",
    "You use the spectral radius. One step can stretch a distance by ‖W_res‖₂, which is larger.",
    erratum="E6.11",
)
def by_radius(W_res: Array, gap: float, eps: float) -> Any:
    return right.flush_length(np.array([[spectral_radius(W_res)]]), gap, eps)


@mistake(
    "flush_length",
    "You use the Frobenius norm, which is NumPy's default. The operator norm is `norm(W, 2)`.",
)
def by_frobenius(W_res: Array, gap: float, eps: float) -> Any:
    return right.flush_length(np.array([[norm(W_res)]]), gap, eps)


@mistake("flush_length", "You are one step short: round up, so that the bound has reached `eps`.")
def rounded_down(W_res: Array, gap: float, eps: float) -> Any:
    return right.flush_length(W_res, gap, eps) - 1


@mistake(
    "flush_length",
    "When ‖W_res‖₂ is above 1, the bound grows: return +∞ (`np.inf` in Python, `Inf` in Matlab).",
)
def negative_length(W_res: Array, gap: float, eps: float) -> Any:
    return np.ceil(np.log(eps / gap) / np.log(norm(W_res, 2)))


@mistake(
    "critical_radius",
    "This is r², which gives 2 for ReLU as in §6.2.2. The energy goes with the square of r.",
    erratum="E6.10",
)
def energy_ratio(a: float, b: float) -> Any:
    return 2 / (a**2 + b**2)


@mistake(
    "critical_radius",
    "You average the slopes, which gives 2 for ReLU as in §6.2.2. Average their squares.",
    erratum="E6.10",
)
def mean_slope(a: float, b: float) -> Any:
    return 2 / (abs(a) + abs(b))


@mistake("critical_radius", "This is the worst case. On average, each slope acts half of the time.")
def steepest_slope(a: float, b: float) -> Any:
    return 1 / max(abs(a), abs(b))


def _errors(
    Z: Array,
    x: Array,
    shifts: Sequence[int],
    t_flush: int,
    t_train: int,
    gamma: float,
    *,
    sign: int = 1,
    gap: int = 1,
) -> list[Array]:
    """The squared errors for each shift, whose sign, or gap before the test, may be wrong."""
    train, errors = np.arange(t_flush, t_flush + t_train), []
    for s in shifts:
        test = np.arange(train[-1] + 1 + gap * max(s, 0), x.shape[1] - max(s, 0))
        W_out = ridge(Z[:, train], x[:, train + sign * s], gamma)
        errors.append((W_out @ Z[:, test] - x.take(test + sign * s, 1, mode="wrap")) ** 2)
    return errors


def _looks_the_other_way(failure: Failure) -> bool:
    """Whether or not the test steps are reversed along with the targets."""
    wrong = (reversed_shift(*failure.args, tests_too=choice) for choice in (True, False))
    return any(relative_error(failure.output, errors) < 1e-5 for errors in wrong)


@mistake(
    "shift_errors",
    "Your target is x_{t−s}, as in Listing 6.1. Prediction is s > 0, with the target x_{t+s}.",
    recognise=_looks_the_other_way,
    tunings=[{"tests_too": True}, {"tests_too": False}],
    erratum="E6.9",
)
def reversed_shift(
    Z: Array, x: Array, shifts: Sequence[int], *training: Any, tests_too: bool = True
) -> Any:
    if tests_too:
        return right.shift_errors(Z, x, [-s for s in shifts], *training)
    return np.array([errors.mean() for errors in _errors(Z, x, shifts, *training, sign=-1)])


@mistake(
    "shift_errors",
    "Your target is the shifted state, as §6.2.1 prints it. It must be the shifted input x.",
    erratum="E6.8",
)
def shifted_states(Z: Array, x: Array, *others: Any) -> Any:
    return right.shift_errors(Z, Z, *others)


@mistake(
    "shift_errors",
    "For s > 0, the test starts s steps after the training, whose last targets are still to come.",
)
def no_gap(*args: Any) -> Any:
    return np.array([errors.mean() for errors in _errors(*args, gap=0)])


@mistake("shift_errors", "Average over the p series as well as over time: you sum over them.")
def summed_over_series(Z: Array, x: Array, *others: Any) -> Any:
    return len(x) * right.shift_errors(Z, x, *others)


@mistake("shift_errors", "This is the root of the mean squared error. Do not take the root.")
def root(*args: Any) -> Any:
    return np.sqrt(right.shift_errors(*args))
