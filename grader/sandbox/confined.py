"""Workers forked from a preloaded parent, under Landlock and seccomp. Linux only."""

import json
import os
import socket
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from grader.errors import GraderError
from grader.sandbox.huddle import release
from grader.sandbox.interface import Setting, Worker
from grader.sandbox.launching import command, environment
from grader.sandbox.protocol import Job
from grader.sandbox.remote import RemoteWorker
from grader.sandbox.watchdog import Watchdog

# A fork costs in proportion to what its parent has imported, so each program gets the lightest
# parent that has its libraries.
NUMPY = ("numpy.linalg", "numpy.ma", "numpy.random")
SCIPY = (*NUMPY, "scipy.linalg", "scipy.special")
EVERYTHING = (
    *(*SCIPY, "scipy.io", "scipy.optimize", "pandas", "sklearn.svm", "sklearn.linear_model"),
    *("matplotlib.pyplot", "grader.sandbox.inside.rehearsal"),
)


class ConfinedSandbox:
    confined = True

    def __init__(self, libraries: Iterable[str], protected: Iterable[Path], preload: bool) -> None:
        """`protected` stays unreadable even where it lies among the libraries.

        Importing them all in advance pays for a class, and not for one file.
        """
        self._choices = (NUMPY, SCIPY, EVERYTHING) if preload else (NUMPY,)
        self._process, first = _launch([list(libraries), list(map(str, protected)), NUMPY])
        self._zygotes: dict[tuple[str, ...], Zygote] = {NUMPY: first}

    def start(self, job: Job, setting: Setting, watchdog: Watchdog) -> Worker:
        needed = job.program.packages
        enough = (c for c in self._choices if needed <= {"numpy", *c})
        if (modules := next(enough, self._choices[-1])) not in self._zygotes:
            self._zygotes[modules] = self._zygotes[NUMPY].offspring(modules)
        watchdog.huddle.add(self._zygotes[modules].pid)
        watchdog.huddle.gather()
        return RemoteWorker(Fork(self._zygotes[modules]), job, setting, watchdog)

    def close(self) -> None:
        for zygote in self._zygotes.values():
            zygote.control.close()
        self._process.wait()


class Zygote:
    """It ends with `control`, and its workers with it."""

    def __init__(self, control: socket.socket, pid: int) -> None:
        self.control, self.pid = control, pid
        self._answer()  # once it has imported its modules

    def offspring(self, modules: Sequence[str]) -> "Zygote":
        """One that imports more."""
        control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            pid = self.ask(["zygote", *modules], [theirs.fileno()])
        release(pid)
        return Zygote(control, pid)

    def ask(self, request: list[object], descriptors: Sequence[int] = ()) -> Any:
        with suppress(OSError):  # then there is no answer
            socket.send_fds(self.control, [json.dumps(request).encode()], descriptors)
        return self._answer()

    def _answer(self) -> Any:
        try:
            return json.loads(self.control.recv(64))
        except (OSError, ValueError) as error:
            raise GraderError("the process that starts workers has died") from error


def _launch(orders: object) -> tuple[subprocess.Popen[bytes], Zygote]:
    control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs, tempfile.TemporaryFile() as file:
        file.write(json.dumps(orders).encode())
        file.seek(0)
        process = subprocess.Popen(
            [*command("zygote"), str(theirs.fileno())],
            stdin=file,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment(),
            cwd="/",
            pass_fds=[theirs.fileno()],
            start_new_session=True,
        )
    return process, Zygote(control, process.pid)


class Fork:
    def __init__(self, zygote: Zygote) -> None:
        self._zygote = zygote
        (their_reader, writer), (reader, their_writer) = os.pipe(), os.pipe()
        self.reader: IO[bytes] = os.fdopen(reader, "rb")
        self.writer: IO[bytes] = os.fdopen(writer, "wb")
        try:
            self.pid: int = zygote.ask(["worker"], [their_reader, their_writer])
        finally:
            os.close(their_reader)
            os.close(their_writer)

    def end(self, grace: float) -> int | None:
        code: int | None = self._zygote.ask(["end", self.pid, grace])
        return code
