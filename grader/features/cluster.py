"""Grading on the workers of a Dask scheduler, which share no disk with the instructor."""

import dataclasses
import pickle
import socket
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import lru_cache, partial
from importlib.util import find_spec
from pathlib import Path

from grader.core.course import Course
from grader.core.errors import GraderError, UsageError
from grader.core.grading.batch import Rows, Upload, as_they_finish, draw_cases, grade_upload
from grader.core.grading.pool import Pool
from grader.core.grading.provenance import Provenance, provenance_of
from grader.core.grading.run import Run
from grader.core.grading.submission import ungraded
from grader.core.language import Language, speaking, tr
from grader.core.results import SubmissionResult
from grader.core.sandbox.choosing import Unconfined

_one_at_a_time = threading.Lock()  # a worker has one sandbox


@dataclasses.dataclass(frozen=True)
class ClusterGraders:
    address: str
    say: Callable[[list[str]], object]

    def __call__(self, run: Run, uploads: Iterator[Upload]) -> Rows:
        if not find_spec("distributed"):
            raise UsageError('--scheduler needs Dask: in the repository, pip install ".[dask]".')
        from distributed import Client, KilledWorker

        try:
            client = Client(self.address, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise UsageError(
                "No Dask scheduler answers at {address}: {error}.", self.address, error
            ) from error
        with client, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            if not client.nthreads():
                self.say([tr("Waiting for a worker...")])
            # A task, not scattered data, so that it outlives the workers that hold it.
            with Pool(1) as pool:
                orders = run, provenance_of(run), pool.submit(draw_cases, run).result()
            shared = client.submit(bytes, pickle.dumps(orders), pure=False)
            submit = partial(client.get_executor(pure=False).submit, _grade, shared, run.language)
            for upload, future in as_they_finish(
                submit, uploads, lambda: 2 * len(client.nthreads()) + 1
            ):
                try:
                    yield future.result()
                except KilledWorker as error:
                    yield ungraded(run, upload.submission, error)
                except CancelledError as error:
                    raise GraderError("the scheduler was lost; run again to resume") from error


def _grade(orders: bytes, language: Language, upload: Upload) -> SubmissionResult:
    with _one_at_a_time, speaking(language):
        run, bank = _accepted(orders)
        try:
            return grade_upload(run, bank, upload)
        except Unconfined as error:
            raise UsageError(
                "The worker on {host} refuses: Student code cannot be confined there ({cause}).",
                socket.gethostname(),
                error.__cause__,
            ) from None


@lru_cache(1)
def _accepted(orders: bytes) -> tuple[Run, bytes]:
    """The run, on this machine's own copy of the course, and never unconfined."""
    run: Run
    wanted: Provenance
    run, wanted, bank = pickle.loads(orders)
    differences = [tr("the course")]
    for root in (Path.cwd(), run.assignment.root, None):  # the first to have this assignment
        with suppress(UsageError):
            assignment = Course(root).assignment(run.assignment.id)
            here = dataclasses.replace(run, assignment=assignment, allow_unconfined=False)
            if not (differences := provenance_of(here).changes(wanted)):
                return here, bank
            break
    raise UsageError(
        "The worker on {host} has another version of {differences:and}: install the same, and "
        "restart it.",
        socket.gethostname(),
        differences,
    )
