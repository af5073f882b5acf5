"""Known wrong simulations. Their draws vary, so each is recognised by the law that it follows."""

from collections.abc import Callable
from typing import Any

import numpy as np

from exercises.common.drawing import Array
from exercises.td7.assertions import assert_law
from exercises.td7.oracle import Law, exact_law, largest_gap, ranges_of
from grader.checks import Failure, mistake
from reference.td7 import fluctuations, true_risks

ENOUGH_RUNS = 1000  # to tell these laws apart


def _with_law(hint: str, law: Callable[[Array, Array, Array, int], Law]) -> Any:
    def draw(H: Array, mass: Array, eta: Array, n: int, runs: int, seed: int) -> Array:
        values, probabilities = law(H, mass, eta, n)
        return np.random.default_rng(seed).choice(values, runs, p=probabilities)

    def recognise(failure: Failure) -> bool:
        H, mass, eta, n, runs, _ = failure.args
        assert_law(failure.output, ranges_of(law(H, mass, eta, n), runs))
        return bool(runs >= ENOUGH_RUNS)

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


uniform = _with_law("You draw the points uniformly. Point j has probability mass[j].", _uniform)
signed = _with_law("The absolute value is missing: a gap may have either sign.", _signed)
averaged = _with_law("You average the gaps over the class. Take the largest.", _averaged)
minimiser = _with_law("This is the gap of f̃ alone. Take the largest of all.", _of_the_minimiser)


def _repeats_one_run(failure: Failure) -> bool:
    gaps, possible = failure.output, failure.expected[0]
    return len(gaps) > 1 and np.ptp(gaps) == 0 and bool(np.isclose(possible, gaps[0]).any())


@mistake(
    "fluctuations",
    "All your runs use the same sample. Seed the generator once, outside the loop.",
    recognise=_repeats_one_run,
)
def seeded_in_the_loop(H: Array, mass: Array, eta: Array, n: int, runs: int, seed: int) -> Any:
    return np.repeat(fluctuations(H, mass, eta, n, 1, seed), runs)
