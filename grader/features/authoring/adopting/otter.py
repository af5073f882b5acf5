"""An otter-assign master notebook."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from grader.core.language import tr
from grader.core.loading.names import Names
from grader.features.authoring.adopting import otter_v0
from grader.features.authoring.adopting.lab import Cell, Lab, Piece, Slip, as_solution
from grader.features.authoring.adopting.otter_questions import Question, settings_in
from grader.features.authoring.adopting.otter_solutions import with_our_markers
from grader.features.authoring.adopting.syntax import Import, statements

BOUNDARY = re.compile(
    r"\s*#\s*(ASSIGNMENT\s+CONFIG|(?:BEGIN|END)\s+(?:QUESTION|PROMPT|SOLUTION|TESTS))",
    re.IGNORECASE,
)
FENCED = re.compile(r"^[ \t]*```otter[ \t]*\n(.*?)^[ \t]*```[ \t]*$", re.MULTILINE | re.DOTALL)
IGNORED = re.compile(r"#\s*ignore|##\s*ignore\s*##", re.IGNORECASE)


def is_master(cells: list[Cell]) -> bool:
    return _is_v1(cells) or any(map(otter_v0.has_question, cells))


def read(cells: list[Cell], folder: Path) -> Lab:
    kept = [cell for cell in cells if not IGNORED.match(cell.text)]
    kept = list(_unfenced(kept) if _is_v1(cells) else otter_v0.upgraded(kept))
    config: dict[str, Any] = {}
    for cell in (cell for cell in kept if _boundary(cell) == "ASSIGNMENT CONFIG"):
        settings = settings_in(cell, cell.text)
        config |= _config_file(cell, folder, settings.get("config_file")) | settings
    are_doctests = _section(config, "tests").get("ok_format", True)
    return Lab(
        list(_pieces(kept, are_doctests)),
        _names(config.get("files")) + _names(config.get("student_files")),
        _names(config.get("autograder_files")) + _names(_section(config, "generate").get("files")),
        _seeding(config),
    )


def _is_v1(cells: list[Cell]) -> bool:
    return any(_boundary(cell) == "BEGIN QUESTION" for cell in _unfenced(cells))


def _boundary(cell: Cell) -> str:
    found = BOUNDARY.match(cell.text) if cell.kind == "raw" else None
    return " ".join(found[1].upper().split()) if found else ""


def _unfenced(cells: list[Cell]) -> Iterator[Cell]:
    """Colab has no raw cells, so a fenced block in Markdown may stand for one."""
    for cell in cells:
        parts = FENCED.split(cell.text) if cell.kind == "markdown" else [cell.text]
        for index, text in enumerate(parts):
            yield replace(cell, kind="raw" if index % 2 else cell.kind, text=text)


def _in_blocks(cells: list[Cell]) -> Iterator[tuple[Cell | None, str, Cell]]:
    """Each cell, after the one that opens its question and the name of its innermost block."""
    opening, block = None, ""
    for cell in cells:
        match _boundary(cell).split():
            case ["BEGIN", "QUESTION"]:
                opening, block = cell, ""
                yield opening, "QUESTION", cell
            case ["END", "QUESTION"]:
                opening, block = None, ""
            case ["BEGIN", "TESTS"] if not opening:
                raise Slip(cell, tr("these tests are in no question."))
            case ["BEGIN" | "END" as edge, name]:
                block = name if edge == "BEGIN" else ""
            case [] if cell.text.strip() or block == "TESTS":
                yield opening, block, cell


def _pieces(cells: list[Cell], are_doctests: bool) -> Iterator[Piece]:
    student_names: set[str] = set()
    for opening, group in groupby(_in_blocks(cells), key=lambda found: found[0]):
        members = [(block, _converted(block, cell)) for _, block, cell in group]
        question = opening and Question(opening, settings_in(opening, opening.text))
        is_marked = any(cell.has_solution for _, cell in members)
        shown: list[Piece] = []
        end = 0  # of the question: in the first format, nothing else says where that is
        for block, cell in members:
            if question and block == "TESTS":
                if cell.kind == "code":
                    question.add_test(cell, student_names, are_doctests=are_doctests)
            elif block != "QUESTION" and cell.text.strip():
                code = statements(cell.text) if cell.kind == "code" else []
                student_names |= Names(n for n in code if not isinstance(n, Import)).binds
                # Left unmarked, an answer would be taken for ours, and pass for everyone.
                is_bare = block == "SOLUTION" and code and not is_marked
                shown.append(replace(cell, text=as_solution(cell.text)) if is_bare else cell)
            end = len(shown) if block else end
        end = end or len(shown)
        yield from (*shown[:end], *(question.pieces() if question else ()), *shown[end:])


def _converted(block: str, cell: Cell) -> Cell:
    if cell.kind == "code":
        return cell if block == "TESTS" else replace(cell, text=with_our_markers(cell))
    if block == "SOLUTION" and "otter_include" not in str(cell.metadata.get("tags")):
        return replace(cell, kind="markdown", text=as_solution(cell.text))
    return cell


def _config_file(cell: Cell, folder: Path, name: object) -> dict[str, Any]:
    """Without it, the files that it lists are still found by their names in the code."""
    try:
        return settings_in(cell, (folder / str(name)).read_text("utf-8-sig")) if name else {}
    except (OSError, ValueError):
        return {}


def _section(config: dict[str, Any], key: str) -> dict[str, Any]:
    return section if isinstance(section := config.get(key), dict) else {}


def _names(listed: object) -> tuple[str, ...]:
    return tuple(map(str, listed if isinstance(listed, list) else filter(None, [listed])))


def _seeding(config: dict[str, Any]) -> dict[str, object]:
    """What otter does before each of a student's cells."""
    seed, generate = _section(config, "seed"), _section(config, "generate")
    value = seed.get("autograder_value", generate.get("seed"))
    variable = seed.get("variable") or generate.get("seed_variable")
    if value is None:
        return {}
    return {"seed": value} | ({"seed_variable": variable} if variable else {})
