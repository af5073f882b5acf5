"""Grading on the workers of a Dask scheduler, which share no disk with the instructor."""

import dataclasses
import pickle
import socket
import sys
import threading
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import lru_cache, partial
from importlib.util import find_spec
from pathlib import Path

from grader.course import Course
from grader.errors import GraderError, UsageError
from grader.gradebook.provenance import Provenance
from grader.gradebook.updating import provenance_of
from grader.grading.batch import Run, Script, as_they_finish, grade_script
from grader.language import speak
from grader.results import SubmissionResult

_one_at_a_time = threading.Lock()  # a process has one sandbox, one course and one language


@dataclasses.dataclass(frozen=True)
class ClusterGraders:
    address: str

    def __call__(self, run: Run, scripts: Iterator[Script]) -> Iterator[SubmissionResult]:
        if not find_spec("distributed"):
            raise UsageError('--scheduler needs Dask: in the repository, pip install ".[dask]".')
        from distributed import Client, KilledWorker

        try:
            client = Client(self.address, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise UsageError(f"No Dask scheduler answers at {self.address}: {error}.") from error
        with client, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            if not client.nthreads():
                print("Waiting for a worker...", file=sys.stderr)
            # A task, not scattered data, so that it outlives the workers that hold it.
            orders = run, provenance_of(run), run.bank()
            shared = client.submit(bytes, pickle.dumps(orders), pure=False)
            submit = partial(client.get_executor(pure=False).submit, _grade, shared)
            for script, future in as_they_finish(
                submit, scripts, lambda: 2 * len(client.nthreads()) + 1
            ):
                try:
                    yield future.result()
                except KilledWorker as error:
                    yield run.failure(script.submission, error)
                except CancelledError as error:
                    raise GraderError("the scheduler was lost; run again to resume") from error


def _grade(orders: bytes, script: Script) -> SubmissionResult:
    with _one_at_a_time:
        run, bank = _accepted(orders)
        speak(run.language, run.assignment.folder)
        try:
            return grade_script(run, bank, script)
        except UsageError as error:
            cause = str(error).partition(", or pass --allow-unconfined")[0].rstrip(".")
            raise UsageError(f"The worker on {socket.gethostname()} refuses: {cause}.") from None


@lru_cache(1)
def _accepted(orders: bytes) -> tuple[Run, bytes]:
    """The run, on this machine's own copy of the course, and never unconfined."""
    run: Run
    wanted: Provenance
    run, wanted, bank = pickle.loads(orders)
    differences = ["the course"]
    for root in (Path.cwd(), run.assignment.root, None):  # the first to have this assignment
        with suppress(UsageError):
            assignment = Course(root).assignment(run.assignment.id)
            here = dataclasses.replace(run, assignment=assignment, allow_unconfined=False)
            if not (differences := provenance_of(here).changes(wanted)):
                return here, bank
            break
    raise UsageError(
        f"The worker on {socket.gethostname()} has another version of {' and '.join(differences)}: "
        "install the same, and restart it."
    )
