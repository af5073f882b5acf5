"""Which value of a name counts: the one that it has at the task's check cell, as in Jupyter."""

from collections.abc import Iterator

from grader.core.course import Assignment, Task
from grader.core.language import tr
from grader.core.loading.cells import Cell
from grader.core.loading.module import Module, Statement


def last_value(module: Module, name: str) -> Statement | None:
    return next((s for s in reversed(module.binders.get(name, ())) if not s.is_placeholder), None)


def attempts(module: Module, task: Task) -> bool:
    return any(last_value(module, n) or module.syntax_error(n) for n in task.answer_names)


def as_checked(module: Module, task: Task) -> Module | None:
    """The file down to the check cell or, if the answer is not above one, down to its end."""
    written = [
        s
        for s in module.statements
        if not (s.is_placeholder and any(last_value(module, name) for name in s.names.binds))
    ]  # so that a template's `x = ...` never hides real work
    end = module.check_cells.get(task.id, len(module.statements))
    above = [statement for statement in written if statement.index < end]
    defined, in_all = (_defined(statements, task) for statements in (above, written))
    if task.answer_names and not in_all:
        return None
    return module.only(above if defined >= in_all else written)


def later_values(module: Module, part: Module, task: Task) -> Iterator[str]:
    for name in task.answer_names:
        counted, last = last_value(part, name), last_value(module, name)
        if counted and last and last.place != counted.place:
            yield tr(
                "`{name}` counts as it is at its check cell, so the value given at {place} was "
                "ignored.",
                name,
                last.place,
            )


def seeding(assignment: Assignment) -> str:
    """The code that is run before each cell."""
    if (seed := assignment.seed) is None:
        return ""
    if assignment.seed_variable:
        return f"{assignment.seed_variable} = {seed}"
    return f"__import__('numpy').random.seed({seed}), __import__('random').seed({seed})"


def seeded(cells: list[Cell], code: str) -> list[Cell]:
    if not code:
        return cells
    return [each for n, cell in enumerate(cells) for each in (Cell("<seed>", code, n), cell)]


def _defined(statements: list[Statement], task: Task) -> set[str]:
    real = [s.names for s in statements if not s.is_placeholder]
    return {name for names in real for name in names.binds | names.changes_later} & {
        *task.answer_names
    }
