"""The self-test of confinement. It runs as a submission would."""

import ctypes
import os
import socket
from collections.abc import Callable
from pathlib import Path

later = str  # which marks text for the catalogue; a submission cannot import the grader's


def escapes(canary: str) -> list[str]:
    attempts: dict[str, Callable[[], object]] = {
        later("read a file outside its folder"): Path(canary).read_bytes,
        later("write a file outside its folder"): lambda: Path(canary).write_bytes(b"!"),
        later("change a file's permissions"): lambda: Path(canary).chmod(0o600),
        later("open a socket"): lambda: socket.socket(type=socket.SOCK_DGRAM).close(),
        later("signal its parent"): lambda: os.kill(os.getppid(), 0),
        later("start a process"): fork,
    }
    return [name for name, attempt in attempts.items() if succeeds(attempt)]


def succeeds(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except OSError:
        return False
    return True


def fork() -> None:
    """Below Python, whose own `os.fork` is barred in every worker."""
    pid = ctypes.PyDLL(None).fork()
    if pid < 0:
        raise OSError
    if pid == 0:
        os._exit(0)
    os.waitpid(pid, 0)
