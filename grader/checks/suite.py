"""An assignment's checks, shapes and known mistakes, task by task."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.checks.declaring import Check, Mistake, Picture
from grader.checks.shapes import Shape
from grader.course import Assignment, Task
from grader.errors import UsageError


@dataclass(frozen=True)
class Suite:
    task: Task
    shape: Callable[..., Shape]
    checks: list[Check]  # gates first
    mistakes: list[Mistake]
    pictures: list[Picture]

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.shape).parameters)


def load_suites(assignment: Assignment, *, hidden: bool) -> dict[str, Suite]:
    """Grading has the hidden checks, and practice has the pictures."""
    checks = _declared(assignment, "public", "check")
    checks += _declared(assignment, "hidden", "check") if hidden else []
    pictures = [] if hidden else _declared(assignment, "pictures", "picture")
    mistakes = _declared(assignment, "mistakes", "mistake")
    functions = [(c.task, c.test) for c in (*checks, *pictures)]
    for name, function in functions + [(m.task, m.function) for m in mistakes]:
        if name not in assignment.task_ids:
            known = ", ".join(assignment.task_ids)
            raise UsageError(f"{_place(function)}: {name!r} is not one of the tasks ({known}).")
    return assemble(assignment, checks, mistakes, pictures)


def assemble(
    assignment: Assignment, checks: list[Check], mistakes: list[Mistake], pictures: list[Picture]
) -> dict[str, Suite]:
    if not __debug__:
        raise UsageError("Checks are assertions, which `python -O` and PYTHONOPTIMIZE remove.")
    shapes = getattr(assignment.module("shapes"), "SHAPES", {})
    suites = {}
    for task in assignment.tasks:
        own = sorted((c for c in checks if c.task == task.id), key=lambda c: not c.is_gate)
        if task.id not in shapes:
            raise UsageError(f"{assignment.folder / 'shapes.py'}: SHAPES lacks {task.id!r}.")
        if all(check.is_gate for check in own):
            raise UsageError(f"{assignment.folder / 'public.py'}: no check earns {task.id!r}.")
        for index, check in enumerate(own):
            if check.id in (earlier.id for earlier in own[:index]):
                raise UsageError(f"{_place(check.test)}: {task.id} has another check of this name.")
        suites[task.id] = Suite(
            task,
            shapes[task.id],
            own,
            [mistake for mistake in mistakes if mistake.task == task.id],
            [picture for picture in pictures if picture.task == task.id],
        )
    return suites


def _declared(assignment: Assignment, name: str, mark: str) -> list[Any]:
    module = assignment.module(name)
    members = vars(module).values() if module else ()
    functions = [f for f in members if callable(f) and not isinstance(f, type)]
    return [f.__dict__[mark] for f in functions if mark in getattr(f, "__dict__", {})]


def _place(function: Callable[..., Any]) -> str:
    return f"{function.__code__.co_filename}, line {function.__code__.co_firstlineno}"
