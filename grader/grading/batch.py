"""A class, on every core. Whatever happens, each submission gets its row."""

import multiprocessing
import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from grader.checks.bank import Purpose, draw_bank
from grader.checks.suite import load_suites
from grader.course import PACKAGES, Assignment
from grader.errors import UnreadableError, UsageError
from grader.grading.marking import Exam
from grader.grading.submission import grade_contents
from grader.intake import Submission, read_submission
from grader.results import SubmissionResult, SubmissionStatus
from grader.sandbox.choosing import open_sandbox
from grader.sandbox.interface import Sandbox

Keeper = Callable[[str, Mapping[str, bytes]], None]  # given a student and their files


@dataclass(frozen=True)
class Run:
    assignment: Assignment
    tasks: tuple[str, ...]
    seed: int = 0
    purpose: Purpose = "grading"
    follow_through: bool = False
    allow_unconfined: bool = False
    private: tuple[Path, ...] = ()  # no worker may read these: the submissions, the marks

    def exam(self, bank: bytes | None = None) -> Exam:
        """`bank` is one that this run has already drawn, in another process."""
        suites = load_suites(self.assignment, hidden=self.purpose == "grading")
        if bank:
            return Exam(self.assignment, suites, pickle.loads(bank), self.follow_through)
        needed = {n for task in self.tasks for n in [task, *self.assignment.prerequisites(task)]}
        wanted = [suite for name, suite in suites.items() if name in needed]
        drawn = draw_bank(self.assignment, wanted, self.seed, self.purpose)
        return Exam(self.assignment, suites, drawn, self.follow_through)

    def sandbox(self) -> Sandbox:
        protected = [*(self.assignment.root / package for package in PACKAGES), *self.private]
        libraries = self.assignment.allowed_libraries
        return open_sandbox(libraries, protected, allow_unconfined=self.allow_unconfined)


def grade_all(
    run: Run, submissions: Sequence[Submission], jobs: int, keep: Keeper | None = None
) -> Iterator[SubmissionResult]:
    """The rows, as they come."""
    bank = pickle.dumps(run.exam().bank)
    waiting = list(submissions)
    while waiting:
        with pool(min(jobs, len(waiting))) as processes:
            futures = {processes.submit(_grade, run, bank, s, keep): s for s in waiting}
            try:
                for future in as_completed(futures):
                    if not isinstance(future.exception(), BrokenProcessPool):
                        waiting.remove(futures[future])
                        yield future.result()
            finally:
                processes.shutdown(cancel_futures=True)
        # A grading process died, at work on one of the first in line: try those one by one.
        suspects, waiting = waiting[:jobs], waiting[jobs:]
        yield from (_grade_alone(run, bank, submission, keep) for submission in suspects)


def pool(size: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"))


def _grade_alone(
    run: Run, bank: bytes, submission: Submission, keep: Keeper | None
) -> SubmissionResult:
    try:
        with pool(1) as process:
            return process.submit(_grade, run, bank, submission, keep).result()
    except BrokenProcessPool:
        return _ungraded(run, submission, "error", "The grader's own process died, twice.")


def _grade(run: Run, bank: bytes, submission: Submission, keep: Keeper | None) -> SubmissionResult:
    try:
        exam, sandbox = _desk(run, bank)
        contents = read_submission(submission)
        if keep:
            keep(submission.student, contents.files)
        return grade_contents(submission, contents, exam, sandbox, run.tasks)
    except UnreadableError as error:
        return _ungraded(run, submission, "unreadable", str(error))
    except UsageError:
        raise
    except Exception as error:
        _desk.cache_clear()  # the sandbox itself may be what broke
        return _ungraded(run, submission, "error", f"The grader failed: {error!s:.500}.")


@cache
def _desk(run: Run, bank: bytes) -> tuple[Exam, Sandbox]:
    """Set up once a process. The sandbox ends with it."""
    return run.exam(bank), run.sandbox()


def _ungraded(
    run: Run, submission: Submission, status: SubmissionStatus, reason: str
) -> SubmissionResult:
    return SubmissionResult(
        student=submission.student,
        name=submission.name,
        status=status,
        max_score=run.assignment.points(run.tasks),
        reason=reason,
        flags=submission.flags,
    )
