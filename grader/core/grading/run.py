"""One run of an assignment's checks: its settings and, once loaded, what every student meets."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from grader.core.checks.bank import Bank, Purpose, draw_bank
from grader.core.checks.suite import Suite, load_suites
from grader.core.course import Assignment, Task
from grader.core.errors import GraderError
from grader.core.grading.baselines import Baselines
from grader.core.importing import PACKAGES
from grader.core.language import Language
from grader.core.loading.work import Work
from grader.core.matlab.forms import Signature
from grader.core.matlab.octave import Session
from grader.core.sandbox.choosing import open_sandbox
from grader.core.sandbox.interface import Sandbox
from grader.core.sandbox.protocol import Job
from grader.core.sandbox.watchdog import Budget
from grader.core.sandbox.worker import Prerequisite, Setup, Worker, Workspace

Recordings = dict[str, dict[bytes, Any]]  # by prerequisite, then by the fingerprint of a call


@dataclass(frozen=True)
class Run:
    """Until it is loaded, it can be sent to another process."""

    assignment: Assignment
    tasks: tuple[str, ...]
    seed: int = 0
    follow_through: bool = False
    allow_unconfined: bool = False
    private: tuple[Path, ...] = ()  # no worker may read these: the submissions, the marks
    language: Language = "en"
    is_validated: bool = False  # the reference is known to pass these checks, on this seed
    purpose: Purpose = "grading"
    hints: bool = False  # look for one where no known mistake matches
    hints_found: dict[object, Any] = field(default_factory=dict, compare=False)  # by code
    right_answers: dict[object, Any] = field(default_factory=dict, compare=False)  # by case
    sliced_solutions: dict[str, Any] = field(default_factory=dict, compare=False)  # by task
    suites: dict[str, Suite] = field(default_factory=dict, compare=False)
    bank: Bank = field(default_factory=dict, compare=False)
    signatures: dict[str, Signature] = field(default_factory=dict, compare=False)  # by task
    session: Session | None = None  # for a self-check: it runs Matlab in place of Octave
    recordings: Callable[[str], Recordings] | None = None  # for a self-check, by task
    shelves: Path | None = None  # the folder where each student's verdicts are kept
    course_digest: str = ""  # as the run began
    task_digests: dict[str, str] = field(default_factory=dict, compare=False)

    def loaded(self, bank: Bank | None = None, *, lazy: bool = False) -> "Run":
        """With the checks and, unless given, cases drawn for its tasks and their prerequisites."""
        suites = load_suites(self.assignment, hidden=self.purpose == "grading", lazy=lazy)
        if bank is None:
            needed = {
                n for task in self.tasks for n in [task, *self.assignment.prerequisites(task)]
            }
            wanted = [suite for name, suite in suites.items() if name in needed]
            bank = draw_bank(self.assignment, wanted, self.seed, self.purpose)
            bank |= self._baselines([suite for suite in wanted if suite.task.is_exact], bank)
        emptied = replace(self, hints_found={}, right_answers={}, signatures={}, task_digests={})
        return replace(emptied, suites=suites, bank=bank, sliced_solutions={})

    @cached_property
    def reference(self) -> Work:
        return Work.of_reference(self.assignment)

    @cached_property
    def data_files(self) -> dict[str, bytes]:
        """Those that students were handed."""
        paths = {name: self.assignment.data_folder / name for name in self.assignment.data}
        return {name: path.read_bytes() for name, path in paths.items() if path.is_file()}

    def sandbox(self, *, preload: bool = True) -> Sandbox:
        protected = [*(self.assignment.root / package for package in PACKAGES), *self.private]
        protected += filter(None, [self.assignment.source])
        libraries, is_allowed = self.assignment.allowed_libraries, self.allow_unconfined
        return open_sandbox(libraries, protected, allow_unconfined=is_allowed, preload=preload)

    def worker(self, task: Task, setup: Setup) -> Worker:
        libraries = self.assignment.allowed_libraries
        job = Job(
            setup.program, libraries, task.barred, task.draws, setup.given_copies, task.is_exact
        )
        times = setup.program.allowance
        budget = Budget(times * task.seconds, task.call_seconds and times * task.call_seconds)
        return Worker(setup, job, budget, list(map(self._prerequisite, setup.put_right)))

    def is_read_once(self, task: Task) -> bool:
        """Where the answer is only typed in, a second reading of the file is a second guess."""
        return task.has_a_key or (self.purpose == "grading" and task.id in self._constants)

    @cached_property
    def _constants(self) -> set[str]:
        """The tasks whose solution is a number or a text, with nothing to compute."""
        return {
            task.id
            for task in self.assignment.tasks
            if task.kind == "variable"
            and self.reference.answers[task.id].mentions == {*task.answer_names}
            and (whole := self.reference.full_run(task.id))
            and whole.is_self_contained
            and whole.reads_globals
        }

    def amended(self, sandbox: Sandbox, task: Task, amendment: Sequence[Any] = ()) -> Worker:
        """For a task with no shape: the reference from top to bottom, then the amendment."""
        return self._reference_in(sandbox).worker(task, amendment)

    def _baselines(self, suites: list[Suite], bank: Bank) -> Bank:
        if not suites:
            return {}
        with closing(replace(self, allow_unconfined=True).sandbox()) as sandbox:
            return self._reference_in(sandbox).of(suites, bank)

    def _reference_in(self, sandbox: Sandbox) -> Baselines:
        return Baselines(self.reference, Workspace(sandbox, data=self.data_files), self.worker)

    def _prerequisite(self, name: str) -> Prerequisite:
        if (program := self.reference.answers[name].program) is None:
            raise GraderError("the reference does not define {name}", name)
        suite = self.suites[name]
        return Prerequisite(program, None if suite.task.is_exact else len(suite.parameters))
