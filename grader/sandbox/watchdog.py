"""Watch workers from outside, and kill them at a limit."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import psutil

from grader.language import tr
from grader.sandbox import limits
from grader.sandbox.huddle import Huddle
from grader.sandbox.interface import Stopped
from grader.sandbox.scratch import Scratch

PERIOD = 0.05


@dataclass
class Budget:
    """Seconds of CPU, for all calls and for each. Time spent asleep counts too."""

    seconds: float
    call_seconds: float | None = None
    purpose: str = field(default_factory=lambda: tr("for this task"))
    spent: float = 0
    waited: float = 0


@dataclass
class Watched:
    process: psutil.Process
    scratch: Scratch
    memory_at_start: int
    seconds: float = 0

    def cpu(self) -> float:
        with suppress(psutil.Error, OSError):
            if sys.platform == "linux":  # the process's CPU clock, far cheaper than /proc
                self.seconds = round(time.clock_gettime(~self.process.pid << 3 | 2), 2)
            else:
                self.seconds = sum(self.process.cpu_times()[:2])
        return self.seconds

    def excess(self) -> str | None:
        if self.process.num_threads() > limits.THREADS:
            return tr("started more than {threads} threads", threads=limits.THREADS)
        if self.process.memory_info().rss - self.memory_at_start > 2 * limits.MEMORY_BYTES:
            return tr("used too much memory")  # where the system does not enforce the limit itself
        return self.scratch.excess()


@dataclass
class Timing:
    budget: Budget
    cpu: float
    wall: float
    asleep: float = 0


class Watchdog:
    """Workers under one watchdog share their time, and die together."""

    def __init__(self) -> None:
        self.verdict: Stopped | None = None
        self.huddle = Huddle()
        self._watched: list[Watched] = []
        self._timing: Timing | None = None
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._patrol, daemon=True)

    def watch(self, pid: int, scratch: Scratch) -> None:
        process = psutil.Process(pid)
        self._watched.append(Watched(process, scratch, process.memory_info().rss))
        self.huddle.add(pid)
        if len(self._watched) == 1:
            self._thread.start()

    @contextmanager
    def timing(self, budget: Budget) -> Iterator[None]:
        self._timing = timing = Timing(budget, self._cpu(), time.monotonic())
        try:
            yield
        finally:
            self._timing = None
            budget.spent += self._cpu() - timing.cpu + timing.asleep
            budget.waited += time.monotonic() - timing.wall
        if budget.spent > budget.seconds:  # many calls, each too short to be seen
            raise _too_long(budget.seconds, budget.purpose)

    def close(self) -> None:
        self._closed.set()
        if self._thread.is_alive():
            self._thread.join()
        self.huddle.close()

    def _cpu(self) -> float:
        return sum(watched.cpu() for watched in self._watched)

    def _patrol(self) -> None:
        cpu = self._cpu()
        while not self.verdict and not self._closed.wait(PERIOD):
            self.huddle.scatter()
            before, cpu = cpu, self._cpu()
            self.verdict = self._lateness(cpu, idle=cpu == before) or self._excess()
        if self.verdict:
            for watched in self._watched:
                with suppress(psutil.Error):
                    watched.process.kill()

    def _lateness(self, cpu: float, idle: bool) -> Stopped | None:
        if not (timing := self._timing):
            return None
        with suppress(psutil.Error):
            if idle and all(w.process.status() == psutil.STATUS_SLEEPING for w in self._watched):
                timing.asleep += PERIOD
        budget = timing.budget
        spent, waited = cpu - timing.cpu + timing.asleep, time.monotonic() - timing.wall
        total = max(budget.spent + spent, (budget.waited + waited) / limits.WALL_FACTOR)
        if total > budget.seconds:
            return _too_long(budget.seconds, budget.purpose)
        if budget.call_seconds and max(spent, waited / limits.WALL_FACTOR) > budget.call_seconds:
            return _too_long(budget.call_seconds, tr("for one call"))
        return None

    def _excess(self) -> Stopped | None:
        for watched in self._watched:
            with suppress(psutil.Error):
                if excess := watched.excess():
                    return Stopped("crashed", excess)
        return None


def _too_long(seconds: float, purpose: str) -> Stopped:
    return Stopped(
        "timeout",
        tr("ran past the time limit of {seconds:g} s {purpose}", seconds=seconds, purpose=purpose),
    )
