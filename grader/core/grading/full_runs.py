"""When a slice fails, find out whether the whole file would have done otherwise."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from grader.core.checks.suite import Suite
from grader.core.course import Task
from grader.core.errors import UnreadableError
from grader.core.grading.explaining import Code
from grader.core.grading.run import Run
from grader.core.grading.runner import Attempt, CaseResult, run_case
from grader.core.loading.program import Place, Program
from grader.core.sandbox.protocol import Error
from grader.core.sandbox.worker import Setup, Worker, Workspace


class Asked(NamedTuple):
    """What the shared worker has run for one task, which may have changed the file's globals."""

    task: str
    cases: tuple[tuple[str, int], ...]  # each as its check, and its rank there


class FullRuns:
    """One worker loads the file for all the tasks that fail. It only says which to judge again."""

    def __init__(self, run: Run, work: Code, workspace: Workspace) -> None:
        self._run, self._work, self._sliced = run, work, workspace
        self._workspace = Workspace(workspace.sandbox, workspace.files, run.data_files)
        self._needed: dict[str, frozenset[Place]] = {}
        self._shared: Worker | None = None
        self._skipped: list[Asked] = []
        self.asked: list[Asked] = []
        self.too_tangled: str | None = None

    @property
    def slow(self) -> frozenset[Place]:
        return frozenset(self._workspace.slow)

    @property
    def stalls(self) -> list[dict[Place, str]]:
        return [{**self._sliced.stalls}, {**self._workspace.stalls}]

    @property
    def stops(self) -> int:
        return self._sliced.stops + self._workspace.stops

    def skip(self, slow: Iterable[Place], asked: Sequence[Asked]) -> None:
        """A task whose verdict was kept. Those after it must find things as it would leave them."""
        self._workspace.slow.update(slow)
        self.asked += asked
        self._skipped += asked

    def first_setup(self, task: Task, sliced: Program) -> Setup:
        """The slice, unless the answer is read only once."""
        if not task.is_exact:
            return Setup(sliced, self._sliced)
        if self._run.is_read_once(task) and (whole := self._work.full_run(task.id)):
            self._needed[task.id] = whole.needed
            idle = whole.program.places() - whole.needed if whole.is_self_contained else set()
            return Setup(whole.program.without(idle), self._workspace)
        return Setup(sliced, self._workspace)  # its cells may read the data files

    def setup(self, suite: Suite, sliced: Setup, attempt: Attempt) -> Setup | None:
        """That of a full run, if the checks that failed turn out otherwise there."""
        try:
            whole = self._work.full_run(suite.task.id)
        except UnreadableError as error:
            self.too_tangled = str(error)
            return None
        if whole is None or not (whole.adds_to_the_slice or attempt.errors):
            return None
        if attempt.was_stopped and whole.is_self_contained:
            return None  # to wait for an endless loop a second time would show nothing
        self._needed[suite.task.id] = whole.needed
        self._workspace.stalls |= self._sliced.stalls
        full = replace(sliced, program=whole.program, workspace=self._workspace)
        if suite.task.is_exact:
            return full  # it ends at its own check cell, so no other task could share it
        if full.put_right:  # no other task may meet these stand-ins
            with closing(self._run.worker(suite.task, full)) as worker:
                differs = attempt.turns_out_otherwise(worker, exactly=whole.reads_globals)
        else:
            self._catch_up()
            worker = self._share(suite.task, full)
            differs = attempt.turns_out_otherwise(worker, exactly=whole.reads_globals)
            self.asked.append(Asked(suite.task.id, tuple(map(self._rank, attempt.retried))))
        return full if differs else None

    def _share(self, task: Task, full: Setup) -> Worker:
        worker = self._run.worker(task, full)
        worker.take_over(self._shared)
        self._shared = worker
        return worker

    def _rank(self, result: CaseResult) -> tuple[str, int]:
        cases = self._run.bank[result.check.task, result.check.id]
        return result.check.id, list(map(id, cases)).index(id(result.case))

    def _catch_up(self) -> None:
        while self._skipped:
            task, cases = self._skipped.pop(0)
            suite, whole = self._run.suites[task], self._work.full_run(task)
            assert whole is not None
            worker = self._share(suite.task, Setup(whole.program, self._workspace))
            checks = {check.id: check for check in suite.checks}
            for check, rank in cases:
                run_case(suite, checks[check], self._run.bank[task, check][rank], worker)

    def without_tests(self, suite: Suite, setup: Setup, attempt: Attempt) -> Setup | None:
        """The student's copy of earlier tests may have changed what a check changes again."""
        is_asked = suite.task.is_exact and not self.too_tangled
        if (
            is_asked
            and (whole := self._work.full_run(suite.task.id))
            and whole.tests & whole.needed
        ):
            return replace(setup, program=whole.program.without(whole.tests))
        return None

    def mishaps(self, task: str, counted: Setup, attempt: Attempt) -> dict[Place, str | Error]:
        """The statements that a failed task may need, and that hung, crashed or raised."""
        needed = self._needed.get(task) or counted.program.places()
        known: dict[Place, str | Error]
        known = {
            **self._sliced.stalls,
            **self._workspace.stalls,
            **dict(attempt.worker.load_failures),
        }
        return {place: cause for place, cause in known.items() if place in needed}

    def close(self) -> None:
        if self._shared:
            self._shared.close()
