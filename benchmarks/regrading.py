"""What `grader grade` costs again after an edit, beside its first run."""

import ast
import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import classes
from benchmarks.measuring import measure
from benchmarks.wrong_answers import KINDS, write_class
from grader.core.course import Course

LAB = "tp1"
EDITS = {  # each is a new first line for one check of a task
    "what a cheap task's check asserts": ("pca", "assert student"),
    "what the solver's check asserts": ("svm_proximal", "assert student"),
    "the calls that the solver's check makes": ("svm_proximal", "student.restart()"),
}
# The cases are drawn for it and the fork servers started, and then hardly anything is run.
START_UP = "import numpy as np, sklearn\ndef extend(X): return sklearn and np.r_[X, [X[0] ** 0]]"


def ratios(folder: Path) -> Iterator[str]:
    for kind in ("right", "slips"):
        yield from _of_a_class(folder / kind, kind)


def _of_a_class(folder: Path, kind: str) -> Iterator[str]:
    """It has a student for each task, so that the edits of the students cover them all."""
    assignment = Course().assignment(LAB)
    tasks, work = assignment.task_ids, folder / "class"
    for package in ("exercises", "reference"):
        shutil.copytree(assignment.root / package, folder / "course" / package)
    notebooks = sorted(write_class(work, assignment, len(tasks), kind).iterdir())

    def grade() -> float:
        options = ["--course", "course", "--out", "out", "--jobs", 1]
        return measure([sys.executable, "-m", "grader", "grade", LAB, work, *options], folder).cpu

    first = grade()
    classes.save(work / "start-up.ipynb", [classes.code_cell("only", START_UP)])
    start_up = grade()

    def against_the_first(cost: float) -> str:
        net = (cost - start_up) / (first - start_up)
        return f"{cost:.1f} s, {cost / first:.2f} of it, or {net:.2f} without start-up in either."

    yield (
        f"{LAB}, {len(tasks)} submissions, {KINDS[kind]}: the first run takes {first:.1f} s, "
        f"and start-up {start_up:.1f} s, of CPU."
    )
    for label, edit in EDITS.items():
        _edit_a_check(folder / "course" / "exercises" / LAB / "hidden.py", *edit)
        yield f"  After an edit of {label}: {against_the_first(grade())}"
    for label, edited in {"`pca`": ["pca"] * len(tasks), "a different task": tasks}.items():
        for path, task in zip(notebooks, edited, strict=True):
            _edit_an_answer(path, task)
        yield f"  After each student has edited {label}: {against_the_first(grade())}"


def _edit_a_check(path: Path, task: str, line: str) -> None:
    tree = ast.parse(path.read_bytes())
    functions = (node for node in tree.body if isinstance(node, ast.FunctionDef))
    check = next(f for f in functions if f"@check({task!r}" in ast.unparse(f))
    check.body[1:1] = ast.parse(line).body
    path.write_text(ast.unparse(tree), "utf-8")


def _edit_an_answer(path: Path, task: str) -> None:
    cells = json.loads(path.read_bytes())["cells"]
    for cell in (c for c in cells if c["cell_type"] == "code" and f"def {task}(" in c["source"]):
        tree = ast.parse(cell["source"])
        for function in (node for node in tree.body if getattr(node, "name", "") == task):
            assert isinstance(function, ast.FunctionDef)
            function.body[1:1] = ast.parse("edited = True").body
        cell["source"] = ast.unparse(tree)
    classes.save(path, cells)
