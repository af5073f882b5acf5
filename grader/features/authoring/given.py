"""What a statement's code gives students to work with, as opposed to its experiments."""

import ast
import symtable
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from grader.core.course import Assignment

DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


@dataclass(frozen=True, eq=False)
class Statement:
    text: str
    cell: int
    binds: set[str]
    reads: set[str]
    strings: set[str]
    is_definition: bool


def given_code(
    assignment: Assignment, cells: Sequence[str], cited: Collection[str]
) -> list[tuple[Statement, list[str]]]:
    """Each statement to hand out, with the data files without which it cannot run.

    They are the definitions, and what these, another cell or the text (`cited`) rely on.
    """
    statements = [s for number, cell in enumerate(cells) for s in _statements(cell, number)]
    ready = _ready(statements, assignment)
    wanted = {s for s in ready if s.is_definition or s.binds.intersection(cited)}
    for user in statements:
        wanted |= {s for s in _sources(user, statements) if s.cell != user.cell and s in ready}
    waiting = list(wanted)
    while waiting:
        needed = (_sources(waiting.pop(), statements) & ready.keys()) - wanted
        wanted |= needed
        waiting += needed
    return [(s, sorted(files)) for s, files in ready.items() if s in wanted]


def _ready(statements: list[Statement], assignment: Assignment) -> dict[Statement, set[str]]:
    """Those that need no answer and draw nothing, with the data files that they need."""
    ready: dict[Statement, set[str]] = {}
    unready, files_of = {*assignment.task_ids, "plt", "input"}, dict[str, set[str]]()
    for statement in statements:
        files = statement.strings.intersection(assignment.data)
        files = files.union(*(files_of.get(name, ()) for name in statement.reads))
        files_of |= dict.fromkeys(statement.binds, files)
        is_unready = bool(statement.reads & unready)
        unready = unready | statement.binds if is_unready else unready - statement.binds
        unready |= {*assignment.task_ids, "plt"}
        if statement.binds.intersection(assignment.task_ids):
            continue  # it would be an answer
        if statement.is_definition:
            ready[statement] = set()
        elif statement.binds and not is_unready:
            ready[statement] = files
    return ready


def _sources(user: Statement, statements: list[Statement]) -> set[Statement]:
    """For each name that it reads, the last statement above it to bind that name."""
    above = {name: s for s in statements[: statements.index(user)] for name in s.binds}
    return {above[name] for name in user.reads if name in above}


def _statements(cell: str, number: int) -> Iterator[Statement]:
    try:
        body = ast.parse(cell).body
    except SyntaxError:  # IPython's own syntax has no place in a script
        return
    for node in body:
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        text = "\n".join(cell.split("\n")[first - 1 : node.end_lineno])
        scope = symtable.symtable(ast.unparse(node), "<statement>", "exec")
        binds = {s.get_name() for s in scope.get_symbols() if s.is_assigned() or s.is_imported()}
        strings = {str(n.value) for n in ast.walk(node) if isinstance(n, ast.Constant)}
        reads = set(_globals_read(scope))
        if isinstance(node, ast.For | ast.With):  # a block mostly reads what it has just bound
            reads -= binds
        yield Statement(text, number, binds, reads, strings, isinstance(node, DEFINITIONS))


def _globals_read(scope: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in scope.get_symbols() if s.is_referenced() and s.is_global())
    for inner in scope.get_children():
        yield from _globals_read(inner)
