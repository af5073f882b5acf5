"""A cell, as top-level statements. One that does not parse spoils no other."""

import ast
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from grader.core.loading.cells import Cell
from grader.core.loading.effort import Effort
from grader.core.loading.magics import without_magics
from grader.core.loading.program import Place

# Python refuses absurdly nested or long expressions with the last three.
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)

STARTS_A_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
LEFT_OPEN = re.compile("never closed|unterminated triple|unexpected EOF")
MOST_BLOCKS_IN_A_STATEMENT = 200
ONE_AT_A_TIME = threading.RLock()
LONGEST_WITH_MAGICS = 20_000  # IPython's time is quadratic, so more is read block by block
BINDING = re.compile(r"^(?:def|class) +(\w+)|^(\w+) *=(?!=)", re.MULTILINE)
IS_MAIN = {"__name__ == '__main__'", "'__main__' == __name__"}


# The two branches of a `__main__` guard run "as main" and "on import".
When = Literal["always", "as main", "on import"]


@dataclass(frozen=True)
class Parsed:
    node: ast.stmt
    when: When


@dataclass(frozen=True)
class Broken:
    """Lines that are not Python, and the names that they were meant to define."""

    names: frozenset[str]
    place: Place
    error: str


def parse_cell(cell: Cell, effort: Effort) -> Iterator[Parsed | Broken]:
    try:
        nodes = _parse(cell.text)
    except UNPARSABLE:
        yield from _salvage(cell, effort)
    else:
        yield from _flatten(_moved(nodes, cell.lines_before))


def describe(error: Exception, origin: str, line: int) -> tuple[Place, str]:
    """Where and why Python refused some code, `line` being the best guess."""
    if isinstance(error, SyntaxError):
        return Place(origin, error.lineno or line), f"{type(error).__name__}: {error.msg}"
    return Place(origin, line), "SyntaxError: this statement is too deeply nested"


def parsed(source: str | bytes) -> ast.Module:
    """Python 3.11 fails if two threads build trees at once."""
    with ONE_AT_A_TIME:
        return ast.parse(source)


def _parse(text: str) -> list[ast.stmt]:
    with warnings.catch_warnings(action="ignore"):  # "\lambda" in a label
        try:
            return parsed(text).body
        except SyntaxError as error:
            if len(text) > LONGEST_WITH_MAGICS:
                raise
            with suppress(Exception):  # IPython gives up in its own ways
                text = without_magics(text)
            try:
                return parsed(text).body
            except SyntaxError as remaining:
                raise remaining from error


def _salvage(cell: Cell, effort: Effort) -> Iterator[Parsed | Broken]:
    """Parse block by block, a block being an unindented line and what hangs from it."""
    lines = cell.text.split("\n")
    starts = [0] + [
        row
        for row in range(1, len(lines))
        if STARTS_A_STATEMENT.match(lines[row]) and not lines[row - 1].startswith("@")
    ]
    blocks = ["\n".join(lines[a:b]) for a, b in zip(starts, [*starts[1:], None], strict=True)]
    index = 0
    while index < len(blocks):
        row = cell.lines_before + starts[index]
        try:
            nodes, used = _parse_first_statement(
                blocks[index : index + MOST_BLOCKS_IN_A_STATEMENT], effort
            )
        except UNPARSABLE as error:
            names = frozenset("".join(groups) for groups in BINDING.findall(blocks[index]))
            place, message = describe(error, cell.origin, 1)
            yield Broken(names, Place(cell.origin, row + place.line), message)
            index += 1
        else:
            yield from _flatten(_moved(nodes, row))
            index += used


def _parse_first_statement(blocks: list[str], effort: Effort) -> tuple[list[ast.stmt], int]:
    """A string or a bracket may run over unindented lines, and so over several blocks."""
    errors = []
    for used in range(1, len(blocks) + 1):
        effort.check()
        try:
            return _parse("\n".join(blocks[:used])), used
        except SyntaxError as error:
            errors.append(error)
            if not LEFT_OPEN.search(error.msg):
                break
    raise errors[0]


def _moved(nodes: list[ast.stmt], lines: int) -> list[ast.stmt]:
    return [ast.increment_lineno(node, lines) for node in nodes] if lines else nodes


def _flatten(nodes: list[ast.stmt], when: When = "always") -> Iterator[Parsed]:
    """Open `__main__` guards, and make each import stand or fail alone."""
    for node in nodes:
        match node:
            case ast.If(test=ast.Compare(left=ast.Name() | ast.Constant()) as test) if _is_main(
                test
            ):
                yield from _flatten(node.body, "as main")
                yield from _flatten(node.orelse, "on import")
            case ast.Import(names):
                for name in names:
                    yield Parsed(ast.copy_location(ast.Import([name]), node), when)
            case ast.ImportFrom(module, names, level) if module != "__future__":
                for name in names:
                    single = ast.ImportFrom(module, [name], level)
                    yield Parsed(ast.copy_location(single, node), when)
            case _:
                yield Parsed(node, when)


def _is_main(test: ast.Compare) -> bool:
    simple = all(isinstance(side, ast.Name | ast.Constant) for side in test.comparators)
    return simple and ast.unparse(test) in IS_MAIN
