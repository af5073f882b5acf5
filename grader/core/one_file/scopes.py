"""Whose each name in a check is: the student's, or ours, which no student can rebind."""

import ast
import builtins
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from grader.core.loading.module import Statement
from grader.core.one_file.directives import Check
from grader.core.one_file.reading import Block

DRAWING = ("matplotlib.pyplot", "pylab")  # the figures are in the student's process


@dataclass
class Scope:
    """Of one check, from the blocks above it."""

    theirs: set[str] = field(default_factory=set)
    changing: set[str] = field(default_factory=set)  # those of theirs that a function changes
    modules: list[str] = field(default_factory=list)  # parts of our libraries, imported above
    ours: list[Statement] = field(default_factory=list)  # to run before it, in order


def scope_of(
    statements: Sequence[Statement], above: Sequence[Block], everywhere: Sequence[Block]
) -> Scope:
    earlier = [(block, s) for block in above for s in block.statements if _may_define(block)]
    used_by_students = {
        name
        for block in everywhere
        if block.directive is None
        for s in block.statements
        for name in _read(s)
    }
    scope = Scope()
    kept = {n for n, (_, s) in enumerate(earlier) if s.names.star_imports and _is_our_import(s)}
    waiting, seen = [(name, len(earlier)) for name in free_names(statements)], set()
    while waiting:
        if (wanted := waiting.pop()) in seen:
            continue
        seen.add(wanted)
        name, before = wanted
        givers = [n for n, (_, s) in enumerate(earlier[:before]) if name in s.names.binds]
        if not givers:
            made_later = any(
                name in s.names.changes_later and _declares_global(s, name) for _, s in earlier
            )
            scope.theirs |= {name} if made_later else set()
            continue
        block, giver = earlier[givers[-1]]
        if block.directive or _is_ours(block, giver, name in used_by_students):
            steps = [givers[-1]]
        else:
            scope.theirs.add(name)
            steps = []
        # What earlier checks did to it, as their author saw it in Jupyter.
        steps += [
            n
            for n, (block, s) in enumerate(earlier[:before])
            if n > givers[-1]
            and block.directive
            and name in s.names.changes
            and not giver.is_import
            and not _is_a_test(s)
        ]
        if giver.is_import:  # `import scipy.stats`, then `import scipy.linalg`
            steps += [n for n in givers if steps and _is_our_import(earlier[n][1])]
        for n in steps:
            kept.add(n)
            names = earlier[n][1].names
            waiting += [(read, n) for read in names.reads] + [
                (read, len(earlier)) for read in names.reads_later
            ]
    solutions = [s for block, s in earlier if block.solution_lines]
    assigned = {n for s in statements if isinstance(s.node, ast.Assign) for n in s.names.binds}
    scope.theirs |= assigned & {n for s in solutions for n in s.names.reads_later} - {
        n for _, s in earlier if s.is_import for n in s.names.binds
    }
    patched = (re.fullmatch(r"__main__\.(\w+)", text) for text in strings_in(statements))
    scope.theirs |= {found[1] for found in patched if found and not hasattr(builtins, found[1])}
    scope.ours = [earlier[n][1] for n in sorted(kept)]
    scope.changing = scope.theirs & {name for _, s in earlier for name in s.names.changes_later}
    packages = {_package(s) for s in (*scope.ours, *statements) if isinstance(s.node, ast.Import)}
    parts = (_module(s) for _, s in earlier if s.is_import and _package(s) in packages)
    scope.modules = [name for name in dict.fromkeys(parts) if "." in name]
    return scope


def free_names(statements: Sequence[Statement]) -> set[str]:
    """Those that these read, delete or let a function read, and have not bound first."""
    free, bound = set[str](), set[str]()
    for statement in statements:
        deleted = (
            n
            for n in ast.walk(statement.node)
            if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Del)
        )
        if statement.names.calls & {"globals", "locals", "vars", "dir"}:  # `"k" in globals()`
            free |= strings_in([statement]) - bound
        free |= (_read(statement) | {node.id for node in deleted}) - bound
        bound |= set() if isinstance(statement.node, ast.If) else statement.names.binds
    return free


def strings_in(statements: Sequence[Statement]) -> set[str]:
    nodes = (n for s in statements for n in ast.walk(s.node) if isinstance(n, ast.Constant))
    return {node.value for node in nodes if isinstance(node.value, str)}


def _module(statement: Statement) -> str:
    return min(statement.names.imports, key=len)


def _package(statement: Statement) -> str:
    return _module(statement).partition(".")[0]


def _read(statement: Statement) -> set[str]:
    return statement.names.reads | statement.names.reads_later


def _may_define(block: Block) -> bool:
    return block.directive is None or isinstance(block.directive, Check)


def _is_ours(block: Block, giver: Statement, is_used_by_students: bool) -> bool:
    """A constant that students' cells use is theirs, since they may rightly have changed it."""
    if giver.is_import:
        return _is_our_import(giver)
    if block.solution_lines:
        return False
    if isinstance(giver.node, ast.Assign) and not is_used_by_students:
        with suppress(ValueError, TypeError, SyntaxError):
            ast.literal_eval(giver.node.value)
            return True
    return isinstance(giver.node, ast.FunctionDef) and not giver.names.changes_later


def _is_our_import(statement: Statement) -> bool:
    return statement.is_import and not any(
        name.startswith(DRAWING) for name in statement.names.imports
    )


def _declares_global(statement: Statement, name: str) -> bool:
    return any(isinstance(n, ast.Global) and name in n.names for n in ast.walk(statement.node))


def _is_a_test(statement: Statement) -> bool:
    is_raising = isinstance(statement.node, ast.Try | ast.With)
    return is_raising or any(isinstance(node, ast.Assert) for node in ast.walk(statement.node))
