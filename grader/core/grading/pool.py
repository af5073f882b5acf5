"""A pool of trusted processes that never outlive their parent.

Not multiprocessing's: that runs the caller's script again, imports from the current folder, which
may hold a student's `pickle.py`, and can be given an environment only by changing the caller's.
"""

import os
import pickle
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from contextvars import copy_context
from typing import IO, Any, ParamSpec, TypeVar, cast

import psutil

from grader.core.errors import GraderError
from grader.core.grading import pooled
from grader.core.sandbox.affinity import CORES, keep_to
from grader.core.sandbox.launching import ONE_THREAD, REUSED_PAGES, command

T = TypeVar("T")
P = ParamSpec("P")

CAN_FORK = sys.platform == "linux"  # on macOS, a fork may crash


class ProcessDied(GraderError):
    """During this job. The next one gets a new process."""


class Pool(ThreadPoolExecutor):
    """Each thread hands its job to an idle process, or else starts one."""

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self._idle: list[Process] = []
        self._processes = ExitStack()
        self.is_open, self._lock = True, threading.Lock()

    def submit(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return super().submit(copy_context().run, self._run, job, (args, kwargs))  # its language

    def fork(self, count: int) -> None:
        """After the first job, copy its process. The copies share all that it has loaded."""
        if not (CAN_FORK and self._idle):
            return
        with self._lock, suppress(ProcessDied):
            first = cast(Started, self._idle.pop())
            family = [*[self._kept(first.fork()) for _ in range(count)], first]
            if len(family) == len(CORES):
                for process, core in zip(family, CORES, strict=True):
                    process.run(keep_to, ((core,), {}))
            self._idle += family

    def __exit__(self, *_: Any) -> None:
        with self._lock:
            self.is_open = False
        self.shutdown(wait=False, cancel_futures=True)
        self._processes.close()
        self.shutdown()

    def _kept(self, process: "Process") -> "Process":
        self._processes.callback(process.end)
        return process

    def _run(self, job: object, arguments: object) -> Any:
        with self._lock:
            if not self.is_open:
                raise ProcessDied("the pool is closed")
            process = self._idle.pop() if self._idle else self._kept(Started())
        try:
            has_raised, value = process.run(job, arguments)
        except BaseException:
            process.end()
            raise
        self._idle.append(process)
        if has_raised:
            raise value
        return value


class Process:
    def __init__(self, pid: int, jobs: IO[bytes], answers: IO[bytes]) -> None:
        self._process, self._jobs, self._answers = psutil.Process(pid), jobs, answers
        self._last_job: object = None  # one that comes again is not sent again

    def run(self, job: object, arguments: object) -> tuple[bool, Any]:
        new_job = b"" if job is self._last_job else pickle.dumps(job)
        message, self._last_job = (new_job, pickle.dumps(arguments)), job
        return cast(tuple[bool, Any], self._ask(message))

    def end(self) -> None:
        with suppress(psutil.Error):
            self._process.kill()
        for pipe in (self._answers, self._jobs):
            with suppress(OSError):
                pipe.close()

    def _ask(self, message: object) -> Any:
        try:
            pooled.send(self._jobs, message)
            return pickle.load(self._answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            raise ProcessDied("a grading process died") from error


class Started(Process):
    """A new Python."""

    def __init__(self) -> None:
        self._post, theirs = socket.socketpair()  # for the pipes of its forks
        self._their_post = theirs.fileno()
        with theirs:
            self._popen = popen = subprocess.Popen(
                command(pooled.__name__, is_watched=False),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | ONE_THREAD | REUSED_PAGES | {"PYTHONUTF8": "1"},
                pass_fds=[self._their_post] * CAN_FORK,
                start_new_session=sys.platform != "win32",  # Ctrl-C is the parent's to handle
            )
        super().__init__(popen.pid, cast(IO[bytes], popen.stdin), cast(IO[bytes], popen.stdout))

    def fork(self) -> Process:
        (their_jobs, jobs), (answers, their_answers) = os.pipe(), os.pipe()
        pipes = os.fdopen(jobs, "wb"), os.fdopen(answers, "rb")
        with suppress(OSError):  # then there is no answer
            socket.send_fds(self._post, [b"."], [their_jobs, their_answers])
        os.close(their_jobs)
        os.close(their_answers)
        return Process(self._ask(pooled.Fork(self._their_post)), *pipes)

    def end(self) -> None:
        super().end()
        self._post.close()
        self._popen.wait()
