import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest

NOE = "Noé Spécimen_12_assignsubmission_file/tp.py"


def results(out):
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect(f"file:{out}/gradebook.sqlite?mode=ro", uri=True)) as book,
    ):
        return [student for (student,) in book.execute("SELECT student FROM results")]
    return []


def test_nothing_is_graded_twice(term):
    first = (term.out / "results.json").read_text("utf-8")
    assert "Unchanged: 3. New: 0. Graded again: 0." in term.regrade()
    assert term.regrade("--json") == first
    assert len(results(term.out)) == 3


def test_a_new_upload_moves_one_mark_and_keeps_the_rest(term, work, right):
    term.mark_all()
    term.policy('[[overrides]]\nstudent = 13\npoints = 14\nreason = "Matlab."')
    (term.out / "files/11/compte rendu #1.pdf").write_text("annotated")
    term.hand_in(work | {NOE: right})
    said = term.regrade()
    assert "Unchanged: 2. New: 0. Graded again: 1. Moved: 1." in said
    assert "12 (Noé Spécimen): 1.25 / 8 → 8 / 8, because the submission changed (double" in said
    assert term.marks() == {"11": "20", "12": "", "13": "14"}
    assert "marks by hand were given to other files" in term.marks("flags")["12"]
    assert (term.out / "files/12/tp.py").read_text("utf-8") == right
    assert (term.out / "files/11/compte rendu #1.pdf").read_text() == "annotated"


@pytest.mark.parametrize("older_layout", [False, True])
def test_annotations_outlive_the_cache(term, run, older_layout):
    (report := term.out / "files/11/compte rendu #1.pdf").write_text("annotated")
    if older_layout:
        (term.out / ".cache").mkdir(exist_ok=True)
        (term.out / ".unpacked").rename(term.out / ".cache/files")
        run("report", "--no-pages")
    shutil.rmtree(term.out / ".cache", ignore_errors=True)
    run("report", "--no-pages")
    assert report.read_text() == "annotated"


def test_a_late_file_joins_the_class_and_another_seed_is_noticed(term, run):
    said = run(
        "grade",
        term.write("late.py", "def double(x): return x + x"),
        "--seed",
        4,
        "--allow-unconfined",
    )
    assert term.marks("seed") == {"11": "0", "12": "0", "13": "0", "late": "4"}
    assert "3 submissions were graded before the seed changed" in said


def test_a_mended_check_regrades_and_a_mended_statement_does_not(term, toy, tmp_path, grader_here):
    course = shutil.copytree(toy.root, tmp_path / "course")
    command = "grade", "toy", "class.zip", "--allow-unconfined", "--no-pages", "--lang", "en"
    (course / "exercises/toy/statement.en.md").write_text("# Another sentence")
    assert "Unchanged: 3" in grader_here(*command, course=course).stdout
    sheet = course / "exercises/toy/assignment.toml"
    sheet.write_text(sheet.read_text().replace("points = 2", "points = 3"))
    assert (
        "8 / 8 → 9 / 9, because the course changed" in grader_here(*command, course=course).stdout
    )


@pytest.mark.process
def test_a_killed_run_resumes_and_two_runs_share_the_work(toy, tmp_path):
    """The third submission holds the first run up, so the kill cannot come too late."""
    course = shutil.copytree(toy.root, tmp_path / "course")
    sheet = course / "exercises/toy/assignment.toml"
    sheet.write_text(sheet.read_text().replace("seconds = 2", "seconds = 600"))
    (tmp_path / "class").mkdir()
    for index in range(6):
        (tmp_path / f"class/{index}.py").write_text(f"def double(x, index={index}): return 2 * x")
    (third := tmp_path / "class/2.py").write_text("import time\ndef double(x): time.sleep(600)")
    options = ["--course", course, "--allow-unconfined", "--jobs", "1", "--json", "--no-pages"]
    command, out = (
        [sys.executable, "-m", "grader", "grade", "toy", "class", *options],
        tmp_path / "out/toy",
    )
    with psutil.Popen(command, cwd=tmp_path) as victim:
        while len(results(out)) < 2 and victim.poll() is None:
            time.sleep(0.05)
        children = victim.children(recursive=True)
        victim.kill()
    _, alive = psutil.wait_procs(children, timeout=5)
    assert children and not [p for p in alive if p.status() != psutil.STATUS_ZOMBIE]
    assert sorted(results(out)) == ["0", "1"]

    third.write_text("def double(x): return x + x")
    runs = [subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) for _ in range(2)]
    for run in runs:
        assert [row["score"] for row in json.loads(run.communicate()[0])["submissions"]] == [1] * 6
    assert sorted(results(out)) == list("012345")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("PRAGMA user_version = 3", "format 3: upgrade"),
        ("PRAGMA application_id = 1", "not a gradebook"),
        ("UPDATE facts SET value = CAST('\"tp9\"' AS BLOB) WHERE name = 'assignment'", "of tp9"),
    ],
)
def test_another_file_is_refused_and_left_alone(term, change, cause):
    with closing(sqlite3.connect(path := term.out / "gradebook.sqlite")) as book, book:
        book.execute(change)
    before = path.read_bytes()
    assert cause in term.regrade(code=2)
    assert path.read_bytes() == before


def test_the_gradebook_and_the_policy_are_all_that_need_keeping(term, run):
    term.mark_all()
    before = term.marks(), term.page("12")
    for path in term.out.iterdir():
        if path.name != "gradebook.sqlite":
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    run("report")
    assert (term.marks(), term.page("12")) == before
    assert (term.out / "files/11/compte rendu #1.pdf").read_text() == "%PDF"


def test_a_replay_records_nothing(term, run, tmp_path):
    (tmp_path / "class.zip").unlink()
    before = (term.out / "gradebook.sqlite").read_bytes()
    said = run("replay", "noe specimen", "--task", "double", "--allow-unconfined")
    assert "The sign is lost." in said
    assert "double: 0.25 in the gradebook, and 0.25 now." in said
    mended = term.write("mended.py", "def double(x): return 2 * x")
    said = run("replay", "12", "--task", "double", "--file", mended, "--allow-unconfined")
    assert "double: 0.25 in the gradebook, and 1 now." in said
    assert "no student or team '99'" in run("replay", "99", code=2)
    assert (term.out / "gradebook.sqlite").read_bytes() == before
