"""The cases that every student meets, drawn once a run from the seed alone."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from grader.checks.declaring import Arguments, Check
from grader.checks.suite import Suite
from grader.course import Assignment

Purpose = Literal["grading", "practice"]  # drawn apart, so that practice answers earn nothing


@dataclass(frozen=True)
class Case:
    args: Arguments
    expected: Any = None

    def values(self, check: Check) -> Arguments:
        return (*self.args, self.expected) if "expected" in check.parameters else self.args


Bank = dict[tuple[str, str], list[Case]]  # by task and check


def draw_bank(assignment: Assignment, suites: Iterable[Suite], seed: int, purpose: Purpose) -> Bank:
    checks = [check for suite in suites for check in (*suite.checks, *suite.pictures)]
    return {(c.task, c.id): draw_cases(assignment, c, seed, purpose) for c in checks}


def draw_cases(assignment: Assignment, check: Check, seed: int, purpose: Purpose) -> list[Case]:
    """Those written by hand, then those drawn, smallest first."""
    inputs = list(check.cases.first)
    if check.cases.strategy is not None:
        from grader.checks.drawing import draw  # Hypothesis, which a kit does without

        source = random.Random(f"{seed} {purpose} {assignment.id} {check.task} {check.id}")
        inputs += sorted(draw(check.cases.strategy, check.cases.count, source), key=_size)
    if "expected" not in check.parameters:
        return [Case(args) for args in inputs]
    expected = check.cases.expected or getattr(assignment.reference(), check.task)
    return [Case(args, expected(*args)) for args in inputs]


def _size(args: Arguments) -> int:
    return sum(arg.size for arg in args if isinstance(arg, np.ndarray))
