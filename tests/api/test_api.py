"""The grader as a library."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest

import grader

HALF = "def double(x): return 2 * abs(x)\ndef quadruple(x): return 4 * x\n"
QUICK = {"allow_unconfined": True, "jobs": 1}


@pytest.fixture(scope="module")
def graded(toy, right, one_process, tmp_path_factory):
    folder = tmp_path_factory.mktemp("api")
    shutil.copytree(toy.root, folder / "course")
    (folder / "class").mkdir()
    (folder / "class/sample-a.py").write_text(right)
    (folder / "class/sample-b.py").write_text(HALF)
    book = grader.open_course(folder / "course").gradebook("toy", folder / "out", language="en")
    with one_process():
        book.grade(folder / "class", **QUICK)
    return folder


@pytest.fixture
def book(graded, one_process, request, tmp_path, monkeypatch):
    shutil.copytree(graded, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    with nullcontext() if request.node.get_closest_marker("process") else one_process():
        yield grader.open_course("course").gradebook("toy", "out", language="en")


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


@pytest.mark.process
def test_from_files_to_an_export_in_silence(book, tmp_path, capfd):
    told = []
    book = grader.open_course("course").gradebook("toy", "out", language="en", progress=told.append)
    report = book.grade("class", **QUICK)
    assert (report.scores, report.errors) == ({"sample-a": 8, "sample-b": 1.25}, ())
    assert [step.done for step in told if step.text == "Grading toy"] == [0, 1, 2]
    assert list(report.messages) == [step.text for step in told if step.total is None]
    assert book.results()[1].tasks[0].hint == "The sign is lost."
    assert book.marks()[0].reason == "Not yet marked: proof, article."

    book.mark("sample-a", "proof", 1, comment="Nearly.")
    book.mark("sample-a", "article", 0.5, comment="Clear.")
    first, second = book.marks()
    assert (first.mark, first.comments, second.mark) == (19, ("Nearly.", "Clear."), None)
    assert book.table().loc["sample-a", ["score", "proof", "mark"]].tolist() == [8, 1, 19]
    assert book.table(auto_only=True)["mark"].tolist() == [20, 3.13]
    assert "with 1 marks" in book.export("csv", "final.csv").messages[0]
    assert (tmp_path / "final.csv").read_bytes() == (tmp_path / "out/marks.csv").read_bytes()
    assert capfd.readouterr() == ("", "")


def test_a_mark_corrects_itself_and_not_a_markers_sheet(book, tmp_path):
    book.mark("sample-a", "proof", 1)
    book.mark("sample-a", "proof", 1.5)
    (tmp_path / "sheet.csv").write_text("student,proof\nsample-b,1")
    book.import_sheets("sheet.csv")
    with pytest.raises(grader.UsageError, match=r"has 1 for proof in sheet\.csv"):
        book.mark("sample-b", "proof", 0)
    book.mark("sample-b", "proof", 0, replace=True)
    assert [mark.points["proof"] for mark in book.marks()] == [1.5, 0]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda book: book.mark("sample-z", "proof", 1), "sample-z"),
        (lambda book: book.mark("sample-a", "double", 1), "not an item of the rubric"),
        (lambda book: book.mark("sample-a", "proof", 2), "not between 0 and 1.5"),
        (lambda book: book.mark("sample-a", "proof", float("nan")), "not a mark"),
        (lambda book: book.export("pdf", "a.pdf"), "The formats are"),
        (lambda book: book.grade(), "at least one path"),
        (lambda book: book.grade("nowhere"), "nowhere"),
        (lambda book: grader.open_course("class"), "is not a course"),
        (lambda book: grader.open_course("course").gradebook("tp9"), "no assignment 'tp9'"),
        (lambda book: grader.open_course("course").gradebook("toy", language="de"), "languages"),
    ],
)
def test_a_wrong_call_raises_a_typed_error(book, call, cause):
    with pytest.raises(grader.UsageError, match=cause):
        call(book)


@pytest.mark.process
def test_two_courses_and_two_languages_from_several_threads(book, tmp_path):
    other = shutil.copytree(tmp_path / "course", tmp_path / "other")
    edit(other / "reference/toy.py", "return double(double(x))", "return 5 * x")
    environment = dict(os.environ)

    def grade(course, language):
        book = grader.open_course(course).gradebook(
            "toy", f"{course}-{language}", language=language
        )
        score = book.grade("class/sample-b.py", **QUICK).scores["sample-b"]
        return score, (book.folder / "feedback/sample-b/feedback.txt").read_text().split("\n")[3]

    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(grade, ["course", "other"] * 2, ["en", "en", "fr", "fr"]))
    assert found == [
        (1.25, "Automatic score: 1.25 / 8"),
        (0.25, "Automatic score: 0.25 / 8"),
        (1.25, "Note automatique : 1,25 / 8"),
        (0.25, "Note automatique : 0,25 / 8"),
    ]
    assert dict(os.environ) == environment


def test_the_modules_of_two_courses_stay_apart_in_one_process(toy, tmp_path):
    from grader.core.course import Course

    other = shutil.copytree(toy.root, tmp_path / "other")
    edit(other / "exercises/toy/inputs.py", "np.cos(x) / 2", "0 * x")
    courses = [toy, Course(other).assignment("toy")] * 4
    with ThreadPoolExecutor(8) as threads:
        values = list(threads.map(lambda a: a.module("public").shrink(0.0), courses))
    assert values == [0.5, 0] * 4
    assert "exercises.toy" not in sys.modules


def test_a_script_needs_no_main_guard(book, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import grader\nbook = grader.open_course('course').gradebook('toy', 'new')\n"
        "print(book.grade('class/sample-b.py', allow_unconfined=True, pages=False).scores)"
    )
    assert subprocess.check_output([sys.executable, "mine.py"]) == b"{'sample-b': 1.25}\n"


@pytest.mark.process
def test_only_what_can_move_a_score_regrades(book, tmp_path):
    folder = tmp_path / "course/exercises/toy"
    edit(folder / "assignment.toml", '"A toy"', '"A game"')
    edit(folder / "assignment.toml", '"The proof"', '"The lemma"')
    edit(folder / "assignment.toml", "points = 1.5", "points = 3")
    edit(folder / "statement.en.md", "A toy", "A game")
    edit(folder / "alternatives.py", "entry + entry", "2 * entry")
    edit(folder / "public.py", "import numpy as np", "# A comment.\nimport numpy as np")
    edit(tmp_path / "course/reference/toy.py", "Return 2x.", "Return twice x.")
    (folder / "fr.po").write_text('msgid "A game"\nmsgstr "Un jeu"\n')
    assert (
        "Unchanged: 2. New: 0. Graded again: 0. Moved: 0." in book.grade("class", **QUICK).messages
    )
    page = (tmp_path / "out/feedback/sample-a/feedback.html").read_text()
    assert ("A game" in page, "The lemma" in page) == (True, True)
    assert "A game" in (tmp_path / "out/feedback/sample-a/feedback.txt").read_text()

    edit(folder / "hidden.py", "weight=3", "weight=1")
    assert book.grade("class", **QUICK).scores == {"sample-a": 8, "sample-b": 1.5}


def test_a_check_takes_its_new_title_with_no_regrade(book, tmp_path):
    hidden, page = tmp_path / "course/exercises/toy/hidden.py", "out/feedback/sample-b/feedback"
    marks = (tmp_path / "out/marks.csv").read_text()
    edit(hidden, "Negative entries are doubled.", "Signs are kept.")
    assert "Graded again: 0." in " ".join(book.grade("class", **QUICK).messages)
    assert "Signs are kept." in (tmp_path / f"{page}.txt").read_text()
    edit(hidden, "Signs are kept.", "No sign is lost.")
    book.report()
    assert "No sign is lost." in (tmp_path / f"{page}.html").read_text()
    assert (tmp_path / "out/marks.csv").read_text() == marks


def test_a_style_sheet_regrades_nobody_and_reaches_the_pages(book, tmp_path):
    engine = shutil.copytree(grader.__path__[0], tmp_path / "grader")
    edit(engine / "features/pages/templates/style.css", "{", "{ --edited: 1;")
    options = "--course course --out out --lang en --allow-unconfined --jobs 1"
    said = subprocess.check_output(
        [sys.executable, *f"-m grader grade toy class {options}".split()]
    )
    assert b"Unchanged: 2." in said
    for page in ("class.html", "feedback/sample-a/feedback.html"):
        assert "--edited" in (tmp_path / "out" / page).read_text()
