"""Known wrong answers to exercise 1. A network is recognised by the function that it computes."""

from itertools import product
from typing import Any

import numpy as np

from exercises.common.drawing import Array
from exercises.td1.assertions import EXACT, curve_of, logistic, probes, sum_of_cosines
from exercises.td1.oracle import product_values
from grader.checks import Failure, mistake, relative_error
from reference import td1 as right


def _is_a_multiple(got: Array, target: Array) -> bool:
    """By a factor that is neither 0 nor 1."""
    factor = got @ target / (target @ target)
    return bool(
        min(abs(factor), abs(factor - 1)) > 0.01 and relative_error(got, factor * target) < 1e-4
    )


def _points(failure: Failure) -> Array:
    return np.random.default_rng(0).normal(size=(failure.args[0].shape[1], 30))


def _is_a_scaled_product(failure: Failure) -> bool:
    (W, b), points = failure.args, _points(failure)
    return _is_a_multiple(sum_of_cosines(failure.output, points), product_values(W, b, points))


@mistake(
    "product_to_sum",
    "Your sum is a constant times the product. Each use of the identity brings a factor ½.",
    recognise=_is_a_scaled_product,
    tunings=[{"coefficient": 1.0}, {"coefficient": 0.5}],
)
def wrong_coefficients(W: Array, b: Array, coefficient: float) -> Any:
    signs = np.array([(1, *rest) for rest in product([1, -1], repeat=len(b) - 1)])
    return np.full(len(signs), coefficient), signs @ W, signs @ b


def _has_one_phase(failure: Failure) -> bool:
    (_, V, c), b = failure.output, failure.args[1]
    return bool(len(c) > 1 and np.ptp(V, axis=0).any() and np.allclose(c, b.sum()))


@mistake(
    "product_to_sum",
    "All your phases are Σbⱼ. Where a row of W is subtracted, its bⱼ is subtracted too.",
    recognise=_has_one_phase,
)
def unsigned_phases(W: Array, b: Array) -> Any:
    a, V, c = right.product_to_sum(W, b)
    return a, V, np.full(len(c), b.sum())


@mistake(
    "cosine_squasher",
    "This is the squasher as exercise 1 prints it, worth 1 on both tails. It must rise from 0.",
    erratum="E1.2",
)
def printed_squasher(t: Array) -> Any:
    return np.where(abs(t) > np.pi / 2, 1, right.cosine_squasher(t))


@mistake("cosine_squasher", "The cosine applies between −π/2 and π/2 only. Outside, σ is constant.")
def endless_wave(t: Array) -> Any:
    return (1 + np.sin(t)) / 2


@mistake("cosine_squasher", "The right tail is missing: σ(t) = 1 for t > π/2.")
def no_right_tail(t: Array) -> Any:
    return right.cosine_squasher(t) * (t <= np.pi / 2)


def _waves(failure: Failure) -> tuple[Array, Array]:
    """The network and the cosine, from −M to M."""
    t = np.linspace(-failure.args[0], failure.args[0], 201)
    return curve_of(failure.output, right.cosine_squasher, t), np.cos(t)


def _is_shifted(failure: Failure) -> bool:
    got, cosine = _waves(failure)
    return bool(np.ptp(got - cosine) < EXACT)


def _is_stretched(failure: Failure) -> bool:
    got, cosine = _waves(failure)
    return _is_a_multiple(got - got.mean(), cosine - cosine.mean())


def _stops_short(failure: Failure) -> bool:
    got, cosine = _waves(failure)
    is_right = abs(got - cosine) < EXACT
    return bool(is_right[70:131].all() and not is_right[[0, -1]].all())


@mistake(
    "cosine_network",
    "Your network is the cosine plus a constant. Set its level with a neuron whose weight is 0, "
    "and mind that σ(0) is ½.",
    recognise=_is_shifted,
)
def no_level(M: float) -> Any:
    return tuple(part[1:] for part in right.cosine_network(M))


