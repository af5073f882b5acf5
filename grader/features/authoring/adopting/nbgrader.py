"""An nbgrader source notebook. Every version of its metadata is read alike."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from grader.core.language import tr
from grader.core.loading import magics
from grader.features.authoring.adopting.lab import (
    Cell,
    Lab,
    Manual,
    Piece,
    Slip,
    Test,
    as_solution,
)
from grader.features.authoring.adopting.partial_credit import with_partial_credit
from grader.features.authoring.adopting.syntax import statements

STUB = re.compile(r"^\s*raise NotImplementedError\b|YOUR ANSWER HERE", re.MULTILINE)
IDLE_MAGIC = re.compile(
    r"^%(matplotlib|config|load_ext|reload_ext|autoreload|precision|pip)\b.*", re.MULTILINE
)
IDLE_COMMAND = re.compile(r"^([ \t]*)!\s*(date|ls|pwd|echo|cat|head|tail|wc)\b[^>|;&\n]*$", re.M)
AUTOTEST = re.compile(r"^([ \t]*)#[# ]*(HASHED +)?AUTOTEST +(.*)", re.MULTILINE)
# nbgrader's own templates look at two decimals of a float.
ROUNDED = "def rounded(value):\n    return round(value, 2) if isinstance(value, float) else value\n"


def is_graded(cells: list[Cell]) -> bool:
    return any(_settings(cell).get("grade") or _settings(cell).get("task") for cell in cells)


def is_source(cells: list[Cell]) -> bool:
    """In a release, every answer is a stub."""
    answers = [cell.text for cell in cells if _settings(cell).get("solution")]
    is_release = answers and all(STUB.search(a) and "BEGIN SOLUTION" not in a for a in answers)
    return is_graded(cells) and not is_release


def read(cells: list[Cell]) -> Lab:
    return Lab([piece for cell in cells for piece in _pieces(cell)], tests_leave_traces=True)


def _settings(cell: Cell) -> dict[str, Any]:
    settings = cell.metadata.get("nbgrader")
    return settings if isinstance(settings, dict) else {}


def _pieces(cell: Cell) -> Iterator[Piece]:
    settings = _settings(cell)
    name = str(settings.get("grade_id") or f"cell_{cell.number}")
    is_answer, is_task = settings.get("solution"), settings.get("task")
    _, text, scheme = _split(cell, cell.text, "MARK SCHEME")
    text, _, _ = _split(cell, text, "SOLUTION")
    text, visible, hidden = _split(cell, text, "HIDDEN TESTS")
    if settings.get("grade") and cell.kind == "code" and not is_answer and not is_task:
        yield _test(cell, name, _points(cell), text, visible)
        return
    shown = replace(cell, text=visible)
    yield (
        replace(cell, text=as_solution(visible)) if is_answer and not shown.has_solution else shown
    )
    if hidden and cell.kind == "code":  # it earns nothing, but later tests may need it
        yield Test(cell.number, f"{name}_hidden", 0, (_plain(hidden),), hidden=True)
    if settings.get("grade") or is_task:
        yield Manual(name, _points(cell), scheme=scheme)


def _split(cell: Cell, text: str, region: str) -> tuple[str, str, str]:
    """The text with our spelling of the region's markers, what is outside it, and what inside."""
    whole, outside, inside = list[str](), list[str](), list[str]()
    is_open = False
    for line in text.split("\n"):
        if marker := re.search(f"(BEGIN|END) {region}", line):
            if is_open != (marker[1] == "BEGIN"):  # nbgrader lets a stray END pass
                is_open = not is_open
                whole.append(f"{line[: len(line) - len(line.lstrip())]}### {marker[0]}")
        else:
            whole.append(line)
            (inside if is_open else outside).append(line)
    if is_open:
        raise Slip(cell, tr("BEGIN {region} has no END {region}.", region))
    return "\n".join(whole), "\n".join(outside), "\n".join(inside)


def _points(cell: Cell) -> float:
    """Old versions saved them as text, or not at all."""
    points = _settings(cell).get("points") or 0
    try:
        if math.isfinite(number := float(points)):
            return max(number, 0)
    except (TypeError, ValueError):
        pass
    raise Slip(cell, tr("{points!r} is not a number of points.", points))


def _test(cell: Cell, name: str, points: float, text: str, visible: str) -> Test:
    code = _plain(text)
    forms: tuple[str, ...] = (with_partial_credit(code, points, cell.result),)
    if autotests := AUTOTEST.findall(code):
        forms = (ROUNDED + _expanded(code, "rounded"), _expanded(code, "str"))
    is_hidden = any(hashed for _, hashed, _ in autotests) or not (
        statements(visible) or AUTOTEST.search(visible)
    )
    return Test(cell.number, name, points, forms, is_hidden, _title(visible), _plain(visible))


def _plain(code: str) -> str:
    """Without the magics and commands that only time it or show something."""
    header = magics.CELL_MAGIC.match(code)
    if header and header[1] in (*magics.RUN_THE_BODY, "timeit"):
        code = code[header.end() :]
    code = IDLE_COMMAND.sub(lambda line: line[1] and f"{line[1]}pass", code)
    return IDLE_MAGIC.sub("", magics.with_line_magics_opened(code)).strip("\n")


def _expanded(code: str, function: str) -> str:
    def comparisons(line: re.Match[str]) -> str:
        snippets = filter(None, map(str.strip, line[3].split(";")))
        return "\n".join(f"{line[1]}compare({function}({snippet}))" for snippet in snippets)

    return AUTOTEST.sub(comparisons, code)


def _title(visible: str) -> str:
    """The docstring or the comment that it starts with."""
    start = re.match(r"""\s*(?:#+|"{3}|'{3})\s*(.*?)["'# ]*$""", visible, re.MULTILINE)
    return start[1] if start and not re.search("AUTOTEST|SOLUTION", start[1]) else ""
