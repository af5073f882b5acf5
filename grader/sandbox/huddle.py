"""Keep processes that take turns on one core.

Left alone, Linux wakes each on an idle core whose cache is cold, and a call costs five times more.
"""

import ctypes
import os
import sys
import threading
from contextlib import suppress

CORES = os.sched_getaffinity(0) if sys.platform == "linux" else set()
_libc = ctypes.CDLL(None) if sys.platform == "linux" else None


class Huddle:
    """The calling thread and the processes that it talks to. It moves nothing but their speed."""

    def __init__(self) -> None:
        self._members = [threading.get_native_id()]
        self._is_gathered = False

    def add(self, pid: int) -> None:
        self._members.append(pid)
        self._is_gathered = False

    def gather(self) -> None:
        """On the core that the system has just chosen for this thread."""
        if _libc and not self._is_gathered:
            self._is_gathered = True
            _move(self._members, {_libc.sched_getcpu()})

    def scatter(self) -> None:
        """Done often, so that two huddles do not share a core while another is idle."""
        if self._is_gathered:
            _move(self._members, CORES)
            self._is_gathered = False

    def close(self) -> None:
        release(self._members[0])


def release(pid: int) -> None:
    _move([pid], CORES)


def _move(members: list[int], cores: set[int]) -> None:
    for member in members:
        with suppress(OSError):  # it has ended, or this machine forbids it
            if sys.platform == "linux":
                os.sched_setaffinity(member, cores)
