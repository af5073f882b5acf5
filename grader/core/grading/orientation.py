"""Where a vector is a row or a column, an answer may take each argument either way."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain, combinations, islice

from grader.core.checks.suite import Suite
from grader.core.grading.run import Run
from grader.core.grading.runner import Attempt, CaseResult, run_case
from grader.core.matlab.channel import RESULT
from grader.core.matlab.forms import can_turn, outputs_of
from grader.core.sandbox.errors import Barred, Stopped
from grader.core.sandbox.worker import Setup, Worker

MOST_TRIED = 32
MISFIT, WRONG, RIGHT = range(3)


def turned(run: Run, suite: Suite, setup: Setup, attempt: Attempt) -> Setup | None:
    """The way that suits the answer best, if it does better than the usual one."""
    problems = (case.problem for case in attempt.failed)
    if not setup.program.turned(()) or any(isinstance(p, Stopped | Barred) for p in problems):
        return None
    failed = sorted(attempt.failed, key=_grade)
    check = failed[0].check
    questions = [*((r.check, r.case) for r in failed), (check, run.bank[check.task, check.id][-1])]
    best, best_grades = None, [*map(_grade, failed), _grade(failed[0])]
    worker: Worker | None = None
    for names in _choices(suite, setup, failed):
        other = replace(setup, program=setup.program.turned(names) or setup.program)
        before, worker = worker, run.worker(suite.task, other)
        worker.take_over(before)
        probe = run_case(suite, *questions[0], worker)
        if _grade(probe) > _grade(failed[0]):
            grades = [_grade(probe), *(_grade(run_case(suite, *q, worker)) for q in questions[1:])]
            if sum(grades) > sum(best_grades):
                best, best_grades = other, grades
        if min(best_grades) == RIGHT or isinstance(probe.problem, Stopped):
            break
    with closing(worker or attempt.worker):
        return best


def _grade(result: CaseResult) -> int:
    if any(call.output is None for call in result.exchanges):
        return MISFIT
    return RIGHT if result.fraction == 1 else WRONG


def _choices(suite: Suite, setup: Setup, failed: Sequence[CaseResult]) -> Iterator[Sequence[str]]:
    """A result of the right shape is seldom an accident, so it gets fewer tries."""
    calls = [call for result in failed for call in result.exchanges]
    given = (pair for call in calls for pair in zip(suite.parameters, call.args, strict=False))
    arguments = list(dict.fromkeys(name for name, value in given if can_turn(value)))
    returned = (part for call in calls for part in outputs_of(call.raw))
    names = arguments + [RESULT] * any(getattr(part, "ndim", 0) == 3 for part in returned)
    names += setup.put_right
    sizes = range(1, len(names) + 1 if _grade(failed[0]) == MISFIT else 2)
    some = chain.from_iterable(combinations(names, size) for size in sizes)
    every = dict.fromkeys([tuple(arguments), tuple(names), *islice(some, MOST_TRIED)])
    return filter(None, every)
