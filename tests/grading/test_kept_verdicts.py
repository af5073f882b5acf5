"""After any edit, kept verdicts give what a fresh grading gives, and spare what they should."""

import shutil
from dataclasses import replace

import pytest
from msgspec import json

from grader import open_course
from grader.core.course import Course
from grader.core.grading.hints import hinting
from grader.core.grading.provenance import checks_digest
from grader.core.grading.run import Run
from grader.core.grading.scoring import Scorer
from grader.core.grading.submission import grade_contents
from grader.core.grading.verdicts import keeping, transcripts
from grader.core.grading.verdicts.shelf import shelf_of
from grader.core.intake import Contents, Submission
from grader.core.language import speaking
from grader.core.sandbox.worker import Worker

TASKS = ("double", "quadruple", "octuple", "solve", "iterate")
ALL = set(TASKS)
WORK = """\
import numpy as np
TWO = 2
def double(x): return TWO * x
def quadruple(x): return double(double(x))
def octuple(x): return double(quadruple(x))
def solve(A, b): return np.linalg.solve(A, b)
def iterate(f, x, n): return iterate(f, f(x), n - 1) if n else x
"""
WRONG = WORK.replace("TWO * x", "TWO * abs(x)").replace("solve(A, b)\n", "solve(A, c)\n")


@pytest.fixture
def judged(monkeypatch):
    """The tasks that were run, and not recalled."""
    tasks, judge = set(), Scorer._judge
    monkeypatch.setattr(Scorer, "_judge", lambda *args: tasks.add(args[1].task.id) or judge(*args))
    return tasks


@pytest.fixture
def called(monkeypatch):
    """The tasks whose code was run on its slice. Here, every transcript is worth keeping."""
    tasks, call = set(), Worker.call

    def noted(worker, *args):
        if worker.job.program.files and not worker.job.program.is_full:
            tasks.add(worker.job.program.function)
        return call(worker, *args)

    monkeypatch.setattr(Worker, "call", noted)
    monkeypatch.setattr(transcripts, "LEAST_SECONDS", 0)
    return tasks


@pytest.fixture
def graded(toy_run, confined, tmp_path, judged, called):
    def graded(work, run=toy_run, student="ada", *, keeps=True, tasks=TASKS):
        files = work if isinstance(work, dict) else {"tp.py": work}
        contents = Contents({name: text.encode() for name, text in files.items()}, [])
        shelved = {"shelves": tmp_path / "kept", "course_digest": checks_digest(run.assignment)}
        run = replace(run, hints_found={}, task_digests={}, **(shelved if keeps else {}))
        judged.clear()
        called.clear()
        with speaking(run.language, run.assignment.folder):
            return grade_contents(Submission(student, None, (), ()), contents, run, confined, tasks)

    return graded


@pytest.fixture
def again(graded, judged):
    """The tasks that are judged, in a grading that must equal a fresh one."""

    def again(*args, **options):
        fresh = graded(*args, **options, keeps=False)
        assert json.encode(graded(*args, **options)) == json.encode(fresh)
        return judged

    return again


@pytest.fixture
def edited(toy, tmp_path):
    def edited(file, old, new):
        shutil.copytree(toy.root, root := tmp_path / "course")
        (path,) = root.rglob(file)
        assert old in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        return Run(Course(root).assignment("toy"), toy.task_ids, follow_through=True).loaded()

    return edited


@pytest.mark.parametrize(
    ("work", "old", "new", "due"),
    [
        (WORK, "", "", set()),
        (WORK, "import", "# All the lines move.\nimport", set()),
        (WORK, "solve(A, b)\n", "solve(A, -b)\n", {"solve"}),
        (WORK, "double(quadruple(x))", "8 * x", {"octuple"}),
        (WORK, "TWO = 2", "TWO = 3", {"double", "quadruple", "octuple"}),
        (WORK, "TWO = 2", "TWO = 2.0", {"double", "quadruple", "octuple"}),
        (WORK, "def solve", "def solve(A, b): return b\ndef solve", {"solve"}),
        (WORK, "def solve(A, b)", "def solve(A b)", set()),
        (WRONG, "", "", set()),
        (WRONG, "import", "# The lines that are quoted move.\nimport", {"double", "solve"}),
        (WRONG, "abs(x)", "x", {"double", "quadruple", "octuple", "solve"}),
        (WRONG, "TWO = 2", "TWO = 2\nsetattr(np, 'seen_by_a_full_run', 1)", {"double", "solve"}),
    ],
)
def test_a_student_edits(graded, again, work, old, new, due):
    graded(work)
    assert again(work.replace(old, new, 1)) == due


