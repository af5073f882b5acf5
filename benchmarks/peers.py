"""The same assignment and submissions, for otter-grader and nbgrader."""

import csv
import json
import os
import zipfile
from pathlib import Path
from typing import Any

from benchmarks import four
from benchmarks.classes import code_cell, four_cells, save, write_four
from benchmarks.measuring import Cost, measure

BIN = Path(__file__).parents[1] / ".venv/peers/bin"
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
ENVIRONMENT = ONE_THREAD | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
# One process for the whole class and no Docker, which is otter's cheapest way.
OTTER_LOOP = """\
import json, pathlib
from otter.api import grade_submission
paths = sorted(pathlib.Path("class").resolve().iterdir())
zipped = str(pathlib.Path("autograder.zip").resolve())
scores = [grade_submission(str(path), zipped, quiet=True).total for path in paths]
pathlib.Path("scores.json").write_text(json.dumps(scores))
"""


def otter(folder: Path, size: int) -> tuple[Cost, list[float]]:
    write_four(folder / "class", size)
    with zipfile.ZipFile(folder / "autograder.zip", "w") as archive:
        archive.writestr("otter_config.json", json.dumps({"lang": "python"}))
        for task in four.ANSWERS:
            cases = [
                {"code": f">>> {c.assertion}", "points": 1} for c in four.checks() if c.task == task
            ]
            test = {"name": task, "suites": [{"type": "doctest", "cases": cases}]}
            archive.writestr(f"tests/{task}.py", f"OK_FORMAT = True\ntest = {test!r}")
    cost = measure([BIN / "python", "-c", OTTER_LOOP], folder, **ENVIRONMENT)
    return cost, json.loads((folder / "scores.json").read_text())


def nbgrader(folder: Path, size: int) -> tuple[Cost, list[float]]:
    tests = [_graded(code_cell(c.name, c.assertion), grade=True, points=1) for c in four.checks()]

    def sheet(student: int) -> list[dict[str, Any]]:
        imports, *answers = four_cells(student)
        return [imports, *(_graded(cell, grade=False) for cell in answers), *tests]

    save(folder / "source/four/four.ipynb", sheet(0))
    for student in range(size):
        save(folder / f"submitted/s{student:04}/four/four.ipynb", sheet(student))
    measure([BIN / "nbgrader", "generate_assignment", "four"], folder, **ENVIRONMENT)
    cost = measure([BIN / "nbgrader", "autograde", "four"], folder, **ENVIRONMENT)
    measure([BIN / "nbgrader", "export"], folder, **ENVIRONMENT)
    with (folder / "grades.csv").open() as file:
        rows = sorted(csv.DictReader(file), key=lambda row: row["student_id"])
    return cost, [float(row["score"]) for row in rows]


def _graded(cell: dict[str, Any], *, grade: bool, **more: int) -> dict[str, Any]:
    role = {"grade": grade, "solution": not grade, "locked": grade, "task": False, **more}
    return cell | {"metadata": {"nbgrader": {"grade_id": cell["id"], "schema_version": 3, **role}}}
