"""Workers forked from a preloaded parent, under Landlock and seccomp. Linux only."""

import json
import os
import socket
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from grader.errors import GraderError
from grader.sandbox.interface import Setting, Worker
from grader.sandbox.launching import command, environment
from grader.sandbox.protocol import Job
from grader.sandbox.remote import RemoteWorker
from grader.sandbox.watchdog import Watchdog


class ConfinedSandbox:
    confined = True

    def __init__(self, libraries: Iterable[str], protected: Iterable[Path], preload: bool) -> None:
        """`protected` stays unreadable even where it lies among the libraries.

        Importing them all in advance pays for a class, and not for one file.
        """
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs, tempfile.TemporaryFile() as orders:
            orders.write(json.dumps([list(libraries), list(map(str, protected)), preload]).encode())
            orders.seek(0)
            self._zygote = subprocess.Popen(
                [*command("zygote"), str(theirs.fileno())],
                stdin=orders,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=environment(),
                cwd="/",
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # it ends with `_control`, and its workers with it
            )

    def start(self, job: Job, setting: Setting, watchdog: Watchdog) -> Worker:
        return RemoteWorker(Fork(self._control), job, setting, watchdog)

    def close(self) -> None:
        self._control.close()
        self._zygote.wait()


class Fork:
    def __init__(self, control: socket.socket) -> None:
        self._control = control
        (their_reader, writer), (reader, their_writer) = os.pipe(), os.pipe()
        self.reader: IO[bytes] = os.fdopen(reader, "rb")
        self.writer: IO[bytes] = os.fdopen(writer, "wb")
        try:
            self.pid: int = self._ask([], [their_reader, their_writer])
        finally:
            os.close(their_reader)
            os.close(their_writer)

    def end(self, grace: float) -> int | None:
        code: int | None = self._ask([self.pid, grace], [])
        return code

    def _ask(self, request: list[float], descriptors: list[int]):  # type: ignore[no-untyped-def]
        try:
            socket.send_fds(self._control, [json.dumps(request).encode()], descriptors)
            return json.loads(self._control.recv(64))
        except (OSError, ValueError) as error:
            raise GraderError("the process that starts workers has died") from error
