"""Keep processes that take turns on one core.

Left alone, Linux wakes each on an idle core whose cache is cold, and a call costs five times more.
"""

import ctypes
import os
import threading
from contextlib import suppress

CORES = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()
CORE_COUNT = len(CORES) or os.cpu_count() or 1
_libc = ctypes.CDLL(None) if len(CORES) > 1 else None


class SharedCore:
    """The calling thread and the processes that it talks to."""

    def __init__(self) -> None:
        self._members = [threading.get_native_id()]
        self._core: set[int] = set()

    def add(self, pid: int) -> None:
        self._members.append(pid)
        if core := self._core:
            _move([pid], core)

    def gather(self) -> None:
        """On the core that the system has just chosen for this thread."""
        if _libc and not self._core:
            _move(self._members, core := {_libc.sched_getcpu()})
            self._core = core

    def scatter(self) -> None:
        """Done often, so that two groups do not share a core while another is idle."""
        if self._core:
            self._core = set()
            _move(self._members, CORES)

    def close(self) -> None:
        release(self._members[0])


def keep_to(core: int) -> None:
    """For good, with all its workers. Where each core has a job, a move is only a collision."""
    CORES.intersection_update([core])
    release(0)


def release(pid: int) -> None:
    _move([pid], CORES)


def _move(members: list[int], cores: set[int]) -> None:
    for member in members if _libc else ():
        with suppress(OSError):  # it has ended, or this machine forbids it
            os.sched_setaffinity(member, cores)
