"""Workers forked from a parent that has imported their libraries. Linux only."""

import json
import os
import socket
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import IO, Any

from grader.core.errors import GraderError
from grader.core.loading.program import Program
from grader.core.sandbox.interface import Interpreter, Setting
from grader.core.sandbox.launching import command, environment
from grader.core.sandbox.protocol import Job
from grader.core.sandbox.remote import Process, RemoteInterpreter
from grader.core.sandbox.watchdog import Watchdog

# A fork costs in proportion to what its parent has imported, so each program gets the lightest
# parent that has its libraries.
NUMPY = ("numpy.linalg", "numpy.ma", "numpy.random")
SCIPY = (*NUMPY, "scipy.linalg", "scipy.special")
EVERYTHING = (
    *(*SCIPY, "scipy.io", "scipy.optimize", "pandas", "sklearn.svm", "sklearn.linear_model"),
    *("matplotlib.pyplot", "grader.core.sandbox.inside.warm_up"),
)

Rules = tuple[list[str], list[str]]  # the libraries that may be read, and the paths that may not


def lightest(needed: frozenset[str]) -> tuple[str, ...]:
    return next((m for m in (NUMPY, SCIPY) if needed <= {"numpy", *m}), EVERYTHING)


class ForkingSandbox:
    def __init__(self, preload: bool, rules: Rules | None = None) -> None:
        """Without `rules` it confines nothing.

        Importing all the libraries at once pays for a class, and not for one file.
        """
        self.confined, self._preload = rules is not None, preload
        self._process, first = _launch([rules, NUMPY])
        self._servers: dict[tuple[str, ...], ForkServer] = {NUMPY: first.ready()}
        self._shared: dict[tuple[str, ...], ForkServer] = {}

    def start(self, job: Job, setting: Setting, watchdog: Watchdog) -> Interpreter:
        return RemoteInterpreter(self.spawn(job, watchdog), job, setting, watchdog)

    def spawn(self, job: Job, watchdog: Watchdog) -> Process:
        watchdog.core.add((server := self._server(self._modules(job.program.packages)).ready()).pid)
        watchdog.core.gather()
        return Fork(server)

    def expect(self, programs: Iterable[Program]) -> None:
        """Their libraries are imported on the other cores, while the first tasks run."""
        for modules in {self._modules(p.packages) for p in programs} - self._servers.keys():
            self._servers[modules] = self._servers[NUMPY].offspring(modules)

    def share(self) -> None:
        """Before this process is forked. Each copy then forks servers of its own from these."""
        self._shared, self._servers = self._servers, {}

    def close(self) -> None:
        for server in (*self._servers.values(), *self._shared.values()):
            server.control.close()
        self._process.wait()

    def _server(self, modules: tuple[str, ...]) -> "ForkServer":
        if modules not in self._servers:
            parents = self._shared | self._servers
            nearest = max((known for known in parents if {*known} <= {*modules}), key=len)
            self._servers[modules] = parents[nearest].offspring(modules)
        return self._servers[modules]

    def _modules(self, needed: frozenset[str]) -> tuple[str, ...]:
        if self._preload:
            return lightest(needed)
        if "sklearn" in needed:  # it imports them, so one server does for it with and without
            needed |= {"scipy.linalg", "scipy.special", "scipy.optimize"}
        wanted = (name for name in EVERYTHING if needed & {name, name.partition(".")[0]})
        return tuple(dict.fromkeys([*NUMPY, *wanted]))


class ForkServer:
    """It ends with `control`, and its workers with it."""

    def __init__(self, control: socket.socket) -> None:
        self.control, self.pid = control, 0

    def ready(self) -> "ForkServer":
        """Once it has imported its modules."""
        self.pid = self.pid or self._answer()
        return self

    def offspring(self, modules: Sequence[str]) -> "ForkServer":
        """One that may import more. Only the new one answers, so several processes may ask."""
        control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._send(["fork_server", *modules], [theirs.fileno()])
        return ForkServer(control)

    def ask(self, request: list[object], descriptors: Sequence[int] = ()) -> Any:
        self._send(request, descriptors)
        return self._answer()

    def _send(self, request: list[object], descriptors: Sequence[int]) -> None:
        with suppress(OSError):  # then there is no answer
            socket.send_fds(self.control, [json.dumps(request).encode()], descriptors)

    def _answer(self) -> Any:
        try:
            return json.loads(self.control.recv(64))
        except (OSError, ValueError) as error:
            raise GraderError("the process that starts workers has died") from error


def _launch(orders: object) -> tuple[subprocess.Popen[bytes], ForkServer]:
    control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs, tempfile.TemporaryFile() as file:
        file.write(json.dumps(orders).encode())
        file.seek(0)
        process = subprocess.Popen(
            [*command("grader.core.sandbox.inside.fork_server"), str(theirs.fileno())],
            stdin=file,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment(),
            cwd="/",
            pass_fds=[theirs.fileno()],
            start_new_session=True,
        )
    return process, ForkServer(control)


class Fork:
    def __init__(self, server: ForkServer) -> None:
        self._server = server
        (their_reader, writer), (reader, their_writer) = os.pipe(), os.pipe()
        self.reader: IO[bytes] = os.fdopen(reader, "rb")
        self.writer: IO[bytes] = os.fdopen(writer, "wb")
        try:
            self.pid: int = server.ask(["worker"], [their_reader, their_writer])
        finally:
            os.close(their_reader)
            os.close(their_writer)

    def end(self, grace: float) -> int | None:
        code: int | None = self._server.ask(["end", self.pid, grace])
        return code
