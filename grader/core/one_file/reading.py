"""The author's file, as the code that students get, their solutions, and the directives."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from grader.core.errors import UsageError, why
from grader.core.language import tr
from grader.core.loading import cells as loading
from grader.core.loading.effort import Effort
from grader.core.loading.module import Module, Statement
from grader.core.one_file.directives import Check, Directive, Line, directive_in

MAX_BYTES = 50_000_000
OUR_IMPORT = re.compile(
    r"^(from grader\.checks import (\([^)]*\)|.*)|import grader\.checks.*)", re.M
)
ONE_LINE = re.compile(r"#\s*SOLUTION\s*$")
REGION = r"(?i)^\s*#+\s*(BEGIN|END) {}\s*#*\s*$"


@dataclass(eq=False)
class Block:
    """A part of a code cell. The lines above it are blank, so that its own keep their numbers."""

    line: Line
    text: str
    directive: Directive | None = None

    @cached_property
    def statements(self) -> list[Statement]:
        cells = loading.as_python("", loading.Cell(self.line.cell, self.text))
        module = Module("", [cell for path, cell in cells if not path], Effort())
        is_ours = self.directive or re.search(r"(?i)#\s*(BEGIN )?SOLUTION", self.text)
        for broken in module.broken if is_ours else ():  # a lesson may show an error on purpose
            raise Line(self.line.cell, broken.place.line).slip("{error}.", broken.error)
        return module.statements

    @cached_property
    def solution_lines(self) -> set[int]:
        lines = regions(self.text, "SOLUTION", self.line.cell)
        marked = {n for n, text in enumerate(self.text.split("\n"), 1) if ONE_LINE.search(text)}
        for node in (node for s in self.statements for node in ast.walk(s.node)):
            if isinstance(node, ast.stmt) and not hasattr(node, "body") and marked & span(node):
                marked |= span(node)
        return lines | marked


@dataclass
class Cell:
    origin: str
    node: Any  # as nbformat has it
    blocks: list[Block] = field(default_factory=list)  # of a code cell: first what students get


def read(path: Path) -> list[Cell]:
    cells = [
        Cell(tr("{name}, cell {number}", path.name, number), node)
        for number, node in enumerate(_notebook(path).cells, start=1)
    ]
    code = [cell for cell in cells if cell.node.cell_type == "code"]
    for cell in code:
        cell.blocks = list(_blocks(cell))
    given = [cell.blocks[0] for cell in code]
    if not any("compare" in s.names.binds for block in given for s in block.statements):
        for cell in code:
            cell.blocks[:1] = _with_comparisons_apart(cell.blocks[0])
    for block in (cell.blocks[0] for cell in code):
        for number in sorted(regions(block.text, "HIDDEN TESTS", block.line.cell))[:1]:
            raise Line(block.line.cell, number).slip(
                "These hidden tests would be handed out: put `### CHECK` above them or, if this "
                "is an nbgrader notebook, run `grader adopt` on it."
            )
    return cells


def regions(text: str, word: str, cell: str) -> set[int]:
    """The lines from each `### BEGIN word` to its `### END word`."""
    inside: set[int] = set()
    start = None
    for number, line in enumerate(text.split("\n"), start=1):
        if marker := re.match(REGION.format(word), line):
            if (marker[1].upper() == "BEGIN") != (start is None):
                raise Line(cell, number).slip(
                    "`BEGIN {word}` and `END {word}` must come in pairs.", word
                )
            inside |= set(range(start or number, number + 1))
            start = None if start else number
    if start:
        raise Line(cell, start).slip("`BEGIN {word}` and `END {word}` must come in pairs.", word)
    return inside


def span(node: ast.stmt) -> set[int]:
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    return set(range(first, (node.end_lineno or first) + 1))


def only(text: str, numbers: set[int] | range) -> str:
    lines = enumerate(text.split("\n"), start=1)
    return "\n".join(line if number in numbers else "" for number, line in lines).rstrip()


def _notebook(path: Path) -> Any:
    import nbformat

    try:
        if path.stat().st_size > MAX_BYTES:
            raise UsageError("{name} is over the limit of {limit} MB.", path, MAX_BYTES // 10**6)
        text = loading.decoded(path.read_bytes()).replace("\r\n", "\n")
    except OSError as error:
        raise UsageError("Cannot read {path}: {cause}.", path, why(error)) from error
    try:
        if path.suffix.lower() == ".ipynb":
            notebook = nbformat.convert(nbformat.reader.reads(text), 4)
        else:
            import jupytext

            notebook = jupytext.reads(text, fmt="py:percent")
        for cell in notebook.cells:
            cell.source, _ = "".join(cell.source).replace("\r\n", "\n"), cell.cell_type
    except Exception as error:  # a damaged file fails in many ways
        raise UsageError(
            "{name} is not a readable notebook ({cause}).", path, str(error)[:200]
        ) from error
    return notebook


def _blocks(cell: Cell) -> Iterator[Block]:
    text = OUR_IMPORT.sub(lambda found: "\n" * found[0].count("\n"), cell.node.source)
    lines = text.split("\n")
    starts: list[tuple[int, Directive | None]] = [(1, None)]
    for number, line in enumerate(lines, start=1):
        if directive := directive_in(line, Line(cell.origin, number)):
            starts.append((number, directive))
    for (start, directive), (end, _) in zip(
        starts, [*starts[1:], (len(lines) + 1, None)], strict=True
    ):
        yield Block(Line(cell.origin, start), only(text, range(start, end)), directive)


def _with_comparisons_apart(block: Block) -> list[Block]:
    """Code that calls `compare` is a check. In a cell with a solution, it is what follows that."""
    after = max(block.solution_lines, default=0)
    following = [s for s in block.statements if min(span(s.node)) > after]
    if not any("compare" in statement.names.calls for statement in following):
        return [block]
    start = min(span(following[0].node)) if after else 1
    return [
        Block(block.line, only(block.text, range(start))),
        Block(Line(block.line.cell, start), only(block.text, range(start, 10**9)), Check()),
    ]
