"""An assignment's checks, shapes and known mistakes, task by task."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from grader.checks.declaring import Check, Mistake
from grader.checks.shapes import Shape
from grader.course import Assignment, Task
from grader.errors import GraderError, UsageError


@dataclass(frozen=True)
class Suite:
    task: Task
    shape: Callable[..., Shape]
    checks: list[Check]  # gates first
    mistakes: list[Mistake]

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.shape).parameters)


def load_suites(assignment: Assignment, *, hidden: bool) -> dict[str, Suite]:
    if not __debug__:
        raise UsageError("Checks are assertions, which `python -O` and PYTHONOPTIMIZE remove.")
    checks: list[Check] = _declared(assignment, "public", "check")
    checks += _declared(assignment, "hidden", "check") if hidden else []
    mistakes: list[Mistake] = _declared(assignment, "mistakes", "mistake")
    shapes = getattr(assignment.module("shapes"), "SHAPES", {})
    if strays := {c.task for c in checks}.union(m.task for m in mistakes) - {
        task.id for task in assignment.tasks
    }:
        raise GraderError(f"{assignment.id} checks {min(strays)!r}, which is not one of its tasks")

    suites = {}
    for task in assignment.tasks:
        own = sorted((c for c in checks if c.task == task.id), key=lambda c: not c.is_gate)
        if task.id not in shapes or all(check.is_gate for check in own):
            raise GraderError(f"{task.id} needs an entry in shapes.py and a weighted public check")
        if len({check.id for check in own}) < len(own):
            raise GraderError(f"two checks of {task.id} have the same name")
        suites[task.id] = Suite(
            task, shapes[task.id], own, [m for m in mistakes if m.task == task.id]
        )
    return suites


def _declared(assignment: Assignment, name: str, mark: str) -> list[Any]:
    module = assignment.module(name)
    functions = [f for f in vars(module).values() if callable(f)] if module else []
    return [f.__dict__[mark] for f in functions if mark in getattr(f, "__dict__", {})]
