"""The scale of best_forecast, and the series that it is measured on."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.linalg import norm
from numpy.random import Generator

from exercises.common.drawing import Array
from exercises.tp2 import market
from exercises.tp2.assertions import assert_finite
from exercises.tp2.causality import MANY_RUNS, Experiment
from exercises.tp2.families import lead_lag, mackey_glass
from exercises.tp2.futures import loud
from grader.checks import award, tr

NOTHING_FROM = 0.95  # below 1, so that luck earns no point

Corner = tuple[Array, int]  # a series and a shift


class Problem(NamedTuple):
    x: Array
    shift: int
    target: Array  # it runs past the end of x, so the last `shift` columns are scored too
    cut: int

    def ratio(self, y_hat: Array) -> float:
        """The error over the better baseline's: predict zero, or repeat today's value."""
        half = self.x.shape[1] // 2
        error, *baselines = (norm((y - self.target)[:, half:]) for y in (y_hat, 0, self.x))
        return float(error / min(baselines))


@dataclass(frozen=True)
class Family:
    name: str
    full_marks_at: float
    scored: tuple[tuple[int, int], ...]  # (D, shift)
    corners: tuple[tuple[int, int, int], ...]  # (D, n, shift), where any finite forecast will do

    def series(self, rng: Generator, D: int, n: int) -> Array:
        return (mackey_glass(rng, n) if D == 1 else lead_lag(rng, n, D)).round(5)

    def problem(self, rng: Generator, D: int, n: int, shift: int) -> Problem:
        series = self.series(rng, D, n + shift)
        return Problem(series[:, :n], shift, series[:, shift:], int(rng.integers(n // 2, n - 1)))

    def draw(self, rng: Generator) -> tuple[list[Problem], list[Corner]]:
        scored = [self.problem(rng, D, int(rng.integers(900, 1001)), s) for D, s in self.scored]
        D, n = scored[0].x.shape
        # One series needs the longest memory of its leader, which a handful of neurons lacks.
        while D > 1 and not all_follow_late(scored[0].x):
            scored[0] = self.problem(rng, D, n, scored[0].shift)
        sources = self.series, market.window
        return scored, [(make(rng, D, n), s) for make in sources for D, n, s in self.corners]

    def share(self, ratio: float) -> float:
        return float(np.interp(ratio, [self.full_marks_at, NOTHING_FROM], [1, 0]))


MACKEY_GLASS = Family("mackey_glass", 0.6, ((1, 20), (1, 20), (1, 40)), ((1, 600, 60), (1, 601, 1)))
LEAD_LAG = Family("lead_lag", 0.75, ((4, 1), (4, 2), (5, 1)), ((2, 601, 60), (3, 600, 3)))


def all_follow_late(x: Array) -> bool:
    """Whether every other asset of a lead-lag series is 3 days behind the leader."""
    covariances = np.roll(x, 3, axis=1) @ x.T / x.shape[1]
    return bool(np.sum(abs(covariances) > 0.5) == len(x) - 1)


def award_skill(student: Any, family: Family, scored: list[Problem], corners: list[Corner]) -> None:
    for x, shift in corners:
        assert_finite(student.best_forecast(x, shift), x.shape[1] // 2)
    ratios = [problem.ratio(_causal_forecast(student, problem)) for problem in scored]
    mean = float(np.mean(ratios))
    pairs = zip(ratios, family.scored, strict=True)
    each = "; ".join(f"D = {D}, shift = {shift} → {ratio:.2f}" for ratio, (D, shift) in pairs)
    verdict = tr(
        "On {family} series, your error is on average {mean:.3f} times that of the better "
        "baseline, zero or today's value ({each}). Full marks need a ratio of at most {full}, and "
        "{nothing} or more earns nothing.",
        family=family.name,
        mean=mean,
        each=each,
        full=family.full_marks_at,
        nothing=NOTHING_FROM,
    )
    award(family.share(mean), verdict)
    student.note(verdict)


def _causal_forecast(student: Any, problem: Problem) -> Array:
    """The gates use other series, so a forecast that earns points is cut once as well."""
    trial = Experiment(
        student, lambda x: student.best_forecast(x, problem.shift), problem.x, MANY_RUNS
    )
    assert_finite(trial.output, problem.x.shape[1] // 2)
    trial.cut(problem.cut, loud)
    trial.finish()
    return trial.output
