"""The reference's function for a task, in this process."""

from collections.abc import Callable, Iterator
from typing import Any

from grader.core.grading.run import Run
from grader.core.importing import is_imported
from grader.core.sandbox.inside.modules import Modules
from grader.core.sandbox.protocol import Job


def solutions(run: Run, task: str) -> Iterator[Callable[..., Any]]:
    """From its slice and then, for a caller to whom that will not do, from the whole file.

    The rest of the file may import libraries that take seconds, and that nothing else needs.
    """
    assignment = run.assignment
    if not is_imported(assignment.root, f"reference.{assignment.id}"):
        if task not in run.sliced_solutions:
            run.sliced_solutions[task] = _sliced(run, task)
        yield from filter(None, [run.sliced_solutions[task]])
    yield assignment.solution(task)


def _sliced(run: Run, task: str) -> Callable[..., Any] | None:
    if not (program := run.reference.answers[task].program):
        return None
    modules = Modules(Job(program, run.assignment.allowed_libraries), {})
    function = modules.load(announce=lambda place: None)
    modules.forget()
    return None if modules.failures else function
