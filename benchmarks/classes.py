"""Classes of notebooks, in which no two answer cells are the same."""

import ast
import base64
import io
import json
import random
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from benchmarks import four
from grader.core.course import Assignment
from grader.features.authoring.templates import notebook

KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
# No known mistake explains it, which is the slowest case: they are all tried.
SPOILED = """\
def spoiled(function):
    def off(value):
        return tuple(map(off, value)) if isinstance(value, tuple) else 1.1 * np.asarray(value) + 0.1

    return lambda *args, **options: off(function(*args, **options))"""


def code_cell(id: str, source: str, **metadata: object) -> dict[str, Any]:
    blank: dict[str, Any] = {"cell_type": "code", "execution_count": None, "outputs": []}
    return blank | {"id": id, "source": source, "metadata": metadata}


def save(path: Path, cells: Iterable[dict[str, Any]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    stored = {"nbformat": 4, "nbformat_minor": 5, "metadata": KERNEL, "cells": list(cells)}
    path.write_text(json.dumps(stored, indent=1), "utf-8")


def four_cells(student: int) -> list[dict[str, Any]]:
    answers = four.answers(student).items()
    return [code_cell("imports", four.IMPORTS), *(code_cell(*answer) for answer in answers)]


def write_four(folder: Path, size: int) -> Path:
    for student in range(size):
        save(folder / f"s{student:04}.ipynb", four_cells(student))
    return folder


def write_lab(
    folder: Path, assignment: Assignment, size: int, wrong: float, last_cell: str
) -> Path:
    """The solved lab sheet, with its statement and five figures."""
    solved, spoilable = (
        notebook(assignment, solved=True),
        [t.id for t in assignment.tasks if not t.draws],
    )
    figure = {"output_type": "display_data", "metadata": {}, "data": {"image/png": _figure()}}
    for student in range(size):
        cells, rng = json.loads(solved)["cells"], random.Random(student)
        spoiled = rng.sample(spoilable, round(wrong * len(assignment.tasks)))
        last = code_cell("last", _personal(last_cell, student, assignment, []))
        for cell in (cell for cell in cells if cell["cell_type"] == "code"):
            cell["source"] = _personal("".join(cell["source"]), student, assignment, spoiled)
        shown = (
            code_cell(f"plot{k}", f"plt.plot({student + k})") | {"outputs": [figure]}
            for k in range(5)
        )
        start = [code_cell("spoiled", f"import numpy as np\n{SPOILED}")] if spoiled else []
        save(folder / f"s{student:04}.ipynb", [*start, *cells, *shown, last])
    return folder


def write_matlab(folder: Path, assignment: Assignment, size: int) -> Path:
    """The right answers of the audit, as one script with its local functions."""
    script = (assignment.folder / "alternatives.m").read_text("utf-8")
    folder.mkdir(parents=True)
    for student in range(size):
        own = re.sub(r"(?m)^function .*\)$", rf"\g<0>\n    student = {student};", script)
        (folder / f"s{student:04}.m").write_text(own, "utf-8")
    return folder


def _personal(source: str, student: int, assignment: Assignment, spoiled: list[str]) -> str:
    tree = ast.parse(source)
    functions = [
        f for f in tree.body if isinstance(f, ast.FunctionDef) and f.name in assignment.task_ids
    ]
    for function in functions:
        function.body[1:1] = ast.parse(f"student_{student} = {student}").body
        function.decorator_list += [ast.Name("spoiled")] * (function.name in spoiled)
    return ast.unparse(tree) if functions else source


def _figure() -> str:
    figure = Figure()
    figure.subplots().plot(np.random.default_rng(0).normal(size=300))
    figure.savefig(image := io.BytesIO(), format="png")
    return base64.b64encode(image.getvalue()).decode()
