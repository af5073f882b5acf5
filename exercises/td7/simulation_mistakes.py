"""Known wrong simulations. Their draws vary, so each is recognised by the law that it follows."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from exercises.common.drawing import Array
from exercises.td7.inputs import THREE_POINTS
from exercises.td7.oracle import Law, exact_law, largest_gap, ranges_of
from exercises.td7.symptoms import follows_law, repeats_one_run
from grader.checks import mistake
from reference.td7 import fluctuations, true_risks

RUNS = 1000  # on THREE_POINTS, they tell these laws apart. Smaller problems do not.
SEEDED_TWICE = (
    "Your runs behave as if the same random number chose a point and its label. This happens when "
    "two generators start from the same seed: create one (in Matlab, call `rng(seed)` once), and "
    "draw everything from it."
)


def _with_law(hint: str, law: Callable[[Array, Array, Array, int], Law]) -> Any:
    def draw(H: Array, mass: Array, eta: Array, n: int, runs: int, seed: int) -> Array:
        values, probabilities = law(H, mass, eta, n)
        return np.random.default_rng(seed).choice(values, runs, p=probabilities)

    recognise = partial(follows_law, (*THREE_POINTS, RUNS), ranges_of(law(*THREE_POINTS), RUNS))
    draw.__name__ = law.__name__.lstrip("_")
    return mistake("fluctuations", hint, recognise=recognise)(draw)


def _signed(H: Array, mass: Array, eta: Array, n: int) -> Law:
    return exact_law(H, mass, eta, n, lambda R, R_emp: (R - R_emp).max(axis=1))


def _averaged(H: Array, mass: Array, eta: Array, n: int) -> Law:
    return exact_law(H, mass, eta, n, lambda R, R_emp: abs(R - R_emp).mean(axis=1))


def _of_the_minimiser(H: Array, mass: Array, eta: Array, n: int) -> Law:
    def gap(R: Array, R_emp: Array) -> Array:
        return np.asarray(abs(R[R_emp.argmin(axis=1)] - R_emp.min(axis=1)))

    return exact_law(H, mass, eta, n, gap)


def _uniform(H: Array, mass: Array, eta: Array, n: int) -> Law:
    R = true_risks(H, mass, eta)
    return exact_law(H, mass**0 / len(mass), eta, n, lambda _, R_emp: largest_gap(R, R_emp))


def _share_below(cuts: Array, mass: Array) -> Array:
    """Of the uniform numbers that choose each point."""
    return np.asarray((cuts - mass.cumsum() + mass) / np.maximum(mass, 1e-12)).clip(0, 1)


def _with_labels(H: Array, mass: Array, eta: Array, n: int, drawn_eta: Array) -> Law:
    R = true_risks(H, mass, eta)
    return exact_law(H, mass, drawn_eta.round(9), n, lambda _, R_emp: largest_gap(R, R_emp))


def _positive_below_eta(H: Array, mass: Array, eta: Array, n: int) -> Law:
    return _with_labels(H, mass, eta, n, _share_below(eta, mass))


def _negative_below_the_rest(H: Array, mass: Array, eta: Array, n: int) -> Law:
    return _with_labels(H, mass, eta, n, 1 - _share_below(1 - eta, mass))


uniform = _with_law("You draw the points uniformly. Point j has probability mass[j].", _uniform)
signed = _with_law("The absolute value is missing: a gap may have either sign.", _signed)
averaged = _with_law("You average the gaps over the class. Take the largest.", _averaged)
minimiser = _with_law("This is the gap of f̃ alone. Take the largest of all.", _of_the_minimiser)
seeded_twice = _with_law(SEEDED_TWICE, _positive_below_eta)
seeded_twice_for_coins = _with_law(SEEDED_TWICE, _negative_below_the_rest)


@mistake(
    "fluctuations",
    "For a given seed, all your runs give the same Δ. Each needs a new sample: create the "
    "generator (in Matlab, call `rng(seed)`) once, before the loop, and draw inside the loop.",
    recognise=repeats_one_run,
)
def seeded_in_the_loop(H: Array, mass: Array, eta: Array, n: int, runs: int, seed: int) -> Any:
    return np.repeat(fluctuations(H, mass, eta, n, 1, seed), runs)
