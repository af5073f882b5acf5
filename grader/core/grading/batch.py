"""A class, on every core. Whatever happens, each submission gets its row."""

import dataclasses
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, islice
from typing import NamedTuple

import psutil

from grader.core import importing
from grader.core.errors import GraderError, UnreadableError, UsageError
from grader.core.grading.pool import CAN_FORK, Pool, ProcessDied
from grader.core.grading.run import Run
from grader.core.grading.submission import grade_contents, ungraded
from grader.core.grading.validating import validate
from grader.core.intake import Contents, Submission
from grader.core.language import speaking
from grader.core.results import SubmissionResult
from grader.core.sandbox.forking import ForkingSandbox


class Upload(NamedTuple):
    """A submission with its bytes, so that whoever grades it needs no disk."""

    submission: Submission
    contents: Contents

    @classmethod
    def of(cls, submission: Submission, contents: Contents) -> "Upload":
        return cls(dataclasses.replace(submission, entries=()), contents)


Rows = Generator[SubmissionResult, None, None]  # as they come
Graders = Callable[[Run, Iterator[Upload]], Rows]
Pending = Future[SubmissionResult]


@dataclass(frozen=True)
class LocalGraders:
    jobs: int

    def __call__(self, run: Run, uploads: Iterator[Upload]) -> Rows:
        jobs = len(first := list(islice(uploads, self.jobs)))
        with Pool(jobs) as pool:
            cases, can_be_forked = pool.submit(_get_ready, run, jobs > 1).result()
            pool.fork((jobs - 1) * can_be_forked)
            validated = pool.submit(_validate, run, cases)
            # The cases go through the pipe: a file of them would outlive a run that is killed.
            submit = partial(pool.submit, partial(grade_upload, run, cases))
            rows = _rows(run, submit, chain(first, uploads), 2 * jobs)
            early = []  # the other cores do not wait for the reference, but their results do
            while not validated.done() and (row := next(rows, None)):
                early.append(row)
            validated.result()
            yield from chain(early, rows)


def _rows(
    run: Run, submit: Callable[[Upload], Pending], uploads: Iterator[Upload], window: int
) -> Rows:
    for upload, future in as_they_finish(submit, uploads, lambda: window):
        if isinstance(future.exception(), ProcessDied):
            future = submit(upload)
        if isinstance(future.exception(), ProcessDied):
            yield ungraded(run, upload.submission, GraderError("its process died, twice"))
        else:
            yield future.result()


def as_they_finish(
    submit: Callable[[Upload], Pending], uploads: Iterator[Upload], window: Callable[[], int]
) -> Iterator[tuple[Upload, Pending]]:
    """Only a few submissions are in memory at once."""
    running: dict[Pending, Upload] = {}
    while True:
        running |= {submit(u): u for u in islice(uploads, max(window() - len(running), 0))}
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), future


def draw_cases(run: Run) -> bytes:
    """And try the reference on them."""
    _validate(run, cases := _draw(run))
    return cases


def _draw(run: Run) -> bytes:
    with speaking(run.language, run.assignment.folder):
        return importing.dumps(run.loaded(lazy=True).bank)


def _validate(run: Run, cases: bytes) -> None:
    if not run.is_validated:
        with speaking(run.language, run.assignment.folder):
            validate(_loaded(run, cases))


def grade_upload(run: Run, cases: bytes, upload: Upload) -> SubmissionResult:
    with speaking(run.language, run.assignment.folder):
        try:
            return grade_contents(*upload, _loaded(run, cases), _sandbox(run), run.tasks)
        except UsageError:
            raise
        except Exception as error:
            if not isinstance(error, UnreadableError):
                _sandbox.cache_clear()  # it may be what broke
            return ungraded(run, upload.submission, error)


# Each is set up once in a grading process, which serves one run. The sandbox ends with it.
_sandbox = lru_cache(1)(Run.sandbox)


@lru_cache(1)
def _loaded(run: Run, cases: bytes) -> Run:
    return run.loaded(importing.loads(run.assignment.root, cases), lazy=True)


def _get_ready(run: Run, is_shared: bool) -> tuple[bytes, bool]:
    """The cases, and whether the other jobs may be copies of this process."""
    if not (is_shared and CAN_FORK):
        return _draw(run), False
    with suppress(Exception):  # a failure here comes back with the first submission
        if isinstance(sandbox := _sandbox(run), ForkingSandbox):
            sandbox.expect(filter(None, (run.reference.answers[t].program for t in run.tasks)))
            sandbox.share()
    before, cases = _held(), _draw(run)
    with speaking(run.language, run.assignment.folder):
        _loaded(run, cases)
    return cases, _held() == before


def _held() -> tuple[int, int]:
    """A course may start threads, which a fork loses, or keep a file open, which forks share."""
    return psutil.Process().num_threads(), psutil.Process().num_fds()
