"""Import the libraries once, then fork a worker on demand. It sees no course and no student."""

import gc
import importlib
import json
import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from grader.core.sandbox.affinity import release
from grader.core.sandbox.inside import cheap_forks, landlock, process, seccomp, server
from grader.core.sandbox.inside.readable import loaders, readable_paths
from grader.core.sandbox.protocol import Start

PR_SET_PDEATHSIG = 1

Confine = Callable[[Start], None]


def main() -> None:
    rules, modules = json.load(sys.stdin)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    confine = _confinement(rules[0], list(map(Path, rules[1]))) if rules else server.unconfined
    _import(modules)
    _serve(socket.socket(fileno=int(sys.argv[1])), confine)


def _serve(control: socket.socket, confine: Confine) -> None:
    bounds = process.resource_limits()
    _say(control, os.getpid())
    while True:
        request, descriptors, _, _ = socket.recv_fds(control, 4096, 2)
        match json.loads(request or "null"):
            case ["end", pid, grace]:
                _say(control, _end(pid, grace))
            case ["worker"]:
                if not (pid := _fork(control)):
                    server.serve(descriptors[0], descriptors[1], bounds, confine)
                _say(control, pid)
            case ["fork_server", *modules]:
                if not _fork(control):
                    release(os.getpid())  # its parent may be kept on one core
                    if not sys.modules.keys() >= {*modules}:
                        _import(modules)
                    _serve(socket.socket(fileno=descriptors[0]), confine)
            case _:  # the grader has gone
                for child in psutil.Process().children():
                    _end(child.pid, grace=0)
                os._exit(0)
        for descriptor in descriptors:
            os.close(descriptor)


def _import(modules: list[str]) -> None:
    gc.disable()  # imports make many objects, and little garbage
    for name in modules:
        with suppress(ImportError):  # it will fail again, in the tasks that need it
            importlib.import_module(name)
    cheap_forks.settle()
    gc.enable()


def _fork(control: socket.socket) -> int:
    if not (pid := os.fork()):
        control.close()
        landlock.libc.prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    return pid


def _say(control: socket.socket, answer: int | None) -> None:
    control.send(json.dumps(answer).encode())


def _confinement(libraries: list[str], protected: list[Path]) -> Confine:
    files, system_calls = landlock.Rules(*readable_paths(libraries, protected)), seccomp.Filter()

    def confine(start: Start) -> None:
        rules, calls = files, system_calls
        if other := start.executable:
            paths = readable_paths([], protected, map(Path, other.readable))
            rules = landlock.Rules(*paths, runnable=[Path(other.command[0]), *loaders()])
            calls = seccomp.Filter(seccomp.TO_EXECUTE)
        rules.restrict(writable=start.scratch)
        calls.load()

    return confine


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
