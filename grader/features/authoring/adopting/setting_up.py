"""An nbgrader test runs in the student's notebook, so later cells may use what it leaves."""

import ast
from dataclasses import replace

from grader.core.loading.names import Names
from grader.features.authoring.adopting.lab import BEGIN_HIDDEN, Cell, Lab, Piece, Test, as_hidden
from grader.features.authoring.adopting.syntax import (
    indented,
    is_assertion,
    parsed,
    read_by,
    statements,
)


def with_setup(pieces: list[Piece]) -> list[Piece]:
    """With the statements that they need again, in a given cell after their test."""
    by_cells: set[str] = set()  # the names that are still wanted, going upwards
    by_tests: set[str] = set()
    upwards: list[Piece] = []
    for piece in reversed(pieces):
        if isinstance(piece, Cell) and piece.kind == "code":
            body = statements(piece.text)
            by_cells = by_cells - Names(body).binds | read_by(body)
            by_tests -= Names(body).binds
        elif isinstance(piece, Test):
            if piece.obstacle:  # later checks cannot take their names from it
                by_cells |= by_tests & Names(statements(piece.shared)).binds
            else:
                body = statements(piece.code)
                by_tests = by_tests - Names(body).binds | read_by(body)
            code, by_cells = _needed(piece.shared, by_cells)
            upwards += [Cell(piece.number, "code", code)] if code else []
        upwards.append(piece)
    return upwards[::-1]


def with_replays(lab: Lab) -> Lab:
    """Each test gets a last form, which first runs the tests since the last answer above it."""
    pieces: list[Piece] = []
    earlier: list[Test] = []
    for piece in lab.pieces:
        if isinstance(piece, Cell) and piece.kind == "code" and piece.has_solution:
            earlier = []
        elif isinstance(piece, Test) and not piece.obstacle and len(piece.forms) == 1:
            earlier.append(piece)
            forms = (piece.code, _replayed(earlier)) if earlier[1:] else piece.forms
            piece = replace(piece, forms=forms)
        pieces.append(piece)
    return replace(lab, pieces=pieces) if lab.tests_leave_traces else lab


def _replayed(tests: list[Test]) -> str:
    """Only the last may fail."""
    *earlier, last = tests
    blocks = (f"with suppress(Exception):\n{indented(t.code) or '    pass'}" for t in earlier)
    code = "\n".join(
        ["from contextlib import suppress", *blocks, ast.unparse(ast.parse(last.code))]
    )
    is_secret = any(test.hidden or BEGIN_HIDDEN in test.code for test in tests)
    return as_hidden(code) if is_secret else code


def _needed(code: str, wanted: set[str]) -> tuple[str, set[str]]:
    """The statements that give these names, and the names that are wanted above them."""
    kept = []
    for node in reversed(parsed(code) or []):
        names = Names([node])
        is_test = not hasattr(node, "name") and any(map(is_assertion, ast.walk(node)))
        if (names.binds | names.changes) & wanted and not is_test:
            wanted = wanted - names.binds | read_by([node])
            is_decorated = getattr(node, "decorator_list", None)
            kept.append(ast.unparse(node) if is_decorated else ast.get_source_segment(code, node))
    return "\n".join(filter(None, reversed(kept))), wanted