def test_a_data_file_changes(graded, again):
    work = WORK.replace("TWO = 2", "TWO = np.loadtxt('two.csv')")
    assert graded({"tp.py": work, "two.csv": "2"}).score == 5
    assert again({"tp.py": work, "two.csv": "3"}) == ALL


def test_an_imported_file_changes(graded, again):
    work = WORK.replace("TWO = 2", "from mine import TWO")
    assert graded({"tp.py": work, "mine.py": "TWO = 2"}).score == 5
    assert "double" in again({"tp.py": work, "mine.py": "TWO = 3"})


@pytest.mark.parametrize(
    "two",
    [
        "int(open('tp.py').read()[2])",
        "int(__import__('linecache').getline('tp.py', 1)[2])",
        "int(np.fromfile('tp.py', 'u1')[2]) - 48",
    ],
)
def test_code_reads_its_own_file(graded, again, two):
    work = WORK.replace("TWO = 2", f"TWO = {two}")
    assert graded(f"# 2\n{work}").score == 5
    assert "double" in again(f"# 3\n{work}")


@pytest.mark.parametrize(
    ("file", "old", "new", "due"),
    [
        ("public.py", "student.octuple(x), ", "student.octuple(x), -", {"octuple"}),
        ("public.py", 'b), b, "Ax")', 'b), b, "A x")', {"solve"}),
        ("public.py", "multiplied by 8", "octupled", {"octuple"}),
        ("public.py", "2.0]), 3)", "2.0]), 4)", {"iterate"}),
        ("public.py", "import numpy", "# A comment.\nimport numpy", set()),
        ("hidden.py", "-9, -1", "1, 9", {"double", "quadruple", "octuple"}),
        ("mistakes.py", "The sign is lost.", "Mind the sign.", {"double"}),
        ("assignment.toml", '"3", points = 1, call', '"3", points = 2, call', {"iterate"}),
        ("assignment.toml", ', prerequisites = ["double"]', "", ALL),
        ("inputs.py", "def shrink", "UNUSED = 1\ndef shrink", ALL),
        ("shapes.py", "SHAPES", "UNUSED = 1\nSHAPES", ALL),
        ("toy.py", "reference = 2", "reference = 3", ALL),
    ],
)
def test_the_author_edits(graded, again, edited, file, old, new, due):
    graded(WRONG)
    assert again(WRONG, edited(file, old, new)) == due


@pytest.mark.parametrize(
    ("file", "old", "new", "due"),
    [
        ("public.py", "student.octuple(x), ", "student.octuple(x), -", {"octuple"}),
        ("public.py", 'b), b, "Ax")', 'b), b, "Ax", rtol=1e-3)', set()),
        ("public.py", "student.solve(A, b)", "student.solve(2 * A, 2 * b)", {"solve"}),
        ("public.py", "applied n times", "iterated", {"iterate"}),
        ("inputs.py", "def shrink", "UNUSED = 1\ndef shrink", {"iterate"}),
        ("toy.py", "reference = 2", "reference = 2.0", {"quadruple", "octuple", "iterate"}),
        ("assignment.toml", '"solve", question', '"solve", seconds = 9, question', {"solve"}),
        ("assignment.toml", '"solve", q', '"solve", barred = ["numpy.linalg"], q', {"solve"}),
    ],
)
def test_code_runs_again_only_if_it_may_answer_otherwise(
    graded, again, called, edited, file, old, new, due
):
    """`iterate` is given a function, and a check that now fails asks for other calls."""
    graded(work := WORK.replace("TWO * x", "TWO * abs(x)"))
    again(work, edited(file, old, new))
    assert called == due


@pytest.mark.parametrize(("edit", "due"), [("{}# A comment.", set()), ("\n{}", {"solve"})])
def test_a_failure_runs_again_only_if_the_line_of_its_exception_moves(
    graded, again, called, edit, due
):
    graded(WRONG)
    assert again(edit.format(WRONG)) == {"double", "solve"}
    assert called == due


