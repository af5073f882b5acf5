"""Before any student is marked by a check, the reference is."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache

from grader.core.checks.declaring import Check
from grader.core.checks.suite import Suite
from grader.core.errors import GraderError, UsageError
from grader.core.grading.run import Run
from grader.core.grading.runner import Attempt
from grader.core.grading.scoring import Scorer
from grader.core.grading.solutions import solutions
from grader.core.language import tr
from grader.core.sandbox.worker import Worker, Workspace


def validate(run: Run) -> None:
    """Stop at the first check that the reference fails: no class may be graded by it."""
    assignment = run.assignment
    with closing(_faults(run)) as found:
        for task, check, why in found:
            cause = (
                tr("it fails the check {place}: {why!s:.600}", check.place, why) if check else why
            )
            raise UsageError(
                "The reference of {task} was tried first, and {cause}. Mend one or the other; "
                "`grader audit {id}` tries them again.",
                task,
                cause.rstrip("."),
                assignment.source.name if assignment.source else assignment.id,
            )


def faults(run: Run) -> Iterator[tuple[Check, str]]:
    """Every check that the reference fails, and why."""
    return ((check, why) for _, check, why in _faults(run) if check)


def _faults(run: Run) -> Generator[tuple[str, Check | None, str], None, None]:
    with ExitStack() as stack:

        @cache
        def scorer() -> Scorer:
            alone = replace(run, follow_through=False, allow_unconfined=True)
            workspace = Workspace(stack.enter_context(closing(alone.sandbox())))
            return stack.enter_context(closing(Scorer(alone, run.reference, workspace)))

        for task in dict.fromkeys(task for task, _ in run.bank):
            suite = run.suites[task]
            found = _as_a_student(suite, scorer()) if suite.task.is_exact else _in_here(run, suite)
            yield from ((task, check, why) for check, why in found)


def _in_here(run: Run, suite: Suite) -> Iterator[tuple[Check | None, str]]:
    found: list[tuple[Check | None, str]] = []
    for solution in solutions(run, suite.task.id):
        with closing(Worker.of(suite.task, solution)) as worker:
            try:
                if not (fault := Attempt(suite, run.bank, worker).run_to_first_fault()):
                    return
                found = [(fault.check, str(fault.problem))]
            except GraderError as error:
                found = [(None, str(error))]
    yield from found


def _as_a_student(suite: Suite, scorer: Scorer) -> Iterator[tuple[Check | None, str]]:
    """Its cells may need what no student's are given, such as the network."""
    result = scorer.result(suite.task.id)
    for check, outcome in zip(suite.checks, result.checks, strict=True):
        if outcome.status != "passed":
            why = outcome.message or tr("an earlier check ended the task")
            yield check, "\n".join([why, *result.notes])