@mistake(
    "cosine_network",
    "The waves have the wrong height or sign: the cosine moves by ±2 over a half wave, σ by 1.",
    recognise=_is_stretched,
)
def half_height(M: float) -> Any:
    a, w, b = right.cosine_network(M)
    return np.sign(a), w, b


@mistake(
    "cosine_network",
    "Your network is right in the middle, and runs out of half waves before an end of [−M, M]. "
    "Round their number up.",
    recognise=_stops_short,
)
def rounded_down(M: float) -> Any:
    return right.cosine_network(np.pi * (M // np.pi) - 1e-9)


def _errors(failure: Failure) -> tuple[Array, Array]:
    """Where the network is tried, from 0 to 1 along the interval, and its errors in units of ε."""
    knots, values, eps = failure.args
    t = probes(failure.output, knots)
    errors = curve_of(failure.output, logistic, t) - np.interp(t, knots, values)
    return (t - knots[0]) / np.ptp(knots), errors / eps


def _is_offset(failure: Failure) -> bool:
    (_, values, eps), errors = failure.args, _errors(failure)[1]
    return bool(np.ptp(values) > 4 * eps and np.ptp(errors) <= 2 and abs(errors.mean()) > 2)


def _starts_halfway(failure: Failure) -> bool:
    (_, values, eps), (places, errors) = failure.args, _errors(failure)
    is_half = abs(errors[0] + values[0] / eps / 2) < 1 < abs(errors[0])
    return bool(is_half and abs(errors[places > 0.1]).max() <= 1)


def _spaces_the_knots_evenly(failure: Failure) -> bool:
    knots, values, eps = failure.args
    t, even = probes(failure.output, knots), np.linspace(knots[0], knots[-1], len(knots))
    is_far_from_f = abs(np.interp(knots, even, values) - values).max() > 3 * eps
    errors = curve_of(failure.output, logistic, t) - np.interp(t, even, values)
    return bool(is_far_from_f and abs(errors).max() <= eps)


def _is_coarse(failure: Failure) -> bool:
    (_, values, eps), errors = failure.args, _errors(failure)[1]
    gaps = np.diff(failure.args[0])
    # Uneven knots bring faults of their own, unless the error is near eps.
    reach = np.ptp(values) / 4 / eps if np.ptp(gaps) < 0.05 * gaps.max() else 3
    return bool(abs(errors).max() < reach and errors.min() < 0 < errors.max())


@mistake(
    "approximate",
    "Your network is f plus a constant. The steps give f's changes: one more neuron must give "
    "its first value.",
    recognise=_is_offset,
)
def starts_from_zero(knots: Array, values: Array, eps: float) -> Any:
    return tuple(part[1:] for part in right.approximate(knots, values, eps))


@mistake(
    "approximate",
    "At the first knot your network gives half of f, since σ(0) = ½. The neuron that holds f's "
    "first value must be at 1 there already.",
    recognise=_starts_halfway,
)
def first_step_on_the_edge(knots: Array, values: Array, eps: float) -> Any:
    a, w, b = right.approximate(knots, values, eps)
    return a, np.r_[w[1], w[1:]], np.r_[-w[1] * knots[0], b[1:]]


@mistake(
    "approximate",
    "Your network follows the values as if the knots were evenly spaced. They need not be.",
    recognise=_spaces_the_knots_evenly,
)
def even_knots(knots: Array, values: Array, eps: float) -> Any:
    return right.approximate(np.linspace(knots[0], knots[-1], len(knots)), values, eps)


@mistake(
    "approximate",
    "Your network has the shape of f, but is too coarse. Work out the number of neurons from eps "
    "and f's greatest slope, and their steepness from their spacing.",
    recognise=_is_coarse,
    tunings=[{"looseness": 2.5}, {"looseness": 4}],
)
def too_few_steps(knots: Array, values: Array, eps: float, looseness: float) -> Any:
    return right.approximate(knots, values, looseness * eps)
