"""A subprocess for each worker, on any system. It contains accidents, and confines nothing."""

import subprocess
import tempfile
from collections import deque
from contextlib import suppress
from typing import IO, cast

import psutil

from grader.core.sandbox.interface import Interpreter, Setting
from grader.core.sandbox.launching import command, environment
from grader.core.sandbox.protocol import Job
from grader.core.sandbox.remote import Process, RemoteInterpreter
from grader.core.sandbox.watchdog import Watchdog


class PlainSandbox:
    confined = False

    def __init__(self, spares: int = 0) -> None:
        """That many Pythons are started before they are needed, on the other cores."""
        self._spares = deque(Subprocess() for _ in range(spares))

    def start(self, job: Job, setting: Setting, watchdog: Watchdog) -> Interpreter:
        return RemoteInterpreter(self.spawn(job, watchdog), job, setting, watchdog)

    def spawn(self, job: Job, watchdog: Watchdog) -> Process:
        self._spares.append(Subprocess())
        return self._spares.popleft()

    def close(self) -> None:
        while self._spares:
            spare = self._spares.pop()
            with spare.reader, spare.writer:
                spare.end(grace=0)


class Subprocess:
    def __init__(self) -> None:
        self._popen = subprocess.Popen(
            command("grader.core.sandbox.inside.server"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment(),
            cwd=tempfile.gettempdir(),
        )
        self.pid = self._popen.pid
        self.reader = cast(IO[bytes], self._popen.stdout)
        self.writer = cast(IO[bytes], self._popen.stdin)

    def end(self, grace: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._popen.wait(grace)
        with suppress(psutil.Error):
            for child in psutil.Process(self.pid).children(recursive=True):
                child.kill()
        self._popen.kill()
        self._popen.wait()
        return None
