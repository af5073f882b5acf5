"""Say why a case failed, in terms of the student's own lines."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from msgspec.structs import replace

from grader.core.checks.declaring import Check
from grader.core.checks.snippets import snippet
from grader.core.checks.suite import Suite
from grader.core.grading.advice import advice
from grader.core.grading.runner import Attempt, CaseResult
from grader.core.grading.thinning import thinned
from grader.core.language import tr
from grader.core.loading.full_run import FullRun
from grader.core.loading.parsing import Broken
from grader.core.loading.program import Place, Written
from grader.core.loading.uses import Use
from grader.core.loading.work import Answer
from grader.core.results import CheckResult, CheckStatus, TaskResult
from grader.core.sandbox.errors import Barred, NotDefined, Stopped, Threw
from grader.core.sandbox.protocol import UNSUPPORTED, Error


class Code(Protocol):
    """A student's functions: in their files, or in their kernel."""

    is_live: bool  # in a kernel, where a cell has no name

    @property
    def answers(self) -> Mapping[str, Answer]: ...

    def full_run(self, task: str) -> FullRun | None: ...

    def uses(self, task: str) -> set[Use]: ...

    def quote(self, place: Place) -> str | None: ...

    def written(self, task: str) -> list[Written]: ...

    def syntax_errors(self, name: str) -> list[Broken]: ...


class Explainer:
    def __init__(self, work: Code) -> None:
        self._work = work

    def check_result(self, suite: Suite, check: Check, case: CaseResult | None) -> CheckResult:
        result = CheckResult(
            id=check.id,
            title=tr(check.title),
            status=_status(case) if case else "skipped",
            weight=float(check.weight),
            earned=float(check.weight * case.fraction if case else 0),
            practice=not (check.weight or check.is_gate),
        )
        if case is None or case.problem is None or result.status == "skipped":
            return result
        calls = [] if isinstance(case.problem, NotDefined) else case.exchanges
        message = "\n".join(self._message(case.problem))
        arrays = thinned(*vars(case.problem).get("values", (None, None)))
        call = (self._work.answers[suite.task.id].snippet or snippet)(suite, calls)
        return replace(result, message=message, snippet=call, arrays=arrays)

    def unanswered(self, suite: Suite) -> TaskResult:
        """A task that is missing, or that Python cannot read."""
        task, answer = suite.task, self._work.answers[suite.task.id]
        checks = [self.check_result(suite, check, None) for check in suite.checks]
        if answer.syntax_error:
            message = self.syntax_error(answer.syntax_error)
            checks[0] = replace(checks[0], status="failed", message=message)
        return TaskResult(
            id=task.id,
            status="failed" if answer.syntax_error else "missing",
            score=0,
            max_score=task.points,
            file=answer.file,
            notes=answer.notes,
            checks=tuple(checks),
        )

    def lack(self, attempt: Attempt) -> str:
        """What this machine lacks for a task that failed. It excuses no breach of a rule."""
        if attempt.fraction == 1 or any(isinstance(c.problem, Barred) for c in attempt.failed):
            return ""
        for error in (error for error in attempt.errors if error.kind == UNSUPPORTED):
            return "\n".join([error.message, *self._quote(error.place)])
        return self._work.answers[attempt.suite.task.id].if_it_fails

    def for_a_marker(self, result: TaskResult, cause: str) -> TaskResult:
        notes = cause, tr("A marker will read this task and give it its points: it is not a zero.")
        return replace(result, status="manual", score=0, notes=notes)

    def given_copies(self, tasks: Sequence[str]) -> Iterator[str]:
        if tasks:
            yield tr(
                "Your {names} changes its argument in place, which spoils this task's data. So "
                "this task was judged as if it worked on a copy.",
                tr(" or ").join(f"`{name}`" for name in tasks),
            )

    def reassigned_globals(self, task: str) -> Iterator[str]:
        for use in sorted(self._work.uses(task), key=lambda use: use.name):
            if len(use.places) > 1:
                opening = tr(
                    "This task reads the global variable `{name}`, which is given a value in "
                    "{count} places. Once the whole file has run, it has the last one:",
                    use.name,
                    len(use.places),
                )
                yield "\n".join([opening, *self._quote(use.places[-1])])

    def syntax_error(self, broken: Broken) -> str:
        return "\n".join(
            [tr("Python cannot read this: {error}", broken.error), *self._quote(broken.place)]
        )

    def mishap(self, place: Place, cause: str | Error) -> str:
        if isinstance(cause, Error):
            opening = tr("A top-level statement that this task needs raised {error}", cause)
            return "\n".join([opening, *self._quote(place), *self._remedies(cause)])
        opening = tr("A top-level statement that this task needs {cause}, and was left out.", cause)
        return "\n".join([opening, *self._quote(place)])

    def _message(self, problem: Exception) -> Iterator[str]:
        match problem:
            case Threw(error):
                yield tr("Your code raised {error}", error)
                yield from self._quote(error.place)
                yield from self._remedies(error)
            case Stopped(_, cause, place):
                yield tr("Your code {cause}.", cause)
                yield from self._quote(place)
            case Barred(name, place):
                yield tr("This task must be your own code, and it calls `{name}`.", name)
                yield from self._quote(place)
            case _:
                yield str(problem) or tr("The result does not have this property.")

    def _remedies(self, error: Error) -> Iterator[str]:
        if text := advice(error):
            yield text
        for broken in self._work.syntax_errors(error.name)[:1] if error.kind == "NameError" else ():
            yield tr("`{name}` was never defined.", error.name)
            yield self.syntax_error(broken)

    def _quote(self, place: Place | None) -> Iterator[str]:
        """A worker may name any place: only one in the student's files is shown."""
        if place and (quotation := self._work.quote(place)):
            yield quotation


def _status(case: CaseResult) -> CheckStatus:
    if case.problem is None:
        return "passed"
    if isinstance(case.problem, Threw) and case.problem.error.kind == UNSUPPORTED:
        return "skipped"
    if isinstance(case.problem, Stopped):
        return case.problem.status
    return "partial" if case.fraction else "failed"
