"""Known wrong gradient methods. Their outputs vary with their tuning, so each has a predicate."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.linalg import norm
from scipy.special import expit

from exercises.common.drawing import Array
from exercises.td4 import symptoms
from exercises.td4.descents import landscape
from exercises.td4.near_misses import LOGISTIC, LSSVM, solves
from grader.checks import Failure, mistake
from reference import td4 as right

TOLERANCES = [{"tol": 1e-4}, {"tol": 1e-8}]
TOO_LONG = (
    "Your method works for a small γ and not for a large one, as when its step is a constant. "
    "Compute the step from the problem: 1/L, where L bounds the curvature."
)
TOO_EARLY = (
    "Your method solves an easy problem and not a slow one, as when it stops too early. Allow at "
    "least the 5,000 updates of the statement, and tighten the stopping rule."
)
TOO_SHORT = (
    "Even on an easy problem, your answer stops short on the way from 0 to the minimiser. Take the "
    "step 1/L and allow more updates. If nothing changes, check the factors of your gradient."
)


def _plain(gradient: Callable[[Array], Array], size: int, step: float, updates: int) -> Array:
    v = np.zeros(size)
    with np.errstate(all="ignore"):
        for _ in range(updates):
            v -= (move := step * gradient(v))
            if not norm(move) > 1e-10:
                break
    return v


# These four come first, since they rest on two problems where the others rest on one.
@mistake(
    "lssvm_descent",
    TOO_LONG,
    recognise=symptoms.overshoots,
    tunings=[{"step": 0.01}, {"step": 0.001}],
)
def lssvm_constant_step(X: Array, y: Array, gamma: float, step: float) -> Any:
    v = _plain(landscape("lssvm", X, y, gamma).gradient, len(X) + 1, step, int(30 / step))
    return v[:-1], v[-1]


@mistake(
    "lssvm_descent",
    TOO_EARLY,
    recognise=symptoms.stops_early,
    tunings=[{"updates": 200}, {"updates": 2000}],
)
def lssvm_stops_early(X: Array, y: Array, gamma: float, updates: int) -> Any:
    land = landscape("lssvm", X, y, gamma)
    v = _plain(land.gradient, len(X) + 1, 1 / land.L, updates)
    return v[:-1], v[-1]


@mistake(
    "logistic_descent",
    TOO_LONG,
    recognise=symptoms.overshoots,
    tunings=[{"step": 0.1}, {"step": 0.01}],
)
def logistic_constant_step(X: Array, y: Array, gamma: float, step: float) -> Any:
    return _plain(landscape("logistic", X, y, gamma).gradient, len(X), step, int(12 / step))


@mistake(
    "logistic_descent",
    TOO_EARLY,
    recognise=symptoms.stops_early,
    tunings=[{"updates": 200}, {"updates": 2000}],
)
def logistic_stops_early(X: Array, y: Array, gamma: float, updates: int) -> Any:
    land = landscape("logistic", X, y, gamma)
    return _plain(land.gradient, len(X), 1 / land.L, updates)


@mistake(
    "lssvm_descent",
    LSSVM["γ/n"].hint,
    erratum="E4.1",
    recognise=solves(LSSVM, "γ/n"),
    tunings=TOLERANCES,
)
def descent_on_the_mean(X: Array, y: Array, gamma: float, tol: float) -> Any:
    return right.lssvm_descent(X, y, gamma / len(y), tol)


@mistake(
    "lssvm_descent",
    LSSVM["1/γ"].hint,
    erratum="E4.1",
    recognise=solves(LSSVM, "1/γ"),
    tunings=TOLERANCES,
)
def descent_with_inverse_gamma(X: Array, y: Array, gamma: float, tol: float) -> Any:
    return right.lssvm_descent(X, y, 1 / gamma, tol)


@mistake("lssvm_descent", LSSVM["2γ"].hint, recognise=solves(LSSVM, "2γ"), tunings=TOLERANCES)
def descent_without_half(X: Array, y: Array, gamma: float, tol: float) -> Any:
    return right.lssvm_descent(X, y, 2 * gamma, tol)


@mistake("lssvm_descent", LSSVM["b²/2"].hint, recognise=solves(LSSVM, "b²/2"), tunings=TOLERANCES)
def descent_with_penalised_bias(X: Array, y: Array, gamma: float, tol: float) -> Any:
    Xe = np.vstack([X, np.ones(len(y))])
    L = 1 + gamma * float(norm(Xe, 2)) ** 2
    v = right.descend(lambda v: v + gamma * Xe @ (v @ Xe - y), len(Xe), 1, L, tol)
    return v[:-1], v[-1]


@mistake("lssvm_descent", LSSVM["b = 0"].hint, recognise=solves(LSSVM, "b = 0"), tunings=TOLERANCES)
def bias_never_updated(X: Array, y: Array, gamma: float, tol: float) -> Any:
    L = 1 + gamma * float(norm(X, 2)) ** 2
    return right.descend(lambda w: w + gamma * X @ (w @ X - y), len(X), 1, L, tol), 0.0


def _printed(X: Array, y: Array, gamma: float, w: Array) -> Array:
    return np.asarray(w - gamma * X @ (y * expit(y * (w @ X))))


def _cancels_the_printed_gradient(failure: Failure) -> bool:
    (X, y, gamma), w = failure.args, failure.output
    slope = norm(right.logistic_gradient(X, y, w, gamma))
    return len(w) > 1 and bool(norm(_printed(X, y, gamma, w)) < 0.01 * slope)


@mistake(
    "logistic_descent",
    "Your w cancels the gradient as §4.4 prints it, which has the wrong sign in its exponential. "
    "Check your gradient against finite differences, away from w = 0.",
    recognise=_cancels_the_printed_gradient,
    erratum="E4.9",
    tunings=[{"share": 1}, {"share": 0.2}],
)
def descends_the_printed_gradient(X: Array, y: Array, gamma: float, share: float) -> Any:
    step = share / landscape("logistic", X, y, gamma).L
    return _plain(lambda w: _printed(X, y, gamma, w), len(X), step, 1000)


@mistake(
    "logistic_descent",
    LOGISTIC["γ/n"].hint,
    erratum="E4.1",
    recognise=solves(LOGISTIC, "γ/n"),
    tunings=TOLERANCES,
)
def minimises_the_mean_loss(X: Array, y: Array, gamma: float, tol: float) -> Any:
    return right.logistic_descent(X, y, gamma / len(y), tol)


@mistake(
    "logistic_descent",
    LOGISTIC["1/γ"].hint,
    erratum="E4.1",
    recognise=solves(LOGISTIC, "1/γ"),
    tunings=TOLERANCES,
)
def weights_the_penalty(X: Array, y: Array, gamma: float, tol: float) -> Any:
    return right.logistic_descent(X, y, 1 / gamma, tol)


@mistake(
    "logistic_descent", LOGISTIC["γ/2"].hint, recognise=solves(LOGISTIC, "γ/2"), tunings=TOLERANCES
)
def doubles_the_penalty(X: Array, y: Array, gamma: float, tol: float) -> Any:
    return right.logistic_descent(X, y, gamma / 2, tol)


@mistake("logistic_descent", LOGISTIC["bias"].hint, recognise=solves(LOGISTIC, "bias"))
def fits_a_bias(X: Array, y: Array, gamma: float) -> Any:
    return LOGISTIC["bias"].solve(X, y, gamma)


@mistake("lssvm_descent", TOO_SHORT, recognise=symptoms.stops_short)
def lssvm_timid_step(X: Array, y: Array, gamma: float) -> Any:
    v = _plain(landscape("lssvm", X, y, gamma).gradient, len(X) + 1, 1e-5, 1000)
    return v[:-1], v[-1]


@mistake("logistic_descent", TOO_SHORT, recognise=symptoms.stops_short)
def logistic_timid_step(X: Array, y: Array, gamma: float) -> Any:
    return _plain(landscape("logistic", X, y, gamma).gradient, len(X), 1e-4, 1000)
