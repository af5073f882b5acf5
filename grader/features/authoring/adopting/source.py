"""The notebook to adopt: its cells, and which tool it was written for."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from grader.core.errors import UsageError, why
from grader.core.language import about, tr
from grader.features.authoring.adopting import nbgrader, otter
from grader.features.authoring.adopting.lab import Cell, Lab, Slip

OTTER_CALL = re.compile(r"\b(grader\.check|ok\.grade)\(|\botter\.Notebook\(")


class Output(Struct):
    output_type: str = ""
    name: str = ""
    text: str | list[str] = ""
    data: dict[str, Any] = {}


class SavedCell(Struct):
    cell_type: str
    source: str | list[str] = ""
    metadata: dict[str, Any] = {}
    attachments: dict[str, dict[str, str | list[str]]] | None = None
    outputs: list[Output] = []


class Kernel(Struct):
    language: str = "python"


class Metadata(Struct):
    kernelspec: Kernel | None = None


class Notebook(Struct):
    """Only what is needed: nbformat would refuse a notebook for the rest."""

    cells: list[SavedCell]
    metadata: Metadata | None = None


def read_lab(path: Path) -> Lab:
    cells = _cells(path)
    try:
        if otter.is_master(cells):
            return otter.read(cells, path.parent)
        if nbgrader.is_source(cells):
            return nbgrader.read(cells)
    except Slip as slip:
        place = tr("{name}, cell {number}", path, slip.number)
        raise UsageError(about(place, slip.cause)) from slip
    if nbgrader.is_graded(cells) or any(OTTER_CALL.search(cell.text) for cell in cells):
        raise UsageError(
            "{path} is a student's copy: adopt the notebook that it was made from, which has the "
            "solutions and all the tests.",
            path,
        )
    raise UsageError("{path} is neither an nbgrader source nor an otter master notebook.", path)


def _cells(path: Path) -> list[Cell]:
    try:
        notebook = msgspec.json.decode(path.read_text("utf-8-sig"), type=Notebook)
    except OSError as error:
        raise UsageError("Cannot read {path}: {cause}.", path, why(error)) from error
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise UsageError("{name} is not a readable notebook ({cause}).", path, error) from error
    kernel = (notebook.metadata and notebook.metadata.kernelspec) or Kernel()
    if "python" not in (kernel.language.lower() or "python"):
        raise UsageError("{path} is in {language}: only Python is graded.", path, kernel.language)
    return [_cell(number, saved) for number, saved in enumerate(notebook.cells, start=1)]


def _cell(number: int, saved: SavedCell) -> Cell:
    text = re.sub(r"\r\n?", "\n", "".join(saved.source))
    cell = Cell(number, saved.cell_type, text, saved.metadata, saved.attachments or {})
    printed = (output.text for output in saved.outputs if output.name == "stdout")
    results = (o.data.get("text/plain") for o in saved.outputs if o.output_type == "execute_result")
    return replace(cell, printed="".join(map(_joined, printed)), result=_joined(next(results, "")))


def _joined(lines: object) -> str:
    return "".join(map(str, lines)) if isinstance(lines, list) else str(lines or "")
