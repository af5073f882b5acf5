"""The cost of a command and of every process that it starts. Linux only."""

import ctypes
import os
import resource
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

PR_SET_CHILD_SUBREAPER = 36
PERIOD = 0.5  # between two readings of the memory


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float  # the peak of the summed proportional set sizes


def measure(command: Sequence[object], folder: Path, **environment: str) -> Cost:
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)  # so that an orphan's time counts too
    environment["PYTHONDONTWRITEBYTECODE"] = ""  # compiling at each start would be unfair to all
    cpu, start, peak = _cpu(), time.monotonic(), 0
    with (folder / "log.txt").open("w+") as log:
        process = subprocess.Popen(
            list(map(str, command)),
            cwd=folder,
            env=os.environ | environment,
            stdout=log,
            stderr=log,
        )
        while process.returncode is None:
            peak = max(peak, sum(map(_memory, psutil.Process().children(recursive=True))))
            with suppress(subprocess.TimeoutExpired):
                process.wait(PERIOD)
        wall = time.monotonic() - start
        if process.returncode:
            log.seek(0)
            raise SystemExit(f"{command} failed:\n{log.read()[-3000:]}")
    with suppress(ChildProcessError):
        while True:
            os.wait()
    return Cost(_cpu() - cpu, wall, peak / 1e6)


def _cpu() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _memory(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return process.memory_full_info().pss
    return 0
