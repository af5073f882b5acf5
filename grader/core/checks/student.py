"""What a check calls: a proxy for one of the student's functions."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from grader.core.checks.copying import copied
from grader.core.checks.declaring import Arguments
from grader.core.checks.suite import Suite
from grader.core.language import tr
from grader.core.sandbox.errors import Threw
from grader.core.sandbox.protocol import Error
from grader.core.sandbox.worker import Worker


@dataclass
class Exchange:
    args: Arguments
    raw: Any = None
    output: Any = None  # once it has been validated
    error: Error | None = None
    changed_an_argument: bool = False
    name: str | None = None  # of what was called, if not the task; empty if a variable was read
    kwargs: dict[str, Any] = field(default_factory=dict)


class Student:
    """`student.pca(Z, 2)`. Only the task under check is there, so no other can cost it a point."""

    def __init__(self, suite: Suite, worker: Worker) -> None:
        self._task, self._suite, self._worker = suite.task.id, suite, worker
        self.exchanges: list[Exchange] = []
        self.notes: list[str] = []

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name != self._task:
            raise AttributeError(tr("a check of {task} cannot call {name}", self._task, name))
        return self._call

    def restart(self) -> None:
        """The next call meets a fresh worker, which remembers nothing."""
        self._worker.restart()

    def note(self, text: str) -> None:
        """Tell the student something that costs no point."""
        self.notes.append(text)

    def _call(self, *args: Any, **kwargs: Any) -> Any:
        if kwargs:  # students may name their parameters as they like
            args = self._suite.in_order(args, kwargs)
        self.exchanges.append(exchange := Exchange(copied(args)))
        try:
            reply = self._worker.call(args)
        except Threw as threw:
            exchange.error = threw.error
            raise
        exchange.raw, exchange.changed_an_argument = reply.value, bool(reply.changed)
        self.notes += [
            tr(
                "The argument `{name}` is changed in place. That costs nothing here, but whatever "
                "calls this function loses its data: work on a copy.",
                name,
            )
            for index, name in enumerate(self._suite.parameters)
            if index in reply.changed
        ]
        notes = list(map(_accepted, sorted(reply.wrappings)))
        exchange.output = self._suite.shape(*args).accept(reply.value, tr("The result"), notes)
        self.notes += notes
        return copied(exchange.output)  # a check may work in place


def _accepted(wrapping: str) -> str:
    names = {
        "np.matrix": tr("an `np.matrix`"),
        "pandas": tr("a pandas object"),
        "sparse": tr("a sparse matrix"),
        "complex": tr("complex numbers with no imaginary part"),
        "iterator": tr("an iterator"),
    }
    return tr("The result uses {wrapping}; that was accepted.", names[wrapping])
