"""What a release stored must open whole in every later one.

Never make `format_N/` again: a new format gets a folder of its own. Version 0.1.0's `new`
wrote `td8/course`, its `kit` `td8.ipynb`, and its `markers` `marks-two.xlsx`. The marks that are
expected here are those that it gave.
"""

import csv
import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import nbformat
import openpyxl
import pytest
from nbconvert.preprocessors import ExecutePreprocessor

from grader.marks.gradebook import safety

STORED = Path(__file__).with_name("format_1")
WORDING = ("reason", "overrides", "flags")  # free to change, but not to vanish
CENTRE = "X - X.mean(axis=1, keepdims=True)"
COVARIANCE = "centre(X) @ centre(X).T / (X.shape[1] - 1)"
ONE_MEAN = "X - X.mean()"
HINT = "One mean is taken over all the entries. Each feature has its own."


def restore(name, stored=STORED):
    folder = shutil.copytree(stored / name, Path("out", name))
    with closing(sqlite3.connect(folder / "gradebook.sqlite")) as book:
        book.executescript((folder / "gradebook.sql").read_text("utf-8"))
    return folder


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return [
            {title: bool(text) if title in WORDING else text for title, text in row.items()}
            for row in csv.DictReader(file)
        ]


def assert_as_exported(name, path, but=(), stored=STORED):
    """Columns may have been added since."""
    for then, now in zip(table(stored / name / "exported.csv"), table(path), strict=True):
        kept = [title for title in then if title not in but]
        assert {title: now[title] for title in kept} == {title: then[title] for title in kept}


def test_a_gradebook_with_its_policy_and_a_markers_sheet(run):
    out = restore("toy")
    assert "dernier export : 0." in run("export", "--format", "csv", "--to", "now.csv")
    assert_as_exported("toy", "now.csv")

    assert "importés : 6" in run("import", out / "marks-one.csv")
    assert_as_exported("toy", out / "marks.csv")
    assert (out / "files/11/compte rendu.pdf").read_text() == "%PDF"
    page = (out / "feedback/14/feedback.html").read_text("utf-8")
    assert all(text in page for text in ('lang="fr"', "The sign is lost.", "Très bien."))
    assert "avec la graine 7" in (said := run("replay", "12", "--allow-unconfined"))
    assert "Les notes sont celles du carnet de notes." in said


def test_format_2_with_the_browsers_marks_and_the_term(run, run_here, toy):
    restore("toy", stored := STORED.with_name("format_2"))
    for name in ("term.toml", "students.csv"):
        shutil.copy(stored / name, "out")
    run("export", "--format", "csv", "--to", "now.csv")
    assert_as_exported("toy", "now.csv", stored=stored)
    assert table("now.csv")[1]["comments"].endswith("proof : Il manque $x > 0$. (−0,25)")
    run_here("export --term --course", toy.root)
    assert_as_exported("", "out/term.csv", but=["remarks"], stored=stored)


def test_a_markers_workbook(run):
    out = restore("toy")
    book = openpyxl.load_workbook(path := out / "marks-two.xlsx")
    sheet = book["marks"]
    sheet["H2"], sheet["I2"], sheet["K2"] = 1.5, "0,25", "Corrigé."
    sheet["H3"], sheet["I3"], sheet["J3"] = 0.5, 0.5, 1
    book.save(path)
    assert "marks-one.csv" in run("import", path, code=2)
    run("import", path, "--replace")
    columns = "student", "proof", "article", "extra", "comments", "mark"
    assert [[row[title] for title in columns] for row in table(out / "marks.csv")] == [
        ["11", "1.5", "0.25", "1", "Corrigé.", "11.82"],
        ["12", "0.5", "0.5", "1", "", "6.52"],
        ["13", "", "", "", "", "14"],
        ["14", "1.5", "0.25", "1", "Corrigé.", "11.82"],
        ["15", "", "", "", "", ""],
    ]


def test_a_challenge(run_here):
    out = restore("challenge")
    run_here("export challenge --format csv --to now.csv")
    assert_as_exported("challenge", "now.csv")

    ranking = json.loads(run_here("challenge close --full 0 --zero 1 --json"))["ranking"]
    assert [
        (row["team"], row["submissions"], row["public"], row["private"]) for row in ranking
    ] == [
        ("Three", 1, 2 / 6, 3 / 6),
        ("One", 2, 4 / 6, 4 / 6),
        ("Two", 1, 4 / 6, 4 / 6),
    ]
    assert_as_exported("challenge", out / "marks.csv", but=("graded_at", "grader_digest"))
    assert "lacks the id 23" in (out / "public/index.html").read_text("utf-8")


@pytest.fixture
def td8(run_here, tmp_path):
    """`grader COMMAND td8 ...`"""
    course = shutil.copytree(STORED / "td8/course", tmp_path / "course")
    return lambda command, *args: run_here(command, "td8", *args, "--course", course)


