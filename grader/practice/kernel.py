"""A student's functions as they are now in the kernel."""

import inspect
import linecache
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import CodeType, FunctionType
from typing import Any

from grader.language import tr
from grader.loading.parsing import Broken
from grader.loading.program import Place, Program, Source, Step
from grader.loading.work import Answer
from grader.sandbox.inside import figures


class KernelCode:
    def __init__(self, namespace: Mapping[str, Any], tasks: Sequence[str]) -> None:
        self._namespace = namespace
        self.answers = {task: self._answer(task) for task in tasks}

    def quote(self, place: Place) -> str | None:
        line = linecache.getline(place.origin, place.line).strip()
        return tr("at line {number} of its cell:  {line}", number=place.line, line=line)

    def syntax_errors(self, name: str) -> list[Broken]:
        return []  # the kernel has shown them

    def _answer(self, task: str) -> Answer:
        function = self._namespace.get(task)
        if function is not None and not callable(function):
            note = tr(
                "`{task}` now holds data: run its cell again, and rename the data.", task=task
            )
            return Answer(notes=(note,))
        if function is None or [c.co_names for c in self._codes(task)] == [
            ("NotImplementedError",)
        ]:
            return Answer()
        mentions, cells, waiting = {task}, set(), [task]
        while waiting:
            for code in self._codes(waiting.pop()):
                cells.add(code.co_filename)
                waiting += set(code.co_names) - mentions
                mentions.update(code.co_names)
        # Nothing is loaded: the steps only say which lines are the student's.
        steps = [Step(Place(cell, 1), b"") for cell in cells]
        return Answer(Program(task, "", {"": Source(steps, {})}), mentions=frozenset(mentions))

    def _codes(self, name: str) -> Iterator[CodeType]:
        """The code of a function or class that was written in this kernel."""
        value = self._namespace.get(name)
        for member in vars(value).values() if inspect.isclass(value) else [value]:
            function = inspect.unwrap(member) if isinstance(member, FunctionType) else None
            if isinstance(function, FunctionType) and function.__globals__ is self._namespace:
                yield from _with_inner_codes(function.__code__)


def _with_inner_codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner_codes(constant)


@contextmanager
def figures_unshown() -> Iterator[None]:
    """A notebook's `plt.show()` would display a check's figure, and close it before it is read."""
    pyplot: Any = sys.modules.get("matplotlib.pyplot")
    if pyplot is None:
        yield
        return

    def keep(*args: Any, **kwargs: Any) -> None:
        figures.shown[:] = [pyplot.gcf()]

    show, pyplot.show = pyplot.show, keep
    try:
        yield
    finally:
        pyplot.show = show
