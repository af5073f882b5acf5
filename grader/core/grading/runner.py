"""Run a task's checks on a worker, case by case."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from grader.core.checks.assertions import PartialCredit
from grader.core.checks.bank import Bank, Case
from grader.core.checks.declaring import Check
from grader.core.checks.link import Link
from grader.core.checks.student import Exchange, Student
from grader.core.checks.suite import Suite
from grader.core.errors import GraderError
from grader.core.grading.exact import run_check
from grader.core.language import tr
from grader.core.sandbox.errors import Barred, NotDefined, Stopped, StudentError, Threw
from grader.core.sandbox.interface import Reply
from grader.core.sandbox.protocol import Error
from grader.core.sandbox.worker import Worker


@dataclass(frozen=True)
class CaseResult:
    check: Check
    case: Case
    exchanges: list[Exchange]
    notes: list[str]
    problem: AssertionError | StudentError | None
    replies: list[Any] = field(default_factory=list)  # of a task with no shape

    @property
    def fraction(self) -> float:
        if isinstance(self.problem, PartialCredit):
            return self.problem.fraction
        return 0 if self.problem else 1

    @property
    def zeroes_the_task(self) -> bool:
        return isinstance(self.problem, Barred) or (self.check.is_gate and self.fraction < 1)

    @property
    def ends_the_task(self) -> bool:
        timed_out = isinstance(self.problem, Stopped) and self.problem.status == "timeout"
        return timed_out or isinstance(self.problem, NotDefined) or self.zeroes_the_task


class Lasting(NamedTuple):
    """In place of a worker, for what is only called."""

    call: Callable[[Sequence[Any]], Reply]

    def restart(self) -> None:
        """It is not worth a new process."""


def run_case(suite: Suite, check: Check, case: Case, worker: Worker) -> CaseResult:
    if suite.task.is_exact:
        return _run_exact_case(suite, check, case, worker)
    student = Student(suite, worker)
    problem: AssertionError | StudentError | None = None
    try:
        with np.errstate(all="ignore"):
            check.test(student, *case.values(check))
    except (AssertionError, StudentError) as error:
        problem = error
    except GraderError:
        raise
    except Exception as error:
        raise GraderError(
            "the check {check.id} of {check.task} raised {error!r}", check, error
        ) from error
    return CaseResult(check, case, student.exchanges, student.notes, problem)


def _run_exact_case(suite: Suite, check: Check, case: Case, worker: Worker) -> CaseResult:
    problem = run_check(link := Link(suite, worker, case.baseline), check, case)
    in_place = tr("This changes its argument in place, so its caller loses data: work on a copy.")
    notes = [in_place] * link.changed_unasked
    if problem is None and link.changed_unasked:
        # It must not have passed by changing the inputs from which the check works.
        worker.restart()
        problem = run_check(
            link := Link(suite, worker, case.baseline, writes_back=False), check, case
        )
    notes += link.notes + (link.strays[:1] if problem else [])
    return CaseResult(check, case, link.exchanges, notes, problem, link.replies)


class Attempt:
    """All the checks of one task, on one worker. They run only as far as each question needs."""

    def __init__(self, suite: Suite, bank: Bank, worker: Worker) -> None:
        self.suite, self.bank, self.worker = suite, bank, worker
        self.cases: list[CaseResult] = []
        self.worst: dict[str, CaseResult] = {}  # by check; one that was skipped is absent
        self.hint = ""
        self.retried: list[CaseResult] = []  # by `turns_out_otherwise`
        self._coming = self._run_checks()

    def run_to_first_fault(self) -> CaseResult | None:
        return next((case for case in self._coming if case.fraction < 1), None)

    @cached_property
    def fraction(self) -> float:
        list(self._coming)
        return self._earned(by_the_others=0)

    def beats(self, fraction: float) -> bool:
        """It stops as soon as the checks that are left could not make it so."""
        while self._earned(by_the_others=1) > fraction:
            if not next(self._coming, None):
                return self.fraction > fraction
        return False

    def _earned(self, by_the_others: float) -> float:
        """If each check that has not been run earns this much."""
        if any(case.zeroes_the_task for case in self.worst.values()):
            return 0
        weights = {check.id: check.weight for check in self.suite.checks}
        if not any(weights.values()):  # a task for practice
            weights = {check.id: not check.is_gate for check in self.suite.checks}
        if not any(weights.values()):  # or one whose answer only grading knows
            return 1
        shares = dict.fromkeys(weights, by_the_others)
        shares |= {name: case.fraction for name, case in self.worst.items()}
        return sum(weights[name] * share for name, share in shares.items()) / sum(weights.values())

    @property
    def failed(self) -> list[CaseResult]:
        list(self._coming)
        return [case for case in self.worst.values() if case.problem]

    @property
    def errors(self) -> list[Error]:
        """The exceptions of its calls, and of loading."""
        raised = [call.error for case in self.failed for call in case.exchanges if call.error]
        return raised + [error for _, error in self.worker.load_failures]

    @property
    def was_stopped(self) -> bool:
        """Whether its first failure was a timeout or a crash during a call."""
        return any(type(case.problem) is Stopped for case in self.failed[:1])

    def turns_out_otherwise(self, worker: Worker, *, exactly: bool = False) -> bool:
        """On the first case that failed, or on one that raised. Values count only if `exactly`."""

        def outcome(case: CaseResult) -> object:
            errors = [str(call.error) for call in case.exchanges if call.error]
            return type(case.problem), errors, str(case.problem) * exactly

        first, *others = self.failed
        for before in [first, *(case for case in others if isinstance(case.problem, Threw))]:
            self.retried.append(before)
            after = run_case(self.suite, before.check, before.case, worker)
            if isinstance(after.problem, NotDefined):
                return False
            if after.fraction > before.fraction or outcome(after) != outcome(before):
                return True
        return False

    def _run_checks(self) -> Iterator[CaseResult]:
        for check in self.suite.checks:
            own = []
            for case in self.bank[check.task, check.id]:  # smallest first
                own.append(run_case(self.suite, check, case, self.worker))
                if own[-1].fraction == 0:
                    break
            self.cases += own
            # A failure is the last case, even where an earlier one was awarded nothing.
            worst = self.worst[check.id] = min(reversed(own), key=lambda case: case.fraction)
            yield worst
            if worst.ends_the_task:
                return
