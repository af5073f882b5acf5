"""Notebooks as plain JSON: nbformat's validation would take most of the time."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from grader.core.course import Course
from grader.core.language import Language
from grader.features.authoring.templates import notebook_cells

ROOT = Path(__file__).parents[2]
Cell = dict[str, Any]
Notebook = dict[str, Any]


def handout(lab: str, language: Language) -> Notebook:
    folder = ROOT / "student_template" / ("" if language == "en" else language)
    notebook: Notebook = json.loads((folder / f"{lab}.ipynb").read_bytes())
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


@cache
def roles(lab: str) -> list[dict[str, Any]]:
    """The `task` or `rubric` of each cell of the handout, which are alike in both languages."""
    cells = notebook_cells(Course(ROOT).assignment(lab), "en", solved=False)
    return [dict(cell.metadata) for cell in cells]


def rooms(lab: str, notebook: Notebook) -> list[Cell]:
    """Of a handout to which no cell has been added yet."""
    pairs = zip(notebook["cells"], roles(lab), strict=True)
    return [cell for cell, role in pairs if "rubric" in role]


def new_cell(kind: str, source: str, cell_id: str) -> Cell:
    cell = {"cell_type": kind, "id": cell_id, "metadata": {}, "source": source}
    return cell | ({"execution_count": None, "outputs": []} if kind == "code" else {})


def saved(notebook: Notebook) -> bytes:
    cells = [cell | {"source": cell["source"].splitlines(True)} for cell in notebook["cells"]]
    text = json.dumps(notebook | {"cells": cells}, indent=1, ensure_ascii=False, sort_keys=True)
    return f"{text}\n".encode()
