"""Before any student, the reference and the known mistakes meet each case of a task with no shape.

They run in a worker, as a submission does, since the reference may be a whole notebook.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from msgspec import structs

from grader.core.checks.bank import Bank, Case
from grader.core.checks.declaring import Check, Mistake
from grader.core.checks.link import Answers, Baseline, Link
from grader.core.checks.suite import Suite
from grader.core.course import Task
from grader.core.errors import UsageError
from grader.core.grading.runner import run_case
from grader.core.loading.program import Program, Source
from grader.core.loading.work import Work
from grader.core.sandbox.errors import StudentError
from grader.core.sandbox.wire import StandsForHandle
from grader.core.sandbox.worker import Setup, Worker, Workspace


@dataclass
class Baselines:
    reference: Work
    workspace: Workspace
    open_worker: Callable[[Task, Setup], Worker]

    def of(self, suites: Iterable[Suite], bank: Bank) -> Bank:
        recorded: Bank = {}
        for suite in suites:
            sliced = self.reference.answers[suite.task.id].program
            cases, can_be_trusted = self._record(suite, bank, sliced)
            if not can_be_trusted:  # a slice may miss a route, and nothing would then show it
                cases, _ = self._record(suite, bank, self._whole(suite.task))
            for mistake in suite.mistakes:
                self._record_mistake(suite, cases, mistake)
            recorded |= cases
        return recorded

    def worker(self, task: Task, amendment: Sequence[Any] = ()) -> Worker:
        """The reference from top to bottom, made wrong by the amendment."""
        return self.open_worker(task, Setup(self._whole(task), self.workspace, amendment=amendment))

    def _whole(self, task: Task) -> Program:
        whole = self.reference.full_run(task.id)
        assert whole is not None
        files = {
            path: Source([structs.replace(s, is_optional=False) for s in f.steps], f.imports)
            for path, f in whole.program.files.items()
        }
        return structs.replace(whole.program, files=files)

    def _record(self, suite: Suite, bank: Bank, program: Program | None) -> tuple[Bank, bool]:
        """And whether it passed with no value of its own taken for the truth."""
        assert program is not None
        recorded: Bank = {}
        can_be_trusted = True
        with closing(self.open_worker(suite.task, Setup(program, self.workspace))) as worker:
            for check in (*suite.checks, *suite.pictures):
                for drawn in bank[check.task, check.id]:
                    case = replace(drawn, baseline=Baseline())
                    if "expected" in check.parameters and not check.cases.expected:
                        case = replace(case, expected=_expected(suite, check, case, worker))
                        can_be_trusted = False
                    if check in suite.checks:
                        problem = run_case(suite, check, case, worker).problem
                        can_be_trusted &= not (problem or case.baseline.compared)
                    case.baseline.is_complete = True
                    recorded.setdefault((check.task, check.id), []).append(case)
        return recorded, can_be_trusted

    def _record_mistake(self, suite: Suite, cases: Bank, mistake: Mistake) -> None:
        with closing(
            self.worker(suite.task, amendment_of(suite.task, mistake, **mistake.tunings[0]))
        ) as worker:
            for check in suite.checks:
                for case in cases[check.task, check.id]:
                    if (result := run_case(suite, check, case, worker)).problem:
                        case.baseline.mistakes[mistake.name] = result.replies


def amendment_of(task: Task, mistake: Mistake, **tuning: Any) -> Sequence[Any]:
    """The mistake of a variable or a class is a function that returns it."""
    if mistake.code:
        return "run", mistake.code
    function = partial(mistake.function, **tuning)
    return "set", task.answer_names[0], function if task.kind == "function" else function()


def _expected(suite: Suite, check: Check, case: Case, worker: Worker) -> Any:
    """The reference's value or, for a function, its result. If it has none, a check will say so."""
    value = None
    with suppress(StudentError):
        value = getattr(Answers(Link(suite, worker, Baseline())), suite.task.answer_names[0])
        value = value(*case.values(check)[:-1]) if suite.task.kind == "function" else value
    if isinstance(value, StandsForHandle):
        raise UsageError(
            "{place}: `expected` would be an object. Use `compare` on its attributes or results.",
            check.place,
        )
    return value
