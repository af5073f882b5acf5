"""Make a worker's process quiet and bounded."""

import builtins
import io
import os
import sys
import tempfile
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from grader.core.sandbox import limits
from grader.core.sandbox.launching import WORKER_USER
from grader.core.sandbox.protocol import Executable

# Confinement refuses these anyway. Here they are refused with a reason, and on any system.
BARRED_EVENTS = {
    **dict.fromkeys(
        ["subprocess.Popen", "os.system", "os.exec", "os.fork", "os.forkpty", "os.posix_spawn"],
        "a task may not start a process",
    ),
    **dict.fromkeys(
        ["socket.connect", "socket.bind", "socket.sendto", "socket.getaddrinfo"],
        "a task has no network",
    ),
}

Bounds = list[Callable[[], None]]


def prepare(scratch: str, folder: str, bounds: Bounds) -> None:
    os.chdir(folder)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = scratch
    sys.argv = [""]
    sys.dont_write_bytecode = True
    _silence()
    for set_limit in bounds:
        with suppress(ValueError):  # it is lower already, or macOS does not have it
            set_limit()
    sys.addaudithook(_refuse_barred_events)


def become(executable: Executable, reader: int, writer: int) -> None:
    """Its standard input and output are the line to the grader. Every limit is inherited."""
    os.dup2(reader, 0)
    os.dup2(writer, 1)
    os.closerange(3, limits.OPEN_FILES)
    environment = {**os.environ, **executable.environment}
    del BARRED_EVENTS["os.exec"]
    os.execve(executable.command[0], executable.command, environment)


def step_down(scratch: str) -> None:
    """Where root cannot confine, it can still hand the worker to the user that it names."""
    if not (name := os.environ.get(WORKER_USER)):
        return
    import pwd

    import matplotlib.font_manager  # noqa: F401 (its cache is root's)

    user, folder = pwd.getpwnam(name), Path(scratch)
    folder.parent.chmod(0o711)
    for path in (folder, *folder.rglob("*")):
        os.chown(path, user.pw_uid, user.pw_gid)
    os.setgroups([])
    os.setgid(user.pw_gid)
    os.setuid(user.pw_uid)


class Sink(io.RawIOBase):
    written = 0

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        self.written += len(data)
        if self.written > limits.OUTPUT_BYTES:
            raise OSError(f"more than {limits.OUTPUT_BYTES // limits.MB} MB of output")
        return len(data)


def _silence() -> None:
    warnings.simplefilter("ignore")
    sink = sys.stdout = sys.stderr = io.TextIOWrapper(Sink(), "utf-8", errors="replace")
    real_print = print

    def cheap_print(*values: object, file: Any = None, **options: Any) -> None:
        """Formatting an array at each iteration can cost more than the iteration."""
        if (file or sys.stdout) is sink:
            values = tuple(value for value in values if isinstance(value, str))
        real_print(*values, file=file, **options)

    builtins.print = cheap_print


def resource_limits(own_bytes: int = 0) -> Bounds:
    """For this process as it now is, or for a fork of it."""
    if sys.platform == "win32":
        return []
    import resource

    values = {
        resource.RLIMIT_AS: (own_bytes or psutil.Process().memory_info().vms) + limits.MEMORY_BYTES,
        resource.RLIMIT_FSIZE: limits.FILE_BYTES,
        resource.RLIMIT_NOFILE: limits.OPEN_FILES,
        resource.RLIMIT_CORE: 0,
    }
    return [partial(resource.setrlimit, limit, (most, most)) for limit, most in values.items()]


def _refuse_barred_events(event: str, _: object) -> None:
    if event in BARRED_EVENTS:
        raise PermissionError(BARRED_EVENTS[event])
