"""Where Matlab joins Python. From here on, a task is a program and a worker, in any language."""

from collections.abc import Mapping
from functools import partial

from grader.core.grading.run import Run
from grader.core.grading.signatures import signature_of
from grader.core.loading.work import Work
from grader.core.matlab.octave import WithOctave, absence, installation
from grader.core.matlab.reading import is_matlab
from grader.core.matlab.work import read_work
from grader.core.sandbox.interface import Sandbox
from grader.core.sandbox.worker import Workspace


def work_of(run: Run, files: Mapping[str, bytes]) -> Work:
    can_run = not any(map(is_matlab, files)) or run.session or installation()
    return read_work(run.assignment, files, "" if can_run else absence())


def workspace_of(run: Run, sandbox: Sandbox, files: Mapping[str, bytes]) -> Workspace:
    return Workspace(WithOctave(sandbox, partial(signature_of, run), run.session), files)


def interpreter_of(files: Mapping[str, bytes]) -> str:
    """Beside Python, and as far as a mark depends on it."""
    if not any(map(is_matlab, files)):
        return ""
    return octave.version if (octave := installation()) else "no Octave"