def filled_in(*answers):
    notebook = nbformat.read(STORED / "td8/td8.ipynb", 4)
    stubs = [cell for cell in notebook.cells if "raise NotImplementedError" in cell.source]
    for cell, answer in zip(stubs, answers, strict=True):
        cell.source = cell.source.replace("raise NotImplementedError", f"return {answer}")
    return notebook


def test_a_scaffolded_assignment_passes_its_audit(td8):
    said = td8("audit", "--seeds", 1)
    assert all(text in said for text in ("td8: holds", "4 right answers", "4 known mistakes"))


def test_a_scaffolded_assignment_and_its_notebook_give_the_same_marks(td8):
    (folder := Path("class")).mkdir()
    shutil.copy(STORED / "td8/td8.ipynb", folder / "untouched.ipynb")
    nbformat.write(filled_in(CENTRE, COVARIANCE), folder / "right.ipynb")
    nbformat.write(filled_in(ONE_MEAN, COVARIANCE), folder / "wrong.ipynb")
    wrong_on_a_hidden_case = f"({COVARIANCE}).squeeze() + (X.tolist() == [[1, 4]])"
    (folder / "partly.py").write_text(
        f"def centre(X): return {CENTRE}\ndef covariance(X): return {wrong_on_a_hidden_case}"
    )
    said = td8(
        "grade", folder, "--json", "--no-pages", "--no-hints", "--allow-unconfined", "--jobs", 1
    )
    assert {
        row["student"]: [(task["score"], task["status"], task["hint"]) for task in row["tasks"]]
        for row in json.loads(said)["submissions"]
    } == {
        "untouched": [(0, "missing", ""), (0, "missing", "")],
        "right": [(4, "passed", ""), (8, "passed", "")],
        "wrong": [(0, "failed", HINT), (8, "passed", "")],
        "partly": [(4, "passed", ""), (4, "partial", "")],
    }


def test_a_handed_out_notebook_runs_with_a_new_kit(td8, kernel, tmp_path):
    td8("kit", "--lang", "en")
    shutil.rmtree("course")
    shutil.copy("kits/td8.zip", tmp_path)
    nbformat.write(filled_in(CENTRE, COVARIANCE), "td8.ipynb")
    notebook = filled_in(ONE_MEAN, "(Z := X - X.mean(1)[:, None]) @ Z.T / (X.shape[1] - 1)")
    ExecutePreprocessor(kernel_name=kernel).preprocess(notebook, {"metadata": {"path": tmp_path}})
    wrong, right, saved = (c.outputs for c in notebook.cells if c.source.startswith("selfcheck"))
    assert HINT in wrong[0].data["text/html"]
    assert right[0].data["text/plain"].startswith("✓ covariance")
    said = "".join(output.text for output in saved)
    assert "✓ centre" in said and "✓ covariance" in said


@pytest.mark.parametrize("is_sealed", [False, True])
def test_a_migration_keeps_the_old_file(run, is_sealed):
    out = restore("toy")
    with closing(sqlite3.connect(out / "gradebook.sqlite")) as book:
        if is_sealed:  # as later releases of format 1 left it
            book.execute("CREATE TABLE IF NOT EXISTS seal (digest TEXT NOT NULL)")
            book.execute("INSERT INTO seal VALUES (?)", [safety._digest(book)])
            book.commit()
        before = list(book.iterdump())
    for _ in range(2):
        run("export", "--format", "csv", "--to", "now.csv")
        assert_as_exported("toy", "now.csv")
    with closing(sqlite3.connect(out / "gradebook.format-1.sqlite")) as kept:
        assert list(kept.iterdump()) == before
        assert kept.execute("PRAGMA user_version").fetchone() == (1,)
    with closing(sqlite3.connect(out / "gradebook.sqlite")) as book:
        assert book.execute("PRAGMA user_version").fetchone() == (2,)


def test_a_migration_that_fails_leaves_format_1(run, monkeypatch):
    out = restore("toy")
    with monkeypatch.context() as patch:
        patch.setattr(safety, "seal", lambda sql: sql.execute("as if the disk were full"))
        run("report", code=2)
    with closing(sqlite3.connect(out / "gradebook.sqlite")) as book:
        assert book.execute("PRAGMA user_version").fetchone() == (1,)
    run("report")
    assert_as_exported("toy", out / "marks.csv")


def test_a_read_only_gradebook_is_read_as_it_is(run, monkeypatch):
    before = (path := restore("toy") / "gradebook.sqlite").read_bytes()
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)
    run("export", "--format", "csv", "--to", "now.csv")
    assert_as_exported("toy", "now.csv")
    assert path.read_bytes() == before
