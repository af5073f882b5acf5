"""What a student is told about where a task stands in their files."""

import ast
import difflib
import re
from collections.abc import Collection, Iterator, Sequence

from grader.core.language import later, tr
from grader.core.loading.module import Module, Statement
from grader.core.loading.program import Place


def redefinitions(module: Module, task: str, used: Statement) -> Iterator[str]:
    written = [s for s in module.definitions.get(task, ()) if not s.is_stub]
    if len(written) > 1:
        yield tr(
            "`{task}` is defined {written} times; the one at {place} counted.",
            task,
            len(written),
            used.place,
        )
    for statement in module.binders[task]:
        if statement.index > used.index and statement not in module.definitions.get(task, ()):
            yield tr(
                "The name `{task}` is given to data at {place}; that was ignored.",
                task,
                statement.place,
            )
            break
    if error := module.syntax_error(task):
        yield tr("The `{task}` at {place} was ignored ({error}).", task, error.place, error.error)


def misplaced(
    modules: Sequence[Module], task: str, tasks: Collection[str]
) -> Iterator[tuple[Place, str]]:
    """Where the answer to a missing task may be, and what is wrong with it there."""
    for place in (place for module in modules for place in _in_text(module, task)):
        fault = later(
            "`{task}` is written in a Markdown or raw cell ({place}), which is never run. "
            "Make it a code cell."
        )
        yield place, tr(fault, task, place)
    for place in (place for module in modules for place in _nested(module, task)):
        fault = later(
            "`{task}` is defined inside another function or a class ({place}). "
            "Move it out, with no indent."
        )
        yield place, tr(fault, task, place)
    others = {
        name.lower(): (name, statement.place)
        for module in modules
        for name in module.definitions
        if name not in tasks and (statement := module.definition(name)) and not statement.is_import
    }
    for match in difflib.get_close_matches(task, others, n=1, cutoff=0.75):
        name, place = others[match]
        fault = later("There is a `{name}` ({place}). If it is this task, name it `{task}`.")
        yield place, tr(fault, name, place, task)


def _in_text(module: Module, task: str) -> Iterator[Place]:
    """A statement may show a stub there, which is no answer."""
    definition = re.compile(rf"^([ \t]*)def {task} ?\(.*(?:\n(?:\1[ \t].*)?)*", re.MULTILINE)
    for cell in module.texts:
        if (found := definition.search(cell.text)) and "NotImplementedError" not in found[0]:
            yield Place(cell.origin, cell.text.count("\n", 0, found.start()) + 1)


def _nested(module: Module, task: str) -> Iterator[Place]:
    for statement in (s for s in module.statements if task in s.names.inner_functions):
        for node in ast.walk(statement.node):
            if isinstance(node, ast.FunctionDef) and node.name == task:
                yield Place(statement.place.origin, node.lineno)
