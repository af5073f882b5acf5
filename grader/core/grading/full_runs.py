"""When a slice fails, find out whether the whole file would have done otherwise."""

from contextlib import ExitStack
from dataclasses import replace

from grader.core.checks.suite import Suite
from grader.core.course import Task
from grader.core.errors import UnreadableError
from grader.core.grading.explaining import Code
from grader.core.grading.run import Run
from grader.core.grading.runner import Attempt
from grader.core.loading.program import Place, Program
from grader.core.sandbox.protocol import Error
from grader.core.sandbox.worker import Setup, Worker, Workspace


class FullRuns:
    """One worker loads the file for all the tasks that fail. It only says which to judge again."""

    def __init__(self, run: Run, work: Code, workspace: Workspace) -> None:
        self._run, self._work, self._sliced = run, work, workspace
        self._workspace = Workspace(workspace.sandbox, workspace.files, run.data_files)
        self._needed: dict[str, frozenset[Place]] = {}
        self._shared: Worker | None = None
        self.too_tangled: str | None = None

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
        worker = self._run.worker(suite.task, full)
        with ExitStack() as at_the_end:
            if full.put_right:  # no other task may meet these stand-ins
                at_the_end.callback(worker.close)
            else:
                worker.take_over(self._shared)
                self._shared = worker
            differs = attempt.turns_out_otherwise(worker, exactly=whole.reads_globals)
        return full if differs else None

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
