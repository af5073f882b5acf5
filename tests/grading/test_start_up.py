"""A course is loaded once for all the jobs, and its reference only as far as it is needed."""

import json
import os
import sys
import time

import psutil
import pytest

from grader.core.course import Course
from grader.core.sandbox.choosing import escapes, open_confined
from grader.features.authoring.templates import stub

SHEET = """
title = "A sample"
[[tasks]]
id = "double"
question = "1"
points = 1
seconds = 600
"""
SHAPES = "from grader.checks import Array\nSHAPES = {'double': lambda x: Array()}"
CHECKS = """
from grader.checks import assert_close, cases, check, tr
TITLE = tr("Nothing was handed in.")
@check("double")
@cases(first=[(1.0,), (3.0,), (4.0,)])
def test_double(student, x):
    student.note(TITLE)
    assert_close(student.double(x), 2 * x)
"""
RIGHT = "def double(x): return 2 * x\n"
LEAVES_A_TRACE = "with open({path!r}, 'a') as file: file.write('.')\n"


@pytest.fixture
def course(tmp_path):
    def course(reference=RIGHT, checks=""):
        files = {"assignment.toml": SHEET, "shapes.py": SHAPES, "public.py": checks + CHECKS}
        files = {f"exercises/lab/{name}": text for name, text in files.items()}
        files |= {f"class/{n}.py": f"def double(x): return {n} * x" for n in range(1, 7)}
        for name, text in (files | {"reference/lab.py": reference}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return tmp_path

    return course


@pytest.fixture
def graded(grader):
    def graded(root, *options):
        options += ("--allow-unconfined", "--json", "--no-pages")
        done = grader("grade", "lab", "class", *options, course=root)
        rows = json.loads(done.stdout)["submissions"]
        assert [row["score"] for row in rows] == [0, 1, 0, 0, 0, 0], done.stderr
        return rows

    return graded


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
@pytest.mark.parametrize(
    ("holding", "is_shared"),
    [
        ("", True),
        ("kept_open = open(__file__)\n", False),
        ("import threading; threading.Timer(600, print).start()\n", False),
    ],
)
def test_checks_are_imported_once_unless_forks_would_spoil_them(
    course, graded, tmp_path, holding, is_shared
):
    trace = tmp_path / "imports"
    graded(course(checks=LEAVES_A_TRACE.format(path=str(trace)) + holding), "--jobs", 3)
    assert (trace.read_text() == ".") == is_shared


def test_every_job_speaks_the_language_of_the_run(course, graded):
    rows = graded(course(), "--jobs", 3, "--lang", "fr")
    assert rows == graded(course(), "--jobs", 1, "--lang", "fr", "--force")
    assert "Nothing" not in str(rows) and rows[0]["tasks"][0]["notes"]


def test_shared_servers_confine(confined):
    sandbox = open_confined([], [])
    sandbox.share()
    assert escapes(sandbox) == []
    sandbox.close()


@pytest.mark.process
def test_nothing_outlives_a_killed_run_of_several_jobs(confined, course):
    for path in ((root := course()) / "class").iterdir():
        path.write_text("def double(x):\n    open('started', 'w')\n    while True: pass")
    (scratch := root / "scratch").mkdir()
    command = [sys.executable, "-m", "grader", "grade", "lab", "class", "--course=.", "--jobs=2"]
    with psutil.Popen(command, cwd=root, env=os.environ | {"TMPDIR": str(scratch)}) as victim:
        while victim.poll() is None and len([*scratch.glob("*/*/*/started")]) < 2:
            time.sleep(0.05)
        children = victim.children(recursive=True)
        victim.kill()
    _, alive = psutil.wait_procs(children, timeout=5)
    assert children and not [p for p in alive if p.status() != psutil.STATUS_ZOMBIE]


def test_what_no_task_needs_of_the_reference_is_not_run(course, graded, tmp_path):
    trace = tmp_path / "imports"
    rows = graded(course(RIGHT + LEAVES_A_TRACE.format(path=str(trace))), "--jobs", 2)
    assert not trace.exists()
    assert rows == graded(course(checks="import reference.lab\n"), "--jobs", 2, "--force")


@pytest.mark.parametrize(
    "reference",
    [
        "from reference.helper import TWO\ndef double(x): return TWO * x\n",
        "import sys\ntwo = 1\nsetattr(sys.modules[__name__], 't' + 'wo', 2)\n"
        "def double(x): return two * x\n",
    ],
)
def test_a_reference_that_cannot_be_sliced_is_imported(course, graded, reference):
    ((root := course(reference)) / "reference/helper.py").write_text("TWO = 2")
    assert "3 times" in graded(root, "--jobs", 1)[-1]["tasks"][0]["hint"]


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("def double(x): return 3 * x", "The reference of double was tried first"),
        ("def other(x): return x", "does not define double"),
        ("import absent\ndef double(x): return absent.two * x", "No module named 'absent'"),
    ],
)
def test_a_faulty_reference_grades_nobody(course, grader_here, reference, cause):
    done = grader_here("grade", "lab", "class", "--allow-unconfined", course=course(reference))
    assert done.returncode == 2 and cause in " ".join(done.stderr.split())


@pytest.mark.parametrize(
    "reference",
    [
        'raise SystemError\ndef double(x, times=2):\n    """Twice\nx.\n\nSo."""\n    x',
        'def double(x, *, times=2):\n    """Twice x."""',
        'from functools import cache\n@cache\ndef double(x, times=2):\n    """Twice x."""',
    ],
)
def test_a_stub_is_read_from_the_reference_if_its_text_is_enough(course, reference):
    written = stub(Course(course(reference)).assignment("lab"), "double")
    assert written == 'def double(x):\n    """Twice x."""\n    raise NotImplementedError'
