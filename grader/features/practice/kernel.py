"""A student's functions as they are now in the kernel."""

import inspect
import linecache
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from types import CodeType, FunctionType
from typing import Any

from grader.core.course import Task
from grader.core.language import tr
from grader.core.loading.parsing import Broken, parsed
from grader.core.loading.program import Place, Program, Source, Step, Written
from grader.core.loading.uses import Use
from grader.core.loading.work import Answer
from grader.core.sandbox.inside import figures
from grader.core.sandbox.inside.copying import with_inner_codes


class KernelCode:
    is_live = True

    def __init__(self, namespace: Mapping[str, Any], tasks: Sequence[Task]) -> None:
        self._namespace = namespace
        self.answers = {
            t.id: self._exact_answer(t) if t.is_exact else self._answer(t.id) for t in tasks
        }

    def quote(self, place: Place) -> str | None:
        line = linecache.getline(place.origin, place.line).strip()
        return tr("at line {number} of its cell:  {line}", place.line, line)

    def written(self, task: str) -> list[Written]:
        """Its functions and classes. Nothing says which statements made a variable."""
        found: dict[str, Written] = {}
        for name in sorted(self.answers[task].mentions):
            for code in islice(self._codes(name), 1):
                lines = [line.rstrip("\n") for line in linecache.getlines(code.co_filename)]
                for node in parsed("\n".join(lines)).body:
                    is_its_own = getattr(node, "name", "") == name
                    if is_its_own and code.co_firstlineno <= (node.end_lineno or 0):
                        found.setdefault(name, Written("", code.co_filename, node, lines))
        return list(found.values())

    def syntax_errors(self, name: str) -> list[Broken]:
        return []  # the kernel has shown them

    def full_run(self, task: str) -> None:
        """The kernel has made it."""

    def uses(self, task: str) -> set[Use]:
        return set()  # nothing says where a value came from

    def _answer(self, task: str) -> Answer:
        function = self._namespace.get(task)
        if function is not None and not callable(function):
            note = tr("`{task}` now holds data: run its cell again, and rename the data.", task)
            return Answer(notes=(note,))
        if function is None or [c.co_names for c in self._codes(task)] == [
            ("NotImplementedError",)
        ]:
            return Answer()
        return self._program(task, [task])

    def _exact_answer(self, task: Task) -> Answer:
        def is_written(name: str) -> bool:
            bodies = {code.co_names for code in self._codes(name)}
            return self._namespace.get(name, ...) is not ... and bodies != {
                ("NotImplementedError",)
            }

        names = task.answer_names
        return (
            self._program(task.id, names) if not names or any(map(is_written, names)) else Answer()
        )

    def _program(self, task: str, names: Sequence[str]) -> Answer:
        mentions, cells, waiting = {*names}, set(), [*names]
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
                yield from with_inner_codes(function.__code__)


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
