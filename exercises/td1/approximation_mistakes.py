"""Known wrong answers to exercise 1. A network is recognised by the function that it computes."""

from itertools import product
from typing import Any

import numpy as np

from exercises.common.drawing import Array
from exercises.td1 import symptoms
from grader.checks import mistake
from reference import td1 as right


@mistake(
    "product_to_sum",
    "Your sum is a constant times the product. Each use of the identity brings a factor ½.",
    recognise=symptoms.is_a_scaled_product,
    tunings=[{"coefficient": 1.0}, {"coefficient": 0.5}],
)
def wrong_coefficients(W: Array, b: Array, coefficient: float) -> Any:
    signs = np.array([(1, *rest) for rest in product([1, -1], repeat=len(b) - 1)])
    return np.full(len(signs), coefficient), signs @ W, signs @ b


@mistake(
    "product_to_sum",
    "All your phases are Σbⱼ. Where a row of W is subtracted, its bⱼ is subtracted too.",
    recognise=symptoms.has_one_phase,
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


@mistake(
    "cosine_network",
    "Your network is the cosine plus a constant. Set its level with a neuron whose weight is 0, "
    "and mind that σ(0) is ½.",
    recognise=symptoms.is_shifted,
)
def no_level(M: float) -> Any:
    return tuple(part[1:] for part in right.cosine_network(M))


@mistake(
    "cosine_network",
    "The waves have the wrong height or sign: the cosine moves by ±2 over a half wave, σ by 1.",
    recognise=symptoms.is_stretched,
)
def half_height(M: float) -> Any:
    a, w, b = right.cosine_network(M)
    return np.sign(a), w, b


@mistake(
    "cosine_network",
    "Your network is right in the middle, and runs out of half waves before an end of [−M, M]. "
    "Round their number up.",
    recognise=symptoms.stops_short,
)
def rounded_down(M: float) -> Any:
    return right.cosine_network(np.pi * (M // np.pi) - 1e-9)


@mistake(
    "approximate",
    "Your network is f plus a constant. The steps give f's changes: one more neuron must give "
    "its first value. Mind that σ(0) is ½.",
    recognise=symptoms.is_offset,
)
def starts_from_zero(knots: Array, values: Array, eps: float) -> Any:
    return tuple(part[1:] for part in right.approximate(knots, values, eps))


@mistake(
    "approximate",
    "At the first knot your network gives half of f, since σ(0) = ½. The neuron that holds f's "
    "first value must be at 1 there already.",
    recognise=symptoms.starts_halfway,
)
def first_step_on_the_edge(knots: Array, values: Array, eps: float) -> Any:
    a, w, b = right.approximate(knots, values, eps)
    return a, np.r_[w[1], w[1:]], np.r_[-w[1] * knots[0], b[1:]]


@mistake(
    "approximate",
    "Your network follows the values as if the knots were evenly spaced. They need not be.",
    recognise=symptoms.spaces_the_knots_evenly,
)
def even_knots(knots: Array, values: Array, eps: float) -> Any:
    return right.approximate(np.linspace(knots[0], knots[-1], len(knots)), values, eps)


@mistake(
    "approximate",
    "Your network has the shape of f, but strays from it by more than eps. Check three things: "
    "that f moves by less than eps from one step to the next, that each step is steep for its "
    "width, and that it sits where f makes that move.",
    recognise=symptoms.is_coarse,
    tunings=[{"looseness": 2.5}, {"looseness": 4}],
)
def too_few_steps(knots: Array, values: Array, eps: float, looseness: float) -> Any:
    return right.approximate(knots, values, looseness * eps)
