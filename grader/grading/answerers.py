"""What answers a check's calls: a program in a sandbox, or one of the course's own functions."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from msgspec.structs import replace

from grader.checks.suite import Suite
from grader.errors import GraderError
from grader.language import tr
from grader.loading.program import Place, Program
from grader.sandbox.in_process import InProcessWorker
from grader.sandbox.interface import Barred, Reply, Sandbox, Setting, StandIn, Stopped, Worker
from grader.sandbox.limits import LOAD_SECONDS, MOST_STALLS
from grader.sandbox.protocol import Error, Job
from grader.sandbox.watchdog import Budget, Watchdog


@dataclass
class Workspace:
    """What the tasks of one submission share."""

    sandbox: Sandbox
    files: Mapping[str, bytes] = field(default_factory=dict)
    # Top-level statements that hung or crashed a worker. They are not run a second time.
    stalls: dict[Place, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Prerequisite:
    """A right function, to run in a worker of its own in place of the student's."""

    program: Program
    arity: int


class NotDefined(Stopped):
    """The program ran, and left no function under the task's name."""


class Sandboxed:
    def __init__(
        self,
        workspace: Workspace,
        job: Job,
        budget: Budget,
        prerequisites: Sequence[Prerequisite] = (),
    ) -> None:
        self.budget = budget
        self.load_failures: list[tuple[Place, Error]] = []
        self._workspace, self._job, self._prerequisites = workspace, job, prerequisites
        self._running: tuple[Worker, Watchdog] | None = None
        self._resources = ExitStack()

    def call(self, args: Sequence[Any]) -> Reply:
        try:
            worker, watchdog = self._running = self._running or self._load()
            with watchdog.timing(self.budget):
                return worker.call(args, {})
        except (Stopped, Barred):
            self.restart()
            raise

    def restart(self) -> None:
        self._running = None
        self._resources.close()

    close = restart

    def _load(self) -> tuple[Worker, Watchdog]:
        stalls = self._workspace.stalls
        while True:
            worker, watchdog = self._start(self._job.program.without(stalls))
            try:
                with watchdog.timing(Budget(LOAD_SECONDS, purpose=tr("for loading"))):
                    loaded = worker.load()
            except Stopped as stop:
                runs = self._job.program.without(stalls).places()
                if stop.place is None or stop.place not in runs or len(stalls) >= MOST_STALLS:
                    raise NotDefined(stop.status, stop.cause, stop.place) from None
                stalls[stop.place] = stop.cause
                self.restart()
                continue
            self.load_failures = loaded.failures
            if not loaded.defined:
                raise NotDefined(
                    "crashed",
                    tr(
                        "leaves no function named `{function}`", function=self._job.program.function
                    ),
                )
            return worker, watchdog

    def _start(self, program: Program) -> tuple[Worker, Watchdog]:
        watchdog = self._resources.enter_context(closing(Watchdog()))
        stand_ins = {p.program.function: self._stand_in(p, watchdog) for p in self._prerequisites}
        return self._worker(program, Setting(self._workspace.files, stand_ins), watchdog), watchdog

    def _stand_in(self, prerequisite: Prerequisite, watchdog: Watchdog) -> StandIn:
        """It shares the student's clock and *own code* rule."""
        worker = self._worker(prerequisite.program, Setting(), watchdog, draws=False)
        if not worker.load().defined:
            raise GraderError(f"the reference of {prerequisite.program.function} does not load")
        return StandIn(partial(_forward, worker), prerequisite.arity)

    def _worker(
        self, program: Program, setting: Setting, watchdog: Watchdog, **rules: bool
    ) -> Worker:
        job = replace(self._job, program=program, **rules)
        worker = self._workspace.sandbox.start(job, setting, watchdog)
        return self._resources.enter_context(closing(worker))


def _forward(worker: Worker, /, *args: Any, **kwargs: Any) -> Any:
    try:
        return worker.call(args, kwargs).value
    except Barred as barred:
        raise Barred(barred.name, None) from None  # the line is the reference's


class Trusted:
    """A known mistake or a worthless answer. It is our code, so it runs in this process."""

    def __init__(self, suite: Suite, function: Callable[..., Any]) -> None:
        job = Job(Program(suite.task.id, "", {}), (), draws=suite.task.draws)
        self._worker = InProcessWorker(job, Setting(), function)

    def call(self, args: Sequence[Any]) -> Reply:
        return self._worker.call(args, {})

    def restart(self) -> None:
        """Our functions remember nothing."""

    def close(self) -> None:
        self._worker.close()
