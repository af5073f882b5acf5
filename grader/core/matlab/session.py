"""For a self-check: the student's own Matlab or Octave runs their code, at its prompt.

Matlab has no pipes, so each side appends to a file that the other reads.
"""

import io
import os
import time
from pathlib import Path
from typing import IO, cast

import psutil

from grader.core.matlab import wire
from grader.core.matlab.octave import MatlabInterpreter, SignatureOf
from grader.core.sandbox.interface import Interpreter, Setting
from grader.core.sandbox.protocol import Executable, Job, read_message, write_message
from grader.core.sandbox.scratch import Scratch
from grader.core.sandbox.watchdog import Watchdog

POLL_SECONDS = 0.001


class Tail(io.FileIO):
    """A file that is still being written."""

    def __init__(self, path: Path, writer: int) -> None:
        super().__init__(path)
        self._closing, self._writer = path.with_name("closed"), writer

    def read(self, size: int | None = -1, /) -> bytes:
        data = b""
        while len(data := data + super().read((size or 0) - len(data))) < (size or 0):
            if self._closing.exists() or not psutil.pid_exists(self._writer):
                raise KeyboardInterrupt  # as the student has, at the prompt
            time.sleep(POLL_SECONDS)
        return data


class Prompt:
    def __init__(self, mailbox: Path, pid: int) -> None:
        self.pid = os.getpid()
        self.reader = cast(IO[bytes], Tail(mailbox / "answers", pid))
        self.writer: IO[bytes] = (mailbox / "questions").open("ab")

    def __call__(
        self, job: Job, setting: Setting, watchdog: Watchdog, signature_of: SignatureOf
    ) -> Interpreter:
        return Visit(self, job, setting, watchdog, signature_of)

    def send(self, *message: object) -> None:
        write_message(self.writer, wire.pack(message))

    def end(self, grace: float) -> int | None:
        """It may be in the middle of some calls, each of which then fails."""
        self.send("leave", "")
        while wire.unpack(read_message(self.reader))[0] != "left":
            self.send("leave", "")
        return None


class Visit(MatlabInterpreter):
    """The prompt goes to a task's folder, and comes back."""

    def _start(self, job: Job, setting: Setting, executable: Executable | None = None) -> None:
        self._scratch = Scratch(setting.files, job.program.main)
        cast(Prompt, self._process).send("enter", str(self._scratch.folder))

    def _end(self, grace: float) -> int | None:
        """The files stay open, for the next task."""
        was_running, self._ended = not self._ended, True
        return self._process.end(grace) if was_running else None
