"""What a check calls: a proxy for one of the student's functions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from grader.checks.declaring import Arguments
from grader.checks.suite import Suite
from grader.language import tr
from grader.sandbox.interface import Reply, Threw
from grader.sandbox.protocol import Error


class Answerer(Protocol):
    def call(self, args: Sequence[Any]) -> Reply: ...

    def restart(self) -> None: ...


@dataclass
class Exchange:
    args: Arguments
    raw: Any = None
    output: Any = None  # once it has been validated
    error: Error | None = None


class Student:
    """`student.pca(Z, 2)`. Only the task under check is there, so no other can cost it a point."""

    def __init__(self, suite: Suite, answerer: Answerer) -> None:
        self._task, self._suite, self._answerer = suite.task.id, suite, answerer
        self.exchanges: list[Exchange] = []
        self.notes: list[str] = []

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name != self._task:
            raise AttributeError(f"a check of {self._task} cannot call {name}")
        return self._call

    def restart(self) -> None:
        """The next call meets a fresh worker, which remembers nothing."""
        self._answerer.restart()

    def note(self, text: str) -> None:
        """Tell the student something that costs no point."""
        self.notes.append(text)

    def _call(self, *args: Any) -> Any:
        self.exchanges.append(exchange := Exchange(args))
        try:
            reply = self._answerer.call(args)
        except Threw as threw:
            exchange.error = threw.error
            raise
        exchange.raw = reply.value
        notes = list(map(_accepted, sorted(reply.wrappings)))
        exchange.output = self._suite.shape(*args).accept(reply.value, tr("The result"), notes)
        for index, name in enumerate(self._suite.parameters):
            if index in reply.changed:
                notes.append(
                    tr(
                        "The argument `{name}` is changed in place, which may surprise a caller.",
                        name=name,
                    )
                )
        self.notes += notes
        return exchange.output


def _accepted(wrapping: str) -> str:
    names = {
        "np.matrix": tr("an `np.matrix`"),
        "pandas": tr("a pandas object"),
        "sparse": tr("a sparse matrix"),
        "complex": tr("complex numbers with no imaginary part"),
        "iterator": tr("an iterator"),
    }
    return tr("The result uses {wrapping}; that was accepted.", wrapping=names[wrapping])
