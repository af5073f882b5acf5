"""Choose a sandbox by trying confinement on canary files, not by reading version numbers."""

import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from grader.core.course import ENGINE
from grader.core.errors import GraderError, UsageError
from grader.core.language import tr
from grader.core.loading.work import Work
from grader.core.sandbox.confined import ConfinedSandbox
from grader.core.sandbox.errors import StudentError
from grader.core.sandbox.interface import Sandbox, Setting
from grader.core.sandbox.plain import PlainSandbox
from grader.core.sandbox.protocol import Job
from grader.core.sandbox.remote import ConfinementError
from grader.core.sandbox.watchdog import Budget, Watchdog

PROBE = Path(__file__).with_name("inside") / "probe.py"


class Unconfined(UsageError):
    """Its cause is the machine's ConfinementError."""


def open_sandbox(
    libraries: Sequence[str],
    protected: Sequence[Path],
    *,
    allow_unconfined: bool,
    preload: bool = True,
) -> Sandbox:
    try:
        return open_confined(libraries, protected, preload)
    except ConfinementError as error:
        if allow_unconfined:
            return PlainSandbox()
        raise Unconfined(
            "Student code cannot be confined here ({error}): grade on Linux 5.13 or later with "
            "Landlock enabled and libseccomp2 installed (a virtual machine will do; a container "
            "has only its host's kernel), or pass --allow-unconfined if you trust every "
            "submission.",
            error,
        ) from error


def open_confined(
    libraries: Sequence[str], protected: Sequence[Path], preload: bool = True
) -> Sandbox:
    if sys.platform != "linux":
        raise ConfinementError("this system is not Linux")
    with ExitStack() as on_failure:
        sandbox = ConfinedSandbox(libraries, [ENGINE, *protected], preload)
        on_failure.callback(sandbox.close)
        if holes := escapes(sandbox):
            raise ConfinementError("a test worker could {holes:and}", map(tr, holes))
        on_failure.pop_all()
    return sandbox


def escapes(sandbox: Sandbox) -> list[str]:
    """What a worker of this sandbox can do, and should not."""
    program = Work({PROBE.name: PROBE.read_bytes()}, ["escapes"]).answers["escapes"].program
    assert program is not None
    with (
        tempfile.NamedTemporaryFile(prefix="grader-canary-") as canary,
        closing(Watchdog()) as watchdog,
        closing(sandbox.start(Job(program, ()), Setting(), watchdog)) as worker,
    ):
        try:
            with watchdog.timing(Budget(30)):
                worker.load()
                return list(worker.call([canary.name], {}).value)
        except StudentError as error:
            raise GraderError("the sandbox's self-test did not run: {error!r}", error) from error
