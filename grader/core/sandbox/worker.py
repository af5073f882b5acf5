"""What a check calls: one function in a sandbox, within its budget, loaded again after a crash."""

import posixpath
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing, nullcontext, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import dropwhile
from typing import Any, TypeVar

from msgspec.structs import replace

from grader.core.course import Task
from grader.core.errors import GraderError
from grader.core.language import tr
from grader.core.loading.program import Place, Program
from grader.core.sandbox import limits
from grader.core.sandbox.errors import Barred, NotDefined, Stopped
from grader.core.sandbox.in_process import InProcessSandbox
from grader.core.sandbox.interface import Interpreter, Reply, Sandbox, Setting
from grader.core.sandbox.protocol import Error, Job, Loaded, StandIn, Trace, Trial
from grader.core.sandbox.shortcuts import shortcuts_to
from grader.core.sandbox.watchdog import Budget, Watchdog

T = TypeVar("T")


@dataclass
class Workspace:
    """What the tasks of one submission share."""

    sandbox: Sandbox
    files: Mapping[str, bytes] = field(default_factory=dict)
    data: Mapping[str, bytes] = field(default_factory=dict)  # the kit's, to lay beside the code
    # Top-level statements that hung or crashed a worker. They are not run a second time.
    stalls: dict[Place, str] = field(default_factory=dict)
    slow: set[Place] = field(default_factory=set)  # optional ones that were not waited for
    stops: int = 0  # timeouts and crashes

    def runnable(self, program: Program) -> Program:
        return program.without({*self.stalls, *(self.slow & program.optional_places())})

    def files_around(self, program: Program) -> dict[str, bytes]:
        beside = partial(posixpath.join, posixpath.dirname(program.main))
        return {beside(name): content for name, content in self.data.items()} | dict(self.files)

    def leave_out(self, program: Program, stop: Stopped) -> bool:
        """Whether loading may go on without the statement at which it stopped."""
        optional = program.optional_places()
        if stop.place is None or stop.place not in self.runnable(program).places():
            return False
        if stop.place in optional:
            self.slow.add(stop.place)
            if len(self.slow) >= limits.MOST_SLOW:
                later = dropwhile(lambda step: step.place != stop.place, program.steps())
                self.slow |= {step.place for step in later} & optional
            return True
        may_go_on = len(self.stalls.keys() & program.places()) < limits.MOST_STALLS
        if may_go_on:
            self.stalls[stop.place] = stop.cause
        return may_go_on


@dataclass(frozen=True)
class Setup:
    """How a task is loaded for one attempt."""

    program: Program
    workspace: Workspace
    put_right: tuple[str, ...] = ()  # the prerequisites that the reference answers
    given_copies: tuple[str, ...] = ()  # the other tasks that may not change its arrays
    stand_ins: Mapping[str, StandIn] = field(default_factory=dict)
    amendment: Sequence[Any] = ()  # an operation that turns the reference into a wrong answer


@dataclass(frozen=True)
class Prerequisite:
    """A right function, to run in a worker of its own in place of the student's."""

    program: Program
    arity: int | None


