"""A pool of trusted processes that never outlive their parent.

Not multiprocessing's: that runs the caller's script again, imports from the current folder, which
may hold a student's `pickle.py`, and can be given an environment only by changing the caller's.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import lru_cache
from queue import SimpleQueue
from typing import IO, Any, ParamSpec, TypeVar, cast

from grader.core.errors import GraderError
from grader.core.sandbox.launching import ONE_THREAD, command

T = TypeVar("T")
P = ParamSpec("P")


class ProcessDied(GraderError):
    """During this job. The next one gets a new process."""


class Pool(ThreadPoolExecutor):
    """Each thread hands its jobs to a process of its own."""

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._last_jobs: dict[int, object] = {}  # one that comes again is not sent again
        self.is_open, self._lock = True, threading.Lock()

    def submit(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return super().submit(copy_context().run, self._run, job, (args, kwargs))  # its language

    def __exit__(self, *_: Any) -> None:
        with self._lock:
            self.is_open = False
        self.shutdown(wait=False, cancel_futures=True)
        for process in list(self._processes.values()):
            _end(process)
        self.shutdown()

    def _run(self, job: object, arguments: object) -> Any:
        with self._lock:
            if not self.is_open:
                raise ProcessDied("the pool is closed")
            if (thread := threading.get_ident()) not in self._processes:
                self._processes[thread], self._last_jobs[thread] = _start(), None
        process = self._processes[thread]
        try:
            new_job = b"" if job is self._last_jobs[thread] else pickle.dumps(job)
            _send(cast(IO[bytes], process.stdin), (new_job, pickle.dumps(arguments)))
            self._last_jobs[thread] = job
            has_raised, value = pickle.load(cast(IO[bytes], process.stdout))
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            _end(self._processes.pop(thread))
            raise ProcessDied("a grading process died") from error
        if has_raised:
            raise value
        return value


def main() -> None:
    reader, writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # a check may print
    gc.set_threshold(10_000)  # imports make many objects, and no garbage
    calls, job, unpickled = SimpleQueue[tuple[bytes, bytes]](), b"", lru_cache(1)(pickle.loads)
    threading.Thread(target=_listen, args=(reader, calls), daemon=True).start()
    while True:
        new_job, arguments = calls.get()
        try:
            function, (args, kwargs) = unpickled(job := new_job or job), pickle.loads(arguments)
            answer: tuple[bool, object] = False, function(*args, **kwargs)
        except Exception as error:
            answer = True, error
        _send(writer, answer)


def _listen(reader: IO[bytes], calls: SimpleQueue[tuple[bytes, bytes]]) -> None:
    """The pipe closes when the parent ends, however it does."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            calls.put(pickle.load(reader))
    os._exit(0)


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        command(__name__, is_watched=False),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | ONE_THREAD | {"PYTHONUTF8": "1"},
        start_new_session=sys.platform != "win32",  # Ctrl-C is the parent's to handle
    )


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    with suppress(OSError), process:
        pass


def _send(pipe: IO[bytes], value: object) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()
