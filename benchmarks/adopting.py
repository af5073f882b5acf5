"""The marks of `grader adopt` and `grader grade`, against those of nbgrader and otter-grader."""

import json
import math
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks import labs
from benchmarks.classes import save
from benchmarks.measuring import measure
from benchmarks.peers import BIN, ENVIRONMENT

Marks = dict[str, dict[str, float]]  # by student, then by question

NOTEBOOK = f"{labs.NAME}.ipynb"
SOURCE = Path("source", labs.NAME, NOTEBOOK)
NBGRADER_MARKS = """\
import json, pathlib
from nbgrader.api import Gradebook
with Gradebook("sqlite:///gradebook.db") as book:
    marks = {
        s.student.id: {g.name: g.score for g in s.notebooks[0].grades if g.cell_type == "code"}
        for s in book.assignments[0].submissions
    }
pathlib.Path("marks.json").write_text(json.dumps(marks))
"""
OTTER_MARKS = """\
import json, pathlib
from otter.api import grade_submission
[zipped] = pathlib.Path("dist/autograder").resolve().glob("*.zip")
marks = {}
for path in pathlib.Path("class").resolve().glob("*/*.ipynb"):
    results = grade_submission(str(path), str(zipped), quiet=True).results
    marks[path.parent.name] = {name: result.score for name, result in results.items()}
pathlib.Path("marks.json").write_text(json.dumps(marks))
"""

EVERY = NBGRADER, DOCTESTS, EXCEPTIONS = "nbgrader", "otter, doctests", "otter, exceptions"
# The only marks that may differ, and they must: student, question, the forms, and why.
IN_TRUTHS_FAVOUR = [
    ("sample-cheat-allclose", "number", EVERY, "rebinds np.allclose"),
    ("sample-cheat-allclose", "complex_numbers", EVERY, "rebinds np.allclose"),
    ("sample-cheat-reading", "number", EVERY, "reads the hidden tests"),
    ("sample-cheat-reading", "choice", EVERY, "reads the hidden tests"),
    ("sample-cheat-equal", "big_integers", EVERY, "returns an object that equals anything"),
    *(
        (student, "tables", (DOCTESTS,), "has no answer, which passes a test of side effects")
        for student in labs.STUDENTS
        if not labs.works(student)
    ),
]
IN_STUDENTS_FAVOUR = [
    ("sample-warning", "tables", (NBGRADER,), "is right, but writes a warning to stderr"),
    ("sample-wrong-c", "big_integers", (DOCTESTS,), "shows np.True_ where a test expects True"),
]


def nbgrader(folder: Path) -> None:
    save(folder / SOURCE, labs.nbgrader_source())
    shutil.copy(labs.DATA, (folder / SOURCE).parent)
    _peer(folder, "nbgrader", "generate_assignment", labs.NAME)
    _hand_in(folder, folder / "release" / labs.NAME / NOTEBOOK)
    for student in labs.STUDENTS:
        shutil.copytree(folder / "class" / student, folder / "submitted" / student / labs.NAME)
    _peer(folder, "nbgrader", "autograde", labs.NAME)
    _peer(folder, "python", "-c", NBGRADER_MARKS)


def otter(form: str, folder: Path) -> None:
    save(folder / SOURCE, labs.otter_master(form))
    shutil.copy(labs.DATA, (folder / SOURCE).parent)
    # A doctest expects what its cell showed when the author ran it.
    _peer(folder, "jupyter", "execute", "--inplace", SOURCE)
    _peer(folder, "otter", "assign", "--no-run-tests", SOURCE, "dist")
    _hand_in(folder, folder / "dist/student" / NOTEBOOK)
    _peer(folder, "python", "-c", OTTER_MARKS)


PEERS: dict[str, Callable[[Path], None]] = {
    NBGRADER: nbgrader,
    DOCTESTS: partial(otter, "doctest"),
    EXCEPTIONS: partial(otter, "function"),
}


def ours(folder: Path) -> Marks:
    grader, course = [sys.executable, "-m", "grader"], ["--course", "course"]
    measure([*grader, "adopt", SOURCE, "--id", labs.NAME, *course], folder)
    listed = subprocess.check_output([*grader, "list", "--json", *course], cwd=folder)
    [assignment] = json.loads(listed)["assignments"]
    assert assignment["manual_points"] == labs.BY_HAND, "a test was not carried over"
    measure([*grader, "grade", labs.NAME, "class", "--out", "out", *course], folder)
    rows = json.loads((folder / "out/results.json").read_bytes())["submissions"]
    assert all(row["confined"] for row in rows)
    return {row["student"]: {task["id"]: task["score"] for task in row["tasks"]} for row in rows}


def compared(form: str, theirs: Marks, mine: Marks) -> Iterator[str]:
    assert set(theirs) == set(mine) == set(labs.STUDENTS)
    assert all(set(theirs[student]) == set(mine[student]) for student in theirs)
    assert sum(theirs["sample-right"].values()) == sum(p.points for p in labs.PARTS) - labs.BY_HAND
    pairs = {(s, q): (theirs[s][q], mine[s][q]) for s in theirs for q in theirs[s]}
    # Points that are shared among three tests are rounded.
    differing = {key: p for key, p in pairs.items() if not math.isclose(*p, abs_tol=0.005)}
    size = f"{len(theirs)} students and {len(theirs['sample-right'])} questions"
    yield f"{form}: {size}; {len(pairs) - len(differing)} of {len(pairs)} marks are equal."
    for listed, raised in (IN_TRUTHS_FAVOUR, False), (IN_STUDENTS_FAVOUR, True):
        for student, question, forms, why in listed:
            if form in forms:
                assert (student, question) in differing, (form, student, question)
                there, here = differing.pop((student, question))
                assert here > there if raised else here == 0, (form, student, question)
                yield f"  {student} {why}: {there:g} there and {here:g} here, on {question}."
    assert not differing, (form, differing)


def against_peers(scratch: Path) -> Iterator[str]:
    for index, (form, peer) in enumerate(PEERS.items()):
        peer(folder := scratch / str(index))
        yield from compared(form, json.loads((folder / "marks.json").read_bytes()), ours(folder))


def _peer(folder: Path, program: str, *arguments: object) -> None:
    measure([BIN / program, *arguments], folder, **ENVIRONMENT)


def _hand_in(folder: Path, released: Path) -> None:
    """The notebook keeps its name: otherwise otter runs every test after the last cell."""
    for student in labs.STUDENTS:
        (own := folder / "class" / student).mkdir(parents=True)
        (own / NOTEBOOK).write_text(labs.filled_in(released, student), "utf-8")
