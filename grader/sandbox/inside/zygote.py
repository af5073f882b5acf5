"""Import the libraries once, then fork a worker on demand. It sees no course and no student."""

import ctypes
import gc
import importlib
import json
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from pathlib import Path

from grader.sandbox.inside import landlock, seccomp, worker
from grader.sandbox.inside.readable import readable_paths

PR_SET_PDEATHSIG = 1


def main() -> None:
    control = socket.socket(fileno=int(sys.argv[1]))
    libraries, protected, preloaded = json.load(sys.stdin)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for name in preloaded:
        importlib.import_module(name)
    confine = _confinement(libraries, list(map(Path, protected)))
    gc.freeze()  # or a worker's first collection copies every page
    while True:
        request, pipes, _, _ = socket.recv_fds(control, 64, 2)
        if not request:
            os._exit(0)
        answer = _fork(control, pipes, confine) if pipes else _end(*json.loads(request))
        control.send(json.dumps(answer).encode())


def _confinement(libraries: list[str], protected: list[Path]) -> Callable[[str], None]:
    files, listings = readable_paths(libraries, protected)
    system_calls = seccomp.Filter()

    def confine(scratch: str) -> None:
        landlock.restrict(readable=files, listable=listings, writable=Path(scratch))
        system_calls.load()

    return confine


def _fork(control: socket.socket, pipes: list[int], confine: Callable[[str], None]) -> int:
    if (pid := os.fork()) == 0:
        control.close()
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        worker.serve(pipes[0], pipes[1], confine)
    for pipe in pipes:
        os.close(pipe)
    return pid


def _end(pid: int, grace: float) -> int | None:
    deadline = time.monotonic() + grace
    while time.monotonic() < deadline:
        ended, status = os.waitpid(pid, os.WNOHANG)
        if ended:
            return os.waitstatus_to_exitcode(status)
        time.sleep(0.002)
    os.kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)
    return None
