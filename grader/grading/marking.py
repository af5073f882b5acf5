"""The marks of one submission's tasks, with follow-through."""

import math
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.util import find_spec

from msgspec.structs import replace

from grader.checks.suite import Suite
from grader.course import Task
from grader.errors import GraderError
from grader.grading.answerers import Sandboxed, Workspace
from grader.grading.exam import Exam
from grader.grading.explaining import Code, Explainer
from grader.grading.judging import Attempt, Judging
from grader.language import tr
from grader.loading.program import Program
from grader.results import CheckResult, TaskResult


class Marking:
    def __init__(self, exam: Exam, work: Code, workspace: Workspace) -> None:
        self._exam, self._work, self._workspace = exam, work, workspace
        self._explainer = Explainer(work)
        self._results: dict[str, TaskResult] = {}

    def result(self, name: str) -> TaskResult:
        if name not in self._results:
            self._results[name] = self._mark(self._exam.suites[name])
        return self._results[name]

    def _mark(self, suite: Suite) -> TaskResult:
        if (program := self._work.answers[suite.task.id].program) is None:
            return self._without_program(suite)
        if self._exam.follow_through and (failed := self._failed_prerequisites(suite.task)):
            return self._followed_through(suite, program, failed)
        with self._attempt(suite, program) as attempt:
            result = self._result(suite, program, *attempt)
        if result.status == "passed" or not (failed := self._failed_prerequisites(suite.task)):
            return result
        names = _listed(failed)
        note = tr("This task uses {names}: mend `{name}` first.", names=names, name=failed[0])
        return _noting(result, note)

    def _failed_prerequisites(self, task: Task) -> list[str]:
        mentions = self._work.answers[task.id].mentions
        used = [name for name in self._exam.assignment.prerequisites(task.id) if name in mentions]
        return [name for name in used if self.result(name).status != "passed"]

    def _followed_through(self, suite: Suite, program: Program, failed: list[str]) -> TaskResult:
        """A solver on a wrong prerequisite is slow to fail, so it goes on only if it may count."""
        names = _listed(failed)
        with self._attempt(suite, program) as (first, own):
            if not first.run_to_first_fault():
                return self._result(suite, program, first, own)
            with self._attempt(suite, program, failed) as (second, mended):
                # On a tie, the second attempt shows what is wrong in this task alone.
                if second.fraction() == 1 or second.fraction() >= first.fraction():
                    result = self._result(suite, program, second, mended)
                    note = tr(
                        "Follow-through: judged with a right {names} in place of yours.",
                        names=names,
                    )
                    return _noting(replace(result, followed_through=tuple(failed)), note)
            note = tr("It was judged again with a right {names}, and did no better.", names=names)
            return _noting(self._result(suite, program, first, own), note)

    @contextmanager
    def _attempt(
        self, suite: Suite, program: Program, put_right: Sequence[str] = ()
    ) -> Iterator[tuple[Judging, Sandboxed]]:
        answerer = self._exam.answerer(suite.task, program, self._workspace, put_right)
        with closing(answerer):
            yield Judging(suite, self._exam.bank, answerer), answerer

    def _result(
        self, suite: Suite, program: Program, judging: Judging, answerer: Sandboxed
    ) -> TaskResult:
        task, answer, explainer = suite.task, self._work.answers[suite.task.id], self._explainer
        attempt = judging.finish()
        checks = [explainer.check_result(suite, c, attempt.worst.get(c.id)) for c in suite.checks]
        notes = [*answer.notes, *attempt.notes]
        if attempt.fraction < 1:
            stalls, places = self._workspace.stalls, program.places()
            notes += [explainer.stall(place, stalls[place]) for place in stalls if place in places]
            notes += [explainer.load_failure(*failure) for failure in answerer.load_failures]
            self._blame_missing_libraries([*notes, *(check.message for check in checks)])
        score = _score(task, attempt)
        return TaskResult(
            id=task.id,
            status="passed" if attempt.fraction == 1 else "partial" if score else "failed",
            score=score,
            max_score=task.points,
            hint=attempt.hint,
            file=answer.file,
            notes=tuple(dict.fromkeys(notes)),
            checks=tuple(checks),
        )

    def _without_program(self, suite: Suite) -> TaskResult:
        task, answer = suite.task, self._work.answers[suite.task.id]
        checks = [self._explainer.check_result(suite, check, None) for check in suite.checks]
        if answer.syntax_error:
            message = self._explainer.syntax_error(answer.syntax_error)
            checks[0] = _failed(checks[0], message)
        return TaskResult(
            id=task.id,
            status="failed" if answer.syntax_error else "missing",
            score=0,
            max_score=task.points,
            file=answer.file,
            notes=answer.notes,
            checks=tuple(checks),
        )

    def _blame_missing_libraries(self, messages: Sequence[str]) -> None:
        for library in self._exam.assignment.allowed_libraries:
            is_missed = any(f"No module named {library!r}" in message for message in messages)
            if is_missed and not find_spec(library):
                raise GraderError(f"{library} is allowed, and is not installed on this machine")


def _score(task: Task, attempt: Attempt) -> float:
    """To a thousandth, rounded down, so that nearly right is never full marks."""
    if attempt.fraction == 1:
        return task.points
    thousandths = math.floor(1000 * task.points * attempt.fraction + 1e-9)
    return min(thousandths, math.ceil(1000 * task.points) - 1) / 1000


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _noting(result: TaskResult, note: str) -> TaskResult:
    return replace(result, notes=(note, *result.notes))


def _failed(check: CheckResult, message: str) -> CheckResult:
    return replace(check, status="failed", message=message)
