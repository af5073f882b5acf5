"""Watch workers from outside, and kill them at a limit."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import copy_context
from dataclasses import dataclass, field, replace

import psutil

from grader.core.language import tr
from grader.core.loading.program import Place
from grader.core.sandbox import limits
from grader.core.sandbox.affinity import SharedCore
from grader.core.sandbox.errors import Stopped
from grader.core.sandbox.scratch import Scratch

PERIOD = 0.05
A_WHOLE_CORE = 0.7 * PERIOD  # two groups on one core each get half of it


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
            return tr("started more than {threads} threads", limits.THREADS)
        if self.process.memory_info().rss - self.memory_at_start > 2 * limits.MEMORY_BYTES:
            return tr("used too much memory")  # where the system does not enforce the limit itself
        return self.scratch.excess()


@dataclass
class Timing:
    budget: Budget
    cpu: float
    wall: float
    asleep: float = 0
    statement: "Statement | None" = None


@dataclass(frozen=True)
class Statement:
    """The one that is being loaded, and its own limit."""

    place: Place
    seconds: float
    started_at: float  # in the timing's seconds


class Watchdog:
    """Workers under one watchdog share their time, and die together."""

    def __init__(self) -> None:
        self.verdict: Stopped | None = None
        self.core = SharedCore()
        self._watched: list[Watched] = []
        self._timing: Timing | None = None
        self._closed = threading.Event()
        self._thread = threading.Thread(target=copy_context().run, args=[self._patrol], daemon=True)

    def watch(self, pid: int, scratch: Scratch) -> None:
        process = psutil.Process(pid)
        self._watched.append(Watched(process, scratch, process.memory_info().rss))
        self.core.add(pid)
        if len(self._watched) == 1:
            self._thread.start()

    @property
    def is_timing(self) -> bool:
        return self._timing is not None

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

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For the grader's own work in the middle of a call."""
        timing, cpu, wall = self._timing, self._cpu(), time.monotonic()
        self._timing = None
        try:
            yield
        finally:
            if timing:
                timing.cpu += self._cpu() - cpu
                timing.wall += time.monotonic() - wall
            self._timing = timing

    def limit_statement(self, place: Place, seconds: float) -> None:
        """From now until the next one starts."""
        if timing := self._timing:
            timing.statement = Statement(place, seconds, self._cpu() - timing.cpu + timing.asleep)

    def close(self) -> None:
        self._closed.set()
        if self._thread.is_alive():
            self._thread.join()
        self.core.close()

    def _cpu(self) -> float:
        return sum(watched.cpu() for watched in self._watched)

    def _patrol(self) -> None:
        cpu, helped = self._cpu(), 0.0
        while not self.verdict and not self._closed.wait(PERIOD):
            before, cpu = cpu, self._cpu()
            helped_before, helped = helped, sum(watched.seconds for watched in self._watched[1:])
            # A solver and its stand-in take turns without the grader, which would gather them.
            if helped == helped_before or cpu - before < A_WHOLE_CORE:
                self.core.scatter()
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
        if (statement := timing.statement) and spent - statement.started_at > statement.seconds:
            return replace(_too_long(statement.seconds, budget.purpose), place=statement.place)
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
        "timeout", tr("ran past the time limit of {seconds:g} s {purpose}", seconds, purpose)
    )
