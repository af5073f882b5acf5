"""A damaged gradebook gives no mark, and a failure leaves no file half written."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing, suppress
from pathlib import Path

import pytest

from grader.core import files
from grader.core.errors import UsageError
from grader.features.exports import markers
from grader.marks.gradebook.store import open_store

COMMANDS = [
    ["report"],
    ["export", "--format", "csv", "--to", "m.csv"],
    ["roster", "notes.csv"],
    ["import", "all.csv"],
    ["markers", "one"],
    ["grade", "class.zip", "--allow-unconfined"],
]


def snapshot(folder):
    return {p: p.read_bytes() for p in folder.rglob("*") if p.is_file() and p.name != ".lock"}


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda content: content[:-100], "is damaged"),
        (lambda content: content[: len(content) // 2], "is damaged"),
        (lambda content: b"x" * 200 + content[200:], "is damaged"),
        (lambda content: content.replace(b'"score":0.25', b'"score":0.75'), "is damaged"),
        (lambda content: content.replace(b"2 * abs(x)", b"3 * abs(x)"), "is damaged"),
        (lambda content: b"", "is empty"),
        (lambda content: None, "is missing"),
    ],
)
def test_no_command_acts_on_a_damaged_gradebook_and_its_copy_mends_it(term, run, harm, cause):
    term.mark_all()
    book, copy = term.out / "gradebook.sqlite", term.out / "gradebook.backup.sqlite"
    harmed = harm(book.read_bytes())
    book.unlink() if harmed is None else book.write_bytes(harmed)
    before = snapshot(term.out)
    for command in COMMANDS:
        assert cause in (said := run(*command, code=2))
        assert "gradebook.backup.sqlite, the last good one" in said
    assert snapshot(term.out) == before and not Path("m.csv").exists()
    shutil.copy(copy, book)
    run("report", "--no-pages")
    assert term.marks() == {"11": "20", "12": "4.5", "13": ""}


def test_damage_anywhere_is_refused_or_harmless(term):
    def held():
        with open_store(term.out, "toy") as book:
            records = book.records()
            uploads = [book.contents(record.provenance.upload) for record in records.values()]
            return records, uploads, book.by_hand()

    term.mark_all()
    whole, content = held(), (path := term.out / "gradebook.sqlite").read_bytes()
    for end in range(64, len(content) + 1, 64):
        if any(content[end - 64 : end]):
            path.write_bytes(content[: end - 1] + bytes([content[end - 1] ^ 1]) + content[end:])
            with suppress(UsageError):
                assert held() == whole, end


@pytest.mark.parametrize("has_a_copy", [True, False])
def test_a_gradebook_with_no_result_deletes_no_feedback(term, run, has_a_copy):
    run("roster", "notes.csv", "--out", "other")
    shutil.copy("other/gradebook.sqlite", term.out)
    if not has_a_copy:
        (term.out / "gradebook.backup.sqlite").unlink()
    before = snapshot(term.out)
    assert "nothing was changed" in run("report", code=2)
    assert snapshot(term.out) == before


def test_an_empty_gradebook_with_no_copy_deletes_nothing(term, run):
    (term.out / "gradebook.backup.sqlite").unlink()
    (term.out / "gradebook.sqlite").write_bytes(b"")
    before = snapshot(term.out)
    for command in COMMANDS:
        assert "is empty, so nothing was changed: restore it" in run(*command, code=2)
    assert snapshot(term.out) == before


def test_what_an_older_grader_writes_is_no_damage(term, run):
    term.mark_all()
    with closing(sqlite3.connect(term.out / "gradebook.sqlite")) as book, book:
        book.execute("UPDATE by_hand SET points = 0 WHERE student = '11'")
    run("report", "--no-pages")
    assert term.marks()["11"] == "16"


def test_a_read_only_gradebook_is_exported_and_not_changed(term, run, monkeypatch):
    term.mark_all()
    before = snapshot(term.out)
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path).name != "gradebook.sqlite")
    said = run("export", "--format", "moodle", "--worksheet", "notes.csv", "--to", "up.csv")
    assert "read-only, so it keeps no record" in said
    assert ",20.00," in Path("up.csv").read_text("utf-8")
    assert "gradebook.sqlite is read-only" in run("import", "all.csv", code=2)
    assert snapshot(term.out) == before


def test_a_folder_that_cannot_be_written_is_named_and_stops_no_other(term, run, monkeypatch):
    def unlink(path, real=Path.unlink, **options):  # permissions would not stop root
        if path.parent.name == "11":
            raise PermissionError(errno.EACCES, "Permission denied")
        real(path, **options)

    monkeypatch.setattr(Path, "unlink", unlink)
    sheet = term.write("all.csv", "student,proof,article\n11,1.5,0.5\n12,1,0")
    assert "Cannot write out/toy/feedback/11: Permission denied." in run("import", sheet, code=2)
    assert term.marks()["11"] == "20"
    assert '"total">4.5 / ' in term.page("12")


def test_an_output_that_cannot_be_written_does_not_cost_the_marks(term):
    (term.out / "marks.csv").unlink()
    said = term.regrade("--junit", "notes.csv/junit.xml", "--summary", "s.md", code=2)
    assert "Cannot write notes.csv/junit.xml" in said
    assert term.marks("score")["11"] == "8"
    assert "## toy" in Path("s.md").read_text()


@pytest.mark.parametrize(("module", "step"), [(markers, "student_page"), (shutil, "make_archive")])
def test_interrupted_markers_leave_nothing_and_run_again(term, run, monkeypatch, module, step):
    calls, real = [], getattr(module, step)

    def second_fails(*args, **options):
        calls.append(args)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return real(*args, **options)

    monkeypatch.setattr(module, step, second_fails)
    run("markers", "a", "b", code=130)
    assert not list(term.out.glob("*markers*"))
    run("markers", "a", "b")
    names = zipfile.ZipFile(term.out / "markers/a.zip").namelist()
    assert [n for n in sorted(names) if n.endswith("page.html")] == [
        "a/work/11/page.html",
        "a/work/13/page.html",
    ]


def test_two_markers_never_share_a_folder(term, run):
    assert "share a folder" in run("markers", "a/b", "a_b", code=2)


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    def chunks():
        yield b"new"
        raise KeyboardInterrupt

    files.write(path := tmp_path / "a", b"old")
    with pytest.raises(KeyboardInterrupt):
        files.write(path, chunks())
    files.unpack(folder := tmp_path / "work", {"a": b"old"})
    with pytest.raises(UsageError, match="work"):
        files.unpack(folder, {"a": b"new", "a/b": b""})
    assert snapshot(tmp_path) == {path: b"old", folder / "a": b"old"}


def test_an_export_overwrites_no_sheet_of_marks(term, run):
    term.mark_all()
    assert "overwritten" in run("export", "--format", "csv", "--to", "all.csv", code=2)


@pytest.mark.process
def test_the_marks_are_written_with_no_reader_and_in_the_c_locale(term, toy, right):
    (term.out / "marks.csv").unlink()
    term.hand_in({"Zoé.py": right})
    reader, writer = os.pipe()
    os.close(reader)
    options = "--course", toy.root, "--allow-unconfined", "--jobs", "1"
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with os.fdopen(writer) as pipe:
        command = [sys.executable, "-m", "grader", "grade", "toy", "class.zip", *options]
        subprocess.run(command, stdout=pipe, stderr=pipe, env=os.environ | plain, check=True)
    assert term.marks("score")["Zoé"] == "8"
    assert "own_solve" in term.page("Zoé")
