"""Say why a trial failed, in terms of the student's own lines."""

import re
from collections.abc import Iterator

from grader.checks.declaring import Check
from grader.checks.snippets import snippet
from grader.checks.suite import Suite
from grader.grading.advice import advice
from grader.grading.answerers import NotDefined
from grader.grading.trials import Trial
from grader.loading.parsing import Broken
from grader.loading.program import Place
from grader.loading.work import Work
from grader.results import CheckResult, CheckStatus
from grader.sandbox.interface import Barred, Stopped, Threw
from grader.sandbox.protocol import Error

LONGEST_LINE = 200


class Explainer:
    def __init__(self, work: Work) -> None:
        self._work = work

    def check_result(self, suite: Suite, check: Check, trial: Trial | None) -> CheckResult:
        if trial is None or trial.problem is None:
            status: CheckStatus = "passed" if trial else "skipped"
            earned = check.weight if trial else 0
            return CheckResult(
                id=check.id, title=check.title, status=status, weight=check.weight, earned=earned
            )
        calls = [] if isinstance(trial.problem, NotDefined) else [e.args for e in trial.exchanges]
        return CheckResult(
            id=check.id,
            title=check.title,
            status=_status(trial),
            weight=check.weight,
            earned=check.weight * trial.fraction,
            message="\n".join(self._message(trial.problem)),
            snippet=snippet(suite.task.id, suite.parameters, calls) if calls else "",
        )

    def syntax_error(self, broken: Broken) -> str:
        return "\n".join([f"Python cannot read this: {broken.error}", *self._quote(broken.place)])

    def load_failure(self, place: Place, error: Error) -> str:
        opening = f"A top-level statement that this task needs raised {error}"
        return "\n".join([opening, *self._quote(place), *self._remedies(error)])

    def stall(self, place: Place, cause: str) -> str:
        opening = f"A top-level statement that this task needs {cause}, and was left out."
        return "\n".join([opening, *self._quote(place)])

    def _message(self, problem: Exception) -> Iterator[str]:
        match problem:
            case Threw(error):
                yield f"Your code raised {error}"
                yield from self._quote(error.place)
                yield from self._remedies(error)
            case Stopped(_, cause, place):
                yield f"Your code {cause}."
                yield from self._quote(place)
            case Barred(name, place):
                yield f"This task must be your own code, and it calls `{name}`."
                yield from self._quote(place)
            case _:
                yield str(problem) or "The result does not have this property."

    def _remedies(self, error: Error) -> Iterator[str]:
        if text := advice(error):
            yield text
        if undefined := re.match(r"name '(\w+)' is not defined", error.message):
            for broken in self._work.syntax_errors(undefined[1])[:1]:
                yield f"`{undefined[1]}` was never defined. {self.syntax_error(broken)}"

    def _quote(self, place: Place | None) -> Iterator[str]:
        """A worker may name any place: only one in the student's files is shown."""
        if place and (line := self._work.line(place)) is not None:
            yield f"at {place}:  {line[:LONGEST_LINE]}"


def _status(trial: Trial) -> CheckStatus:
    if isinstance(trial.problem, Stopped):
        return trial.problem.status
    return "partial" if trial.fraction else "failed"
