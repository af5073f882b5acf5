"""A subprocess for each worker, on any system. It contains accidents, and confines nothing."""

import subprocess
import tempfile
from contextlib import suppress
from typing import IO, cast

import psutil

from grader.sandbox.interface import Setting, Worker
from grader.sandbox.launching import command, environment
from grader.sandbox.protocol import Job
from grader.sandbox.remote import RemoteWorker
from grader.sandbox.watchdog import Watchdog


class PlainSandbox:
    confined = False

    def start(self, job: Job, setting: Setting, watchdog: Watchdog) -> Worker:
        return RemoteWorker(Subprocess(), job, setting, watchdog)

    def close(self) -> None:
        """Nothing outlives its workers."""


class Subprocess:
    def __init__(self) -> None:
        self._popen = subprocess.Popen(
            command("worker"),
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
