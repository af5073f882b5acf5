"""otter's first format, which jassign had too, rewritten as the present one."""

import re
from collections.abc import Iterator
from dataclasses import replace

from grader.features.authoring.adopting.lab import Cell

BLOCK = re.compile(
    r"^[ \t]*```[ \t]*\n\s*BEGIN (QUESTION|ASSIGNMENT)[ \t]*\n(.*?)^[ \t]*```[ \t]*$\n?",
    re.MULTILINE | re.DOTALL,
)
TEST = re.compile(r"\s*(#+\s*(hidden\s*)?test[ #]*$|.*BEGIN TEST CONFIG)", re.IGNORECASE | re.M)
LOOSE_TEST = re.compile(r"#+\s*(hidden\s*)?test", re.IGNORECASE)
WRITTEN_SOLUTION = re.compile(r"^\s*(\*\*|<strong>)solution:?(\*\*|</strong>)", re.I | re.MULTILINE)
SOLUTION_CELL = re.compile(r"\A##\s*solution\s*##.*\n?", re.IGNORECASE)


def has_question(cell: Cell) -> bool:
    return cell.kind == "markdown" and any(b[1] == "QUESTION" for b in BLOCK.finditer(cell.text))


def upgraded(cells: list[Cell]) -> Iterator[Cell]:
    """Here a question is its statement, the cell that answers it, and the tests that follow."""
    statement = last_test = None  # their places

    for place, cell in enumerate(cells):
        is_code = cell.kind == "code"
        is_answer = statement == place - 1
        if cell.kind == "markdown" and (block := BLOCK.search(cell.text)):
            if block[1] == "QUESTION":
                statement = place
            header = "BEGIN QUESTION" if block[1] == "QUESTION" else "ASSIGNMENT CONFIG"
            yield _raw(cell, f"{header}\n{block[2]}")
            yield replace(cell, text=BLOCK.sub("", cell.text).strip("\n"))
        elif is_code and statement is not None and _is_test(cell, place, statement, last_test):
            last_test = place
            yield from _within("TESTS", cell)
        elif is_code and (is_answer or SOLUTION_CELL.match(cell.text)):
            yield from _within("SOLUTION", replace(cell, text=SOLUTION_CELL.sub("", cell.text)))
        elif cell.kind == "markdown" and WRITTEN_SOLUTION.search(cell.text):
            yield from _within("SOLUTION", cell)
        else:
            yield cell


def _is_test(cell: Cell, place: int, statement: int, last_test: int | None) -> bool:
    """In its place after the answer, any comment that starts with the word makes a test."""
    is_in_place = place - 1 in (statement + 1, last_test)
    return bool(TEST.match(cell.text) or (is_in_place and LOOSE_TEST.match(cell.text)))


def _within(block: str, cell: Cell) -> list[Cell]:
    return [_raw(cell, f"BEGIN {block}"), cell, _raw(cell, f"END {block}")]


def _raw(cell: Cell, text: str) -> Cell:
    return Cell(cell.number, "raw", f"# {text}")
