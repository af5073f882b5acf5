import csv
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

PARTLY_RIGHT = "def double(x): return 2 * abs(x)\ndef quadruple(x): return 4 * x\n"


@pytest.fixture
def a_class(tmp_path, right):
    files = {
        "right/work.py": right,
        "right/report.pdf": "%PDF",
        "=partly.py": PARTLY_RIGHT,
        "crash.py": "import os\ndef double(x): os.abort()",
        "corrupt.ipynb": "{",
        "corrupt archive.zip": "PK",
    }
    for name, text in files.items():
        (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    (tmp_path / "class/nothing").mkdir()
    return tmp_path / "class"


@pytest.fixture
def broken_course(toy, a_class, tmp_path):
    """Its check of `solve` has a bug, which the reference does not meet."""
    root = shutil.copytree(toy.root, tmp_path / "course")
    checks = root / "exercises/toy/public.py"
    buggy = "A @ (x if (x := student.solve(A, b)).any() else bug)"
    checks.write_text(checks.read_text().replace("A @ student.solve(A, b)", buggy))
    (tmp_path / "class/unlucky.py").write_text("def solve(A, b): return 0 * b")
    return root


def rows(process):
    return {row["student"]: row for row in json.loads(process.stdout)["submissions"]}


def test_list(grader_here):
    listing = json.loads(grader_here("list", "--json").stdout)
    (toy,) = listing["assignments"]
    assert (listing["format"], toy["id"], toy["tasks"][0]["id"]) == (1, "toy", "double")
    assert "own_solve" in grader_here("list").stdout


def test_grade_gives_everyone_a_row(grader_here, a_class, tmp_path):
    before = sorted(a_class.rglob("*"))
    done = grader_here("grade", "toy", a_class, "--out", "marks", "--allow-unconfined")
    assert done.returncode == 0, done.stderr
    assert "8 / 8" in done.stdout
    with (tmp_path / "marks/marks.csv").open(encoding="utf-8-sig") as file:
        marks = {row["student"]: (row["status"], row["score"]) for row in csv.DictReader(file)}
    assert marks == {
        "'=partly": ("graded", "1.25"),
        "corrupt": ("unreadable", ""),
        "corrupt archive": ("unreadable", ""),
        "crash": ("graded", "0"),
        "nothing": ("empty", ""),
        "right": ("graded", "8"),
    }
    assert "The sign is lost." in (tmp_path / "marks/feedback/=partly/feedback.txt").read_text(
        "utf-8"
    )
    assert "not a zero" in (tmp_path / "marks/feedback/corrupt/feedback.txt").read_text("utf-8")
    assert (tmp_path / "marks/files/right/report.pdf").read_text() == "%PDF"
    assert sorted(a_class.rglob("*")) == before


def test_results_do_not_depend_on_the_jobs_or_the_wrapping(grader, a_class, tmp_path):
    archive = shutil.make_archive(tmp_path / "zipped", "zip", a_class)
    one = grader("grade", "toy", a_class, "--json", "--jobs", 1, "--allow-unconfined")
    three = grader("grade", "toy", archive, "--json", "--jobs", 3, "--allow-unconfined")
    assert one.stdout == three.stdout
    assert json.loads(one.stdout).keys() == {"format", "assignment", "seed", "submissions"}
    assert (rows(one)["corrupt"]["score"], rows(one)["=partly"]["score"]) == (None, 1.25)


def test_a_moodle_archive_without_follow_through(grader_here, tmp_path):
    with zipfile.ZipFile(tmp_path / "moodle.zip", "w") as archive:
        source = "def quadruple(x): return double(double(x))"
        archive.writestr("Élève Exemple_42_assignsubmission_file_/tp.py", source)
    command = ["grade", "toy", "moodle.zip", "--json", "--allow-unconfined"]
    row = rows(grader_here(*command))["42"]
    assert (row["name"], row["score"]) == ("Élève Exemple", 1)
    assert rows(grader_here(*command, "--no-follow-through"))["42"]["score"] == 0


def test_check_runs_the_public_checks_alone(grader_here, tmp_path):
    (tmp_path / "mine.py").write_text(PARTLY_RIGHT)
    some = grader_here("check", "toy", "mine.py", "--task", "double", "--json")
    assert (some.returncode, rows(some)["mine"]["score"]) == (0, 1)
    everything = grader_here("check", "toy", "mine.py")
    assert everything.returncode == 1
    assert "Still to write: octuple, solve" in everything.stdout


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("grade tp9 class", "no assignment 'tp9'; there are toy"),
        ("grade toy nowhere", "nowhere"),
        ("grade toy class --out class/out", "is inside"),
        ("grade toy class/crash.py --out class", "is a kit"),
        ("grade toy class --jobs 0", "--jobs"),
        ("grade toy", "PATH"),
        ("mark toy", "No such command"),
        ("check toy class/crash.py --task triple", "no task 'triple'"),
        ("check toy class/corrupt.ipynb", "not a readable notebook"),
    ],
)
def test_a_wrong_call_gets_one_sentence(grader_here, a_class, command, cause):
    (a_class / "tp_grader_kit").mkdir()
    done = grader_here(*command.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_our_failure_is_no_zero_and_spares_the_other_rows(grader_here, a_class, broken_course):
    done = grader_here(
        "grade", "toy", a_class, "--json", "--allow-unconfined", course=broken_course
    )
    assert done.returncode == 3
    failed = rows(done)["unlucky"]
    assert (failed["status"], failed["score"]) == ("error", None)
    assert "the check solve of solve" in failed["reason"]
    assert rows(done)["=partly"]["score"] == 1.25


def test_a_grading_process_that_dies_costs_one_row(grader, a_class, broken_course):
    checks = broken_course / "exercises/toy/public.py"
    checks.write_text(checks.read_text().replace("else bug", "else __import__('os')._exit(1)"))
    options = "--json", "--allow-unconfined", "--no-pages"
    done = grader("grade", "toy", a_class, *options, course=broken_course)
    assert (done.returncode, len(rows(done)), rows(done)["=partly"]["score"]) == (3, 7, 1.25)
    assert [student for student, row in rows(done).items() if row["status"] == "error"] == [
        "unlucky"
    ]


def test_a_library_that_the_machine_lacks_is_our_failure(grader, toy, tmp_path):
    root = shutil.copytree(toy.root, tmp_path / "course")
    sheet = root / "exercises/toy/assignment.toml"
    sheet.write_text('libraries = ["absent_library"]\n' + sheet.read_text())
    (tmp_path / "a.py").write_text("import absent_library as a\ndef double(x): return a.twice(x)")
    done = grader("grade", "toy", "a.py", "--json", "--allow-unconfined", course=root)
    assert (done.returncode, rows(done)["a"]["status"]) == (3, "error")


def test_without_confinement_grading_needs_a_flag(grader, tmp_path):
    (tmp_path / "pyseccomp.py").write_text("raise ImportError('not here')")
    (tmp_path / "a.py").write_text(PARTLY_RIGHT)
    command, no_seccomp = ["grade", "toy", "a.py", "--json"], {"PYTHONPATH": str(tmp_path)}
    refused = grader(*command, env=no_seccomp)
    assert refused.returncode == 2
    assert "--allow-unconfined" in refused.stderr
    row = rows(grader(*command, "--allow-unconfined", env=no_seccomp))["a"]
    assert (row["score"], row["confined"]) == (1.25, False)


@pytest.mark.process
def test_no_file_of_the_current_folder_is_imported(toy, right, tmp_path):
    """An instructor may well run the command from inside the class's folder."""
    (folder := tmp_path / "class").mkdir()
    for name in ("pickle", "threading", "signal", "random", "numpy", "grader"):
        (folder / f"{name}.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n{right}")
    options = ["--course", toy.root, "--out", tmp_path / "out", "--allow-unconfined", "--json"]
    command = [Path(sys.executable).with_name("grader"), "grade", "toy", ".", *options]
    graded = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    assert not (tmp_path / "ran").exists()
    assert {row["score"] for row in rows(graded).values()} == {toy.automatic_points}
