"""An assignment's checks, shapes and known mistakes, task by task."""

import ast
import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from grader.core.checks.declaring import Arguments, Check, Mistake, Picture
from grader.core.checks.shapes import Array, Shape
from grader.core.checks.short_answers import built_in
from grader.core.course import Assignment, Task
from grader.core.errors import UsageError
from grader.core.importing import place_of
from grader.core.language import tr
from grader.core.loading.work import Work

SHAPE = re.compile(
    r"<!-- answer: (?P<task>\w+)|`(?P<name>\w+)`[^`.]{1,25}`\((?P<sides>\w,|\w(?:, \w)+)\)`"
)

Stub = Callable[[], tuple[str, ...]]  # its parameters, for which the reference may be imported


@dataclass(frozen=True)
class Suite:
    task: Task
    shape: Callable[..., Shape]
    checks: list[Check]  # gates first
    mistakes: list[Mistake]
    pictures: list[Picture]
    stub: Stub | None = None  # where the reference is at hand
    data_folder: Path = Path()
    letters: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # of arguments' shapes

    @cached_property
    def parameters(self) -> list[str]:
        if self.task.is_exact:
            return list(self.stub() if self.stub else ())
        return list(inspect.signature(self.shape).parameters)

    def in_order(self, args: Arguments, kwargs: Mapping[str, Any]) -> Arguments:
        """A call's arguments by position, up to the last that it gives."""
        bound = inspect.signature(self.shape).bind(*args, **kwargs)
        count = max(map(self.parameters.index, bound.arguments)) + 1
        bound.apply_defaults()
        return tuple(bound.arguments.values())[:count]

    def misfit(self, check: Check, args: Arguments) -> str | None:
        """Why an answer that follows the stub could not take this call."""
        if self.stub is None or self.task.is_exact or len(args) == len(self.stub()):
            return None
        return tr(
            "the check {place} passes {count} arguments, and the stub is {id}({stub:list}): a "
            "stub leaves out those that have a default",
            check.place,
            len(args),
            self.task.id,
            self.stub(),
        )


def load_suites(assignment: Assignment, *, hidden: bool, lazy: bool = False) -> dict[str, Suite]:
    """Grading has the hidden checks, and practice has the pictures.

    If `lazy`, the reference is not imported just to see that it has every task.
    """
    checks = declared(assignment, "public", "check")
    checks += declared(assignment, "hidden", "check") if hidden else []
    pictures = [] if hidden else declared(assignment, "pictures", "picture")
    mistakes = declared(assignment, "mistakes", "mistake")
    functions = [(c.task, c.test) for c in (*checks, *pictures)]
    for name, function in functions + [(m.task, m.function) for m in mistakes]:
        if name not in assignment.task_ids:
            known = ", ".join(assignment.task_ids)
            raise UsageError(
                "{place}: {name!r} is not one of the tasks ({known}).",
                place_of(function),
                name,
                known,
            )
    for task in assignment.tasks:
        checks += built_in(task, [c for c in checks if c.task == task.id], hidden=hidden)
    suites = assemble(assignment, checks, mistakes, pictures, is_whole=hidden)
    stubs = dict(_stubs(assignment))
    for stub in () if lazy else stubs.values():
        stub()
    letters = dict(_letters(assignment))
    return {n: replace(s, stub=stubs[n], letters=letters.get(n, {})) for n, s in suites.items()}


def _letters(assignment: Assignment) -> Iterator[tuple[str, dict[str, tuple[str, ...]]]]:
    """The shapes, such as `X` is `(p, n)`, that the statement has given by each task."""
    path, known = assignment.statement_file(assignment.languages[0]), dict[str, tuple[str, ...]]()
    for found in SHAPE.finditer(path.read_text("utf-8-sig") if path.is_file() else ""):
        if found["task"]:
            yield found["task"], dict(known)
        else:
            known[found["name"]] = tuple(found["sides"].replace(",", " ").split())


def _stubs(assignment: Assignment) -> Iterator[tuple[str, Stub]]:
    reference = cache(partial(Work.of_reference, assignment))
    for task in assignment.tasks:
        if not task.is_exact:
            yield task.id, partial(assignment.stub_parameters, task.id)
        elif reference().answers[task.id].program is None:
            raise UsageError("{path} does not define {task}.", assignment.reference_file, task.id)
        else:
            node = reference().definition((*task.answer_names, "")[0])
            arguments = node.args.args if isinstance(node, ast.FunctionDef) else []
            yield task.id, partial(tuple, [argument.arg for argument in arguments])


def assemble(
    assignment: Assignment,
    checks: list[Check],
    mistakes: list[Mistake],
    pictures: list[Picture],
    *,
    is_whole: bool = False,
) -> dict[str, Suite]:
    """Unless `is_whole`, the checks that earn a task with no shape may all be hidden."""
    if not __debug__:
        raise UsageError("Checks are assertions, which `python -O` and PYTHONOPTIMIZE remove.")
    shapes = getattr(assignment.module("shapes"), "SHAPES", {})
    suites = {}
    for task in assignment.tasks:
        own = sorted((c for c in checks if c.task == task.id), key=_turn)
        if task.id not in shapes and not task.is_exact:
            raise UsageError(
                "{path} must give {id!r} a shape, in SHAPES.",
                assignment.folder / "shapes.py",
                task.id,
            )
        is_earned = any(check.weight if task.points else not check.is_gate for check in own)
        if not is_earned and (is_whole or not task.is_exact):
            raise UsageError(
                "{path}: no check earns {id!r}.", assignment.folder / "public.py", task.id
            )
        for index, check in enumerate(own):
            if check.id in (earlier.id for earlier in own[:index]):
                raise UsageError(
                    "{place}: {id} has another check of this name.", place_of(check.test), task.id
                )
        suites[task.id] = Suite(
            task,
            shapes.get(task.id, Array),
            own,
            [mistake for mistake in mistakes if mistake.task == task.id],
            [picture for picture in pictures if picture.task == task.id],
            data_folder=assignment.data_folder,
        )
    return suites


def _turn(check: Check) -> tuple[bool, bool]:
    """A timeout ends the task, so a check that earns nothing comes last."""
    return not check.is_gate, not check.weight


def declared(assignment: Assignment, name: str, mark: str) -> list[Any]:
    module = assignment.module(name)
    members = vars(module).values() if module else ()
    functions = [f for f in members if callable(f) and not isinstance(f, type)]
    return [f.__dict__[mark] for f in functions if mark in getattr(f, "__dict__", {})]
