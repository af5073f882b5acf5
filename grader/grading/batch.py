"""A class, on every core. Whatever happens, each submission gets its row."""

import multiprocessing
import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from grader.checks.suite import load_suites
from grader.course import PACKAGES, Assignment
from grader.errors import UnreadableError, UsageError
from grader.grading.exam import Exam, draw_exam
from grader.grading.submission import grade_contents, ungraded
from grader.intake import Submission, read_submission
from grader.language import Language, speak, tr
from grader.results import SubmissionResult, SubmissionStatus
from grader.sandbox.choosing import open_sandbox
from grader.sandbox.interface import Sandbox

Keeper = Callable[[str, Mapping[str, bytes]], None]  # given a student and their files


@dataclass(frozen=True)
class Run:
    assignment: Assignment
    tasks: tuple[str, ...]
    seed: int = 0
    follow_through: bool = False
    allow_unconfined: bool = False
    private: tuple[Path, ...] = ()  # no worker may read these: the submissions, the marks
    language: Language = "en"

    def exam(self, bank: bytes | None = None) -> Exam:
        """`bank` is one that this run has already drawn, in another process."""
        speak(self.language, self.assignment.folder)
        if not bank:
            return draw_exam(self.assignment, self.tasks, self.seed, "grading", self.follow_through)
        suites = load_suites(self.assignment, hidden=True)
        return Exam(self.assignment, suites, pickle.loads(bank), self.follow_through)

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
        return _ungraded(run, submission, "error", tr("The grader's own process died, twice."))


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
        return _ungraded(
            run, submission, "error", tr("The grader failed: {error!s:.500}.", error=error)
        )


@cache
def _desk(run: Run, bank: bytes) -> tuple[Exam, Sandbox]:
    """Set up once a process. The sandbox ends with it."""
    return run.exam(bank), run.sandbox()


def _ungraded(
    run: Run, submission: Submission, status: SubmissionStatus, reason: str
) -> SubmissionResult:
    return ungraded(submission, run.assignment.points(run.tasks), status, reason)
