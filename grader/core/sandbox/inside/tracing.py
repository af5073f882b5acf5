"""Trials of edited code: count its work, stop it at a limit, and see where it failed."""

import marshal
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import islice
from types import FrameType
from typing import Any

import numpy as np

from grader.core.loading.program import Span
from grader.core.sandbox.protocol import MOST_SEEN, NOTE, Seen, Trace, Trial


class OutOfWork(BaseException):
    """Not an Exception, so that little catches it."""


class Tracer:
    """Work is the lines that the student's code runs, and the calls that libraries make for it."""

    def __init__(self, origins: Collection[str]) -> None:
        self._origins, self._trial = origins, Trial()
        self._trace = Trace()
        self._error: BaseException | None = None
        self._scope: dict[str, Any] = {}  # as it was at the last exception

    def begin(self, trial: Trial, namespace_of: Callable[[str], dict[str, Any]]) -> Trace:
        """Tell of the last trial, and set the next one up."""
        last, self._trace, self._trial = self._trace, Trace(), trial
        last.probes = [self._probe(source) for source in trial.probes]
        for path, code in trial.steps:
            (namespace := namespace_of(path)).setdefault("np", np)
            namespace[NOTE] = self._note
            try:
                with self._counting():
                    exec(marshal.loads(code), namespace)
            except (Exception, OutOfWork, SystemExit):
                last.is_broken = True
        return last

    def watched(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            with self._counting():
                return function(*args, **kwargs)

        return call

    @contextmanager
    def _counting(self) -> Iterator[None]:
        before, faults = sys.gettrace(), dict.fromkeys(["over", "divide", "invalid"], "raise")
        with np.errstate(**faults) if self._trial.is_strict else nullcontext():  # type: ignore[arg-type]
            sys.settrace(self._on_call)
            try:
                yield
            finally:
                sys.settrace(before)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._trace.work += 1
        return self._on_line if frame.f_code.co_filename in self._origins else None

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        trace = self._trace
        trace.work += 1
        if trace.work > self._trial.most_work:  # here, and never inside a library
            trace.is_exhausted, trace.span = True, _span(frame)
            raise OutOfWork
        if event == "exception" and argument[1] is not self._error:
            self._error, trace.span = argument[1], _span(frame)
            self._scope = frame.f_globals | frame.f_locals
        elif event == "return" and self._trial.sees_names and len(trace.names) < MOST_SEEN:
            new = (name for name in frame.f_locals if name not in trace.names and len(name) < 80)
            for name in list(islice(new, MOST_SEEN - len(trace.names))):
                trace.names[name] = seen(frame.f_locals[name])
        return self._on_line

    def _note(self, name: str, value: Any) -> Any:
        if name not in self._trace.names and len(self._trace.names) < MOST_SEEN:
            self._trace.names[name] = seen(value)
        return value

    def _probe(self, source: str) -> Seen:
        with suppress(Exception, OutOfWork), self._counting():
            return seen(eval(source, dict(self._scope)))
        return Seen("unknown")


def seen(value: object) -> Seen:
    if isinstance(value, np.ndarray) and value.ndim:
        return Seen("array", value.shape[:8])
    if isinstance(value, int | np.integer | np.bool_) and abs(int(value)) < 2**53:
        return Seen("integer", number=float(value))
    if isinstance(value, float | np.floating):
        return Seen("number", number=float(value))
    if isinstance(value, list | tuple):
        return Seen("list" if isinstance(value, list) else "tuple", (len(value),))
    return Seen("none" if value is None else "function" if callable(value) else "unknown")


def _span(frame: FrameType) -> Span:
    positions = islice(frame.f_code.co_positions(), frame.f_lasti // 2, None)
    line, end_line, column, end_column = next(positions, (0, 0, 0, 0))
    return Span(frame.f_code.co_filename, line or 0, column or 0, end_line or 0, end_column or 0)