class Worker:
    def __init__(
        self, setup: Setup, job: Job, budget: Budget, prerequisites: Sequence[Prerequisite] = ()
    ) -> None:
        self.budget = budget
        self.load_failures: list[tuple[Place, Error]] = []
        self.is_used = False  # a check may have changed one of its objects
        self.trial: Trial | None = None  # with which each new worker begins
        self.loads = 0
        self.was_helped = False  # a right prerequisite has been called
        self._setup, self._workspace = setup, setup.workspace
        self.job, self.prerequisites = job, prerequisites
        self._loaded: set[Place] = set()
        self._running: tuple[Interpreter, Watchdog] | None = None
        self._resources = ExitStack()

    @classmethod
    def of(cls, task: Task, function: Callable[..., Any]) -> "Worker":
        """For the course's own code, such as a known mistake, which runs in this process."""
        program, sandbox = Program(task.id, "", {}), InProcessSandbox({task.id: function})
        job = Job(program, (), draws=task.draws, is_exact=task.is_exact)
        return cls(Setup(program, Workspace(sandbox)), job, Budget(task.seconds))

    def call(self, args: Sequence[Any], kwargs: Mapping[str, Any] | None = None) -> Reply:
        return self._ask(lambda interpreter: interpreter.call(args, kwargs or {}))

    def begin(self, trial: Trial) -> Trace:
        return self._ask(lambda interpreter: interpreter.begin(trial))

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def _ask(self, request: Callable[[Interpreter], T]) -> T:
        try:
            interpreter, watchdog = self._running = self._running or self._load()
            # A check's function that the student's calls may call the student's in turn.
            with nullcontext() if watchdog.is_timing else watchdog.timing(self.budget):
                return request(interpreter)
        except (Stopped, Barred) as error:
            self._workspace.stops += isinstance(error, Stopped)
            self.restart()
            raise

    def restart(self) -> None:
        self._running, self.is_used = None, False
        self._resources.close()

    close = restart

    def take_over(self, other: "Worker | None") -> None:
        """Use the other's worker if it has run the statements that this one would."""
        if other is None:
            return
        program = self._workspace.runnable(self.job.program)
        is_the_same = (program.main, program.places()) == (other.job.program.main, other._loaded)
        if other._running and is_the_same:
            interpreter, watchdog = other._running
            with suppress(Stopped), watchdog.timing(Budget(limits.LOAD_SECONDS)):
                if interpreter.switch(self.job).defined:
                    self._running, self._loaded = other._running, other._loaded
                    self._resources = other._resources.pop_all()
        other.close()

    def _load(self) -> tuple[Interpreter, Watchdog]:
        while True:
            program = self._workspace.runnable(self.job.program)
            interpreter, watchdog = self._start(program)
            # A variable's cells do the work that a function's calls would.
            seconds = max(limits.LOAD_SECONDS, self.budget.seconds * self.job.is_exact)
            try:
                loaded = _load(interpreter, watchdog, program, seconds)
            except Stopped as stop:
                if not self._workspace.leave_out(self.job.program, stop):
                    raise NotDefined(stop.status, stop.cause, stop.place) from None
                self.restart()
                continue
            self.load_failures, self._loaded = loaded.failures, program.places()
            if not loaded.defined:
                cause = tr("leaves no function named `{function}`", program.function)
                raise NotDefined("crashed", cause)
            if self._setup.amendment:
                with watchdog.timing(self.budget):
                    interpreter.call(self._setup.amendment, {})
            if self.trial:
                with watchdog.timing(self.budget):
                    interpreter.begin(self.trial)
            self.loads += 1
            return interpreter, watchdog

    def _start(self, program: Program) -> tuple[Interpreter, Watchdog]:
        watchdog = self._resources.enter_context(closing(Watchdog()))
        names = [prerequisite.program.function for prerequisite in self.prerequisites]
        is_direct = self._workspace.sandbox.confined and not self.job.is_exact
        shortcuts = self._resources.enter_context(shortcuts_to(names if is_direct else []))
        stand_ins = {
            name: self._stand_in(prerequisite, watchdog, shortcuts)
            for name, prerequisite in zip(names, self.prerequisites, strict=True)
        }
        files = self._workspace.files_around(program)
        setting = Setting(files, {**stand_ins, **self._setup.stand_ins}, shortcuts)
        return self._interpreter(program, setting, watchdog), watchdog

    def _stand_in(
        self, prerequisite: Prerequisite, watchdog: Watchdog, shortcuts: Mapping[str, str]
    ) -> StandIn:
        """It shares the student's clock and *own code* rule. Many are never called."""
        program, name = prerequisite.program, prerequisite.program.function
        own = {name: shortcuts[name]} if name in shortcuts else {}
        setting = Setting(self._workspace.data if self.job.is_exact else {}, shortcuts=own)

        @cache
        def started() -> Interpreter:
            with watchdog.paused(), suppress(OSError):  # which is not for the student to catch
                right = self._interpreter(program, setting, watchdog, draws=False, given_copies=())
                if right.load().defined:
                    return right
            raise GraderError("the reference of {function} does not load", name)

        if not self._workspace.sandbox.confined:
            started()  # in one process, it would later find itself under the function's name
        by_name = ("apply", name) if self.job.is_exact else ()
        return StandIn(partial(self._forward, started, *by_name), prerequisite.arity)

    def _forward(self, started: Callable[[], Interpreter], /, *args: Any, **kwargs: Any) -> Any:
        self.was_helped = True
        try:
            return started().call(args, kwargs).value
        except Barred as barred:
            raise Barred(barred.name, None) from None  # the line is the reference's

    def _interpreter(
        self, program: Program, setting: Setting, watchdog: Watchdog, **rules: Any
    ) -> Interpreter:
        job = replace(self.job, program=program, **rules)
        interpreter = self._workspace.sandbox.start(job, setting, watchdog)
        return self._resources.enter_context(closing(interpreter))


def _load(interpreter: Interpreter, watchdog: Watchdog, program: Program, seconds: float) -> Loaded:
    optional = program.optional_places()

    def announce(place: Place) -> None:
        watchdog.limit_statement(place, limits.OPTIONAL_SECONDS if place in optional else seconds)

    more = limits.FULL_RUN_SECONDS / limits.LOAD_SECONDS if program.is_full else 1
    with watchdog.timing(Budget(seconds * more, purpose=tr("for loading"))):
        return interpreter.load(announce) if program.is_full else interpreter.load()
