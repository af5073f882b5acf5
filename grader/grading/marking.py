"""The marks of one submission's tasks, with follow-through."""

import math
from collections.abc import Sequence
from contextlib import closing
from importlib.util import find_spec

from msgspec.structs import replace

from grader.checks.suite import Suite
from grader.course import Task
from grader.errors import GraderError
from grader.grading.answerers import Workspace
from grader.grading.exam import Exam
from grader.grading.explaining import Code, Explainer
from grader.grading.judging import Attempt, judge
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
        task, answer = suite.task, self._work.answers[suite.task.id]
        if answer.program is None:
            return self._without_program(suite)
        first = self._attempt(suite, answer.program)
        if first.status == "passed":
            return first
        used = [n for n in self._exam.assignment.prerequisites(task.id) if n in answer.mentions]
        if not (failed := [name for name in used if self.result(name).status != "passed"]):
            return first
        names = ", ".join(f"`{name}`" for name in failed)
        if not self._exam.follow_through:
            note = tr("This task uses {names}: mend `{name}` first.", names=names, name=failed[0])
            return _noting(first, note)
        second = self._attempt(suite, answer.program, failed)
        # On a tie, the second attempt shows what is wrong in this task alone.
        if second.score < first.score:
            note = tr("It was judged again with a right {names}, and did no better.", names=names)
            return _noting(first, note)
        note = tr("Follow-through: judged with a right {names} in place of yours.", names=names)
        return _noting(replace(second, followed_through=tuple(failed)), note)

    def _attempt(self, suite: Suite, program: Program, put_right: Sequence[str] = ()) -> TaskResult:
        task, answer, explainer = suite.task, self._work.answers[suite.task.id], self._explainer
        with closing(self._exam.answerer(task, program, self._workspace, put_right)) as answerer:
            attempt = judge(suite, self._exam.bank, answerer)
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


def _noting(result: TaskResult, note: str) -> TaskResult:
    return replace(result, notes=(note, *result.notes))


def _failed(check: CheckResult, message: str) -> CheckResult:
    return replace(check, status="failed", message=message)
