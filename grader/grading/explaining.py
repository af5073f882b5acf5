"""Say why a trial failed, in terms of the student's own lines."""

import re
from collections.abc import Iterator, Mapping
from typing import Protocol

from grader.checks.declaring import Check
from grader.checks.snippets import snippet
from grader.checks.suite import Suite
from grader.grading.advice import advice
from grader.grading.answerers import NotDefined
from grader.grading.trials import Trial
from grader.language import tr
from grader.loading.parsing import Broken
from grader.loading.program import Place
from grader.loading.work import Answer
from grader.results import CheckResult, CheckStatus
from grader.sandbox.interface import Barred, Stopped, Threw
from grader.sandbox.protocol import Error


class Code(Protocol):
    """A student's functions: in their files, or in their kernel."""

    @property
    def answers(self) -> Mapping[str, Answer]: ...

    def quote(self, place: Place) -> str | None: ...

    def syntax_errors(self, name: str) -> list[Broken]: ...


class Explainer:
    def __init__(self, work: Code) -> None:
        self._work = work

    def check_result(self, suite: Suite, check: Check, trial: Trial | None) -> CheckResult:
        if trial is None or trial.problem is None:
            status: CheckStatus = "passed" if trial else "skipped"
            earned = check.weight if trial else 0
            return CheckResult(
                id=check.id,
                title=tr(check.title),
                status=status,
                weight=check.weight,
                earned=earned,
            )
        calls = [] if isinstance(trial.problem, NotDefined) else [e.args for e in trial.exchanges]
        return CheckResult(
            id=check.id,
            title=tr(check.title),
            status=_status(trial),
            weight=check.weight,
            earned=check.weight * trial.fraction,
            message="\n".join(self._message(trial.problem)),
            snippet=snippet(suite.task.id, suite.parameters, calls) if calls else "",
        )

    def syntax_error(self, broken: Broken) -> str:
        return "\n".join(
            [tr("Python cannot read this: {error}", error=broken.error), *self._quote(broken.place)]
        )

    def load_failure(self, place: Place, error: Error) -> str:
        opening = tr("A top-level statement that this task needs raised {error}", error=error)
        return "\n".join([opening, *self._quote(place), *self._remedies(error)])

    def stall(self, place: Place, cause: str) -> str:
        opening = tr(
            "A top-level statement that this task needs {cause}, and was left out.", cause=cause
        )
        return "\n".join([opening, *self._quote(place)])

    def _message(self, problem: Exception) -> Iterator[str]:
        match problem:
            case Threw(error):
                yield tr("Your code raised {error}", error=error)
                yield from self._quote(error.place)
                yield from self._remedies(error)
            case Stopped(_, cause, place):
                yield tr("Your code {cause}.", cause=cause)
                yield from self._quote(place)
            case Barred(name, place):
                yield tr("This task must be your own code, and it calls `{name}`.", name=name)
                yield from self._quote(place)
            case _:
                yield str(problem) or tr("The result does not have this property.")

    def _remedies(self, error: Error) -> Iterator[str]:
        if text := advice(error):
            yield text
        if undefined := re.match(r"name '(\w+)' is not defined", error.message):
            for broken in self._work.syntax_errors(undefined[1])[:1]:
                yield tr("`{name}` was never defined.", name=undefined[1])
                yield self.syntax_error(broken)

    def _quote(self, place: Place | None) -> Iterator[str]:
        """A worker may name any place: only one in the student's files is shown."""
        if place and (quotation := self._work.quote(place)):
            yield quotation


def _status(trial: Trial) -> CheckStatus:
    if isinstance(trial.problem, Stopped):
        return trial.problem.status
    return "partial" if trial.fraction else "failed"
