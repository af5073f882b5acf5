"""The cases that every student meets, drawn once a run from the seed alone."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from grader.core.checks.copying import copied
from grader.core.checks.declaring import Arguments, Check
from grader.core.checks.link import Baseline
from grader.core.checks.sources import portable
from grader.core.checks.suite import Suite
from grader.core.course import Assignment
from grader.core.errors import UsageError

Purpose = Literal["grading", "practice"]  # drawn apart, so that practice answers earn nothing


@dataclass(frozen=True)
class Case:
    args: Arguments
    expected: Any = None
    baseline: Baseline = field(default_factory=Baseline, compare=False)  # for a task with no shape

    def values(self, check: Check) -> Arguments:
        """Copies, so that nothing which a check does to them reaches the next student."""
        args = copied(self.args)
        return (*args, copied(self.expected)) if "expected" in check.parameters else args


Bank = dict[tuple[str, str], list[Case]]  # by task and check


def cases_of(suite: Suite, bank: Bank) -> list[tuple[Check, Case]]:
    return [(check, case) for check in suite.checks for case in bank[check.task, check.id]]


def draw_bank(assignment: Assignment, suites: Iterable[Suite], seed: int, purpose: Purpose) -> Bank:
    checks = [check for suite in suites for check in (*suite.checks, *suite.pictures)]
    return {(c.task, c.id): draw_cases(assignment, c, seed, purpose) for c in checks}


def draw_cases(assignment: Assignment, check: Check, seed: int, purpose: Purpose) -> list[Case]:
    """Those written by hand, then those drawn, smallest first."""
    inputs = list(check.cases.first)
    if check.cases.strategy is not None:
        from grader.core.checks.drawing import draw  # Hypothesis, which a kit does without

        source = random.Random(f"{seed} {purpose} {assignment.id} {check.task} {check.id}")
        inputs += sorted(draw(check.cases.strategy, check.cases.count, source), key=_size)
    inputs = [tuple(map(portable, args)) for args in inputs]
    is_left_to_a_worker = assignment.task(check.task).is_exact and not check.cases.expected
    if "expected" not in check.parameters or is_left_to_a_worker:
        return [Case(args) for args in inputs]
    expected = check.cases.expected or assignment.solution(check.task)
    try:  # on copies, since a reference may work in place, or keep its result
        return [Case(args, copied(expected(*copied(args)))) for args in inputs]
    except UsageError:
        raise
    except Exception as error:
        raise UsageError(
            "Computing `expected` for {place} raised {error!r:.300}.", check.place, error
        ) from error


def _size(args: Arguments) -> int:
    return sum(arg.size for arg in args if isinstance(arg, np.ndarray))