def test_a_check_that_another_calls_is_common_to_all(graded, again, edited):
    run = edited(
        "public.py",
        "    assert_close(student.octuple",
        "    test_zero\n    assert_close(student.octuple",
    )
    graded(WORK, run)
    path = run.assignment.folder / "public.py"
    path.write_text(path.read_text("utf-8").replace("double(x), x)", "double(x), 0 * x)"), "utf-8")
    assert again(WORK, run) == ALL


@pytest.mark.parametrize("rule", [{"seed": 1}, {"language": "fr"}, {"follow_through": False}])
def test_a_rule_changes(graded, again, toy_run, rule):
    graded(WRONG)
    assert again(WRONG, replace(toy_run, **rule).loaded()) == ALL


def test_a_full_run_is_found_as_the_kept_tasks_would_have_left_it(graded, again, edited):
    work = """\
import numpy as np
state = {}
__import__("__main__").__dict__["sta" + "te"]["ready"] = True
def double(x):
    state.clear()
    return x + 1
def solve(A, b): return np.linalg.solve(A, b) if state else b
"""
    tasks = ["double", "solve"]
    graded(work, tasks=tasks)
    assert again(work, edited("public.py", '"Ax"', '"A x"'), tasks=tasks) == {"solve"}


def test_a_hint_is_not_searched_again_when_its_lines_move(graded, again, toy_run, monkeypatch):
    run, work = replace(toy_run, hints=True), WORK.replace("TWO * x", "TWO + x")
    assert graded(work, run).tasks[0].hint_line == 3
    again(f"\n{work}", run)
    monkeypatch.setattr(hinting, "search", lambda *_: None)
    assert graded(f"\n\n{work}", run).tasks[0].hint_line == 5
    assert not graded(work.replace("TWO = 2", "TWO = 1"), run).tasks[0].hint


def test_matlab_work_is_kept_until_a_file_or_octave_changes(graded, again, octave, monkeypatch):
    work = {"double.m": "function y = double(x)\n  y = 2 * x;\nend\n"}
    assert graded(work).score == 1
    assert again(work) == set()
    assert again(work := {"double.m": work["double.m"].replace("2 *", "3 *")}) == {"double"}
    monkeypatch.setattr(keeping, "interpreter_of", lambda files: "another")
    assert again(work) == {"double"}


def test_a_crash_is_tried_again(graded, again):
    graded(work := WORK.replace("np.linalg.solve(A, b)", "__import__('os')._exit(0)"))
    assert again(work) == {"solve"}


def test_no_student_gets_the_verdicts_of_another(graded, again, tmp_path):
    graded(WORK)
    assert again(WORK, student="bob") == ALL
    shutil.copy(shelf_of(tmp_path / "kept", "ada"), shelf_of(tmp_path / "kept", "eve"))
    assert again(WORK, student="eve") == ALL


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-9], lambda b: b.replace(b"failed", b"passed")]
)
def test_a_damaged_shelf_costs_only_time(graded, again, tmp_path, damage):
    graded(WRONG)
    (path := shelf_of(tmp_path / "kept", "ada")).write_bytes(damage(path.read_bytes()))
    assert again(WRONG) == ALL
    assert again(WRONG) == set()


def test_a_shelf_that_cannot_be_written_costs_only_time(graded, again, tmp_path):
    (tmp_path / "kept").touch()
    graded(WRONG)
    assert again(WRONG) == ALL


def test_nothing_is_kept_if_the_course_changed_as_it_was_loaded(toy_run, confined, tmp_path):
    run = replace(toy_run, shelves=tmp_path / "kept", course_digest="earlier", task_digests={})
    contents = Contents({"tp.py": WORK.encode()}, [])
    assert (
        grade_contents(Submission("ada", None, (), ()), contents, run, confined, TASKS).score == 5
    )
    assert not (tmp_path / "kept").exists()


def test_grade_keeps_them_and_force_forgets_them(toy, confined, one_process, judged, tmp_path):
    book = open_course(toy.root).gradebook("toy", tmp_path / "out", language="en")

    def grade(work, **options):
        (tmp_path / "ada.py").write_text(work, "utf-8")
        judged.clear()
        with one_process():
            book.grade(tmp_path / "ada.py", jobs=1, pages=False, **options)
        return judged

    assert grade(WORK) == ALL
    assert grade(work := WORK.replace("double(quadruple(x))", "8 * x")) == {"octuple"}
    assert grade(work, force=True) == ALL
