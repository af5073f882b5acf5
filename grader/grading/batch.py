"""A class, on every core. Whatever happens, each submission gets its row."""

import dataclasses
import pickle
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from grader.checks.suite import Suite, load_suites
from grader.course import PACKAGES, Assignment
from grader.errors import GraderError, UnreadableError, UsageError
from grader.grading.exam import Exam, draw_exam
from grader.grading.processes import Pool
from grader.grading.submission import grade_contents, ungraded
from grader.intake import Contents, Submission
from grader.language import Language, speak, tr
from grader.results import SubmissionResult
from grader.sandbox.choosing import open_sandbox
from grader.sandbox.interface import Sandbox


class Script(NamedTuple):
    """A submission with its bytes, so that whoever grades it needs no disk."""

    submission: Submission
    contents: Contents

    @classmethod
    def of(cls, submission: Submission, contents: Contents) -> "Script":
        return cls(dataclasses.replace(submission, entries=()), contents)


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
        if bank:
            return Exam(self.assignment, self.suites(), pickle.loads(bank), self.follow_through)
        speak(self.language, self.assignment.folder)
        return draw_exam(self.assignment, self.tasks, self.seed, "grading", self.follow_through)

    def suites(self) -> dict[str, Suite]:
        speak(self.language, self.assignment.folder)
        return load_suites(self.assignment, hidden=True)

    def bank(self) -> bytes:
        return pickle.dumps(self.exam().bank)

    def sandbox(self) -> Sandbox:
        protected = [*(self.assignment.root / package for package in PACKAGES), *self.private]
        libraries = self.assignment.allowed_libraries
        return open_sandbox(libraries, protected, allow_unconfined=self.allow_unconfined)

    def failure(self, submission: Submission, error: BaseException) -> SubmissionResult:
        most = self.assignment.points(self.tasks)
        if isinstance(error, UnreadableError):
            return ungraded(submission, most, "unreadable", str(error))
        reason = tr("The grader failed: {error!s:.500}.", error=error)
        return ungraded(submission, most, "error", reason)


Graders = Callable[[Run, Iterator[Script]], Iterator[SubmissionResult]]  # the rows, as they come
Pending = Future[SubmissionResult]


@dataclass(frozen=True)
class LocalGraders:
    jobs: int

    def __call__(self, run: Run, scripts: Iterator[Script]) -> Iterator[SubmissionResult]:
        first = list(islice(scripts, self.jobs))
        with TemporaryDirectory(prefix="grader-bank-") as folder:
            bank, scripts = Path(folder, "bank"), chain(first, scripts)
            while suspects := (yield from _until_one_dies(run, bank, scripts, len(first))):
                for script in suspects:  # one of them may have killed it: try each alone
                    if (yield from _until_one_dies(run, bank, iter([script]), 1)):
                        yield run.failure(script.submission, GraderError("its process died, twice"))


def as_they_finish(
    submit: Callable[[Script], Pending], scripts: Iterator[Script], window: Callable[[], int]
) -> Iterator[tuple[Script, Pending]]:
    """Only a few submissions are in memory at once."""
    running: dict[Pending, Script] = {}
    while True:
        running |= {submit(s): s for s in islice(scripts, max(window() - len(running), 0))}
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), future


def grade_script(run: Run, bank: bytes, script: Script) -> SubmissionResult:
    try:
        return grade_contents(*script, _exam(run, bank), _sandbox(run), run.tasks)
    except UsageError:
        raise
    except Exception as error:
        if not isinstance(error, UnreadableError):
            _sandbox.cache_clear()  # it may be what broke
        return run.failure(script.submission, error)


# Each is set up once in a process. The sandbox ends with it.
_exam = lru_cache(1)(Run.exam)
_sandbox = lru_cache(1)(Run.sandbox)
_read = lru_cache(1)(Path.read_bytes)


def _until_one_dies(
    run: Run, bank: Path, scripts: Iterator[Script], jobs: int
) -> Generator[SubmissionResult, None, list[Script]]:
    """Return those that were under way when a grading process died."""
    suspects: list[Script] = []
    with Pool(jobs) as pool:
        if not bank.exists():
            drawn = pool.submit(_draw, run, bank)
            for _ in range(jobs - 1):
                pool.submit(_get_ready, run)
            drawn.result()
        submit = partial(pool.submit, partial(_grade, run, bank))
        for script, future in as_they_finish(submit, scripts, lambda: 0 if suspects else 2 * jobs):
            if isinstance(future.exception(), BrokenProcessPool):
                suspects.append(script)
            else:
                yield future.result()
    return suspects


def _draw(run: Run, bank: Path) -> None:
    bank.write_bytes(run.bank())


def _get_ready(run: Run) -> None:
    """While another process draws the cases. A failure comes back with the first submission."""
    run.suites()
    _sandbox(run)


def _grade(run: Run, bank: Path, script: Script) -> SubmissionResult:
    return grade_script(run, _read(bank), script)
