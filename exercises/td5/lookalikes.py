"""Known mistakes on tasks with many right answers, recognised by what those answers share."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from grader.checks import Failure, mistake, relative_error
from reference import td5 as right

Function = Callable[..., Any]
Calls = Sequence[tuple[tuple[Any, ...], Any]]


class Lookalikes:
    """An answer is recognised if `view` shows it as one of the mistakes, and as nothing else."""

    def __init__(
        self, task: str, view: Callable[[Calls], Any], rtol: float, others: Sequence[Function]
    ) -> None:
        """`others` are slips that have no hint, and must not be taken for one that has."""
        self._task, self._view, self._rtol = task, view, rtol
        self._known: list[Function] = [getattr(right, task), *others]

    def known(self, hint: str, erratum: str = "") -> Callable[[Function], Function]:
        def declare(wrong: Function) -> Function:
            self._known.append(wrong)
            recognise = partial(self._recognise, wrong)
            return mistake(self._task, hint, recognise=recognise, erratum=erratum)(wrong)

        return declare

    def _recognise(self, wrong: Function, failure: Failure) -> bool:
        seen = self._view(failure.calls)

        def is_alike(known: Function) -> bool:
            theirs = self._view([(args, known(*args)) for args, _ in failure.calls])
            return relative_error(seen, theirs) <= self._rtol

        is_telling = len(failure.calls) == 1 and len(failure.args[0]) > 4  # small problems agree
        return is_telling and is_alike(wrong) and sum(map(is_alike, self._known)) == 1
