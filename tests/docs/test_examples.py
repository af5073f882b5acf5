"""The manual's examples, run as its reader would run them."""

import ast
import csv
import re
import zipfile

import pytest

from figures.tutorial import DOCS, assert_shows, blocks, follow, shell


def read(name):
    return (DOCS / name).read_text("utf-8")


def number(text):
    return float(text.replace(",", "."))


def rows(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize(
    ("name", "upload"), [("tutorial.md", "upload.csv"), ("tutorial.fr.md", "notes.csv")]
)
def test_a_tutorial_ends_with_the_marks_that_it_shows(name, upload, confined, tmp_path):
    follow(page := read(name), tmp_path)
    table = re.findall(r"^\| ([\w ]+) \| ([\d,]+) \| ([\d,]+) \| ([\d,]+) \|$", page, re.MULTILINE)
    shown = {student: list(map(number, marks)) for student, *marks in table}
    assert len(shown) == 3

    (marks,) = tmp_path.glob("out/*/marks.csv")
    titles, *students = rows(marks)
    columns = titles.index("score"), titles.index("days_late") - 1, titles.index("mark")
    assert {row[1]: [number(row[c]) for c in columns] for row in students} == shown
    uploaded = {row[1]: number(row[2]) for row in rows(tmp_path / upload)[1:]}
    assert uploaded == {student: final for student, (*_, final) in shown.items()}
    with zipfile.ZipFile(tmp_path / "feedback.zip") as feedback:
        assert [page.partition("_")[0] for page in feedback.namelist()] == list(shown)


def test_the_task_that_opens_the_authoring_page(confined, tmp_path):
    follow(read("authoring.md").partition("\n## The files")[0], tmp_path)
    assert (tmp_path / "out/lab2/marks.csv").is_file()


def test_the_lab_that_opens_the_page_on_one_file(confined, tmp_path):
    follow(read("one-file.md").partition("\n## Solutions")[0], tmp_path)
    assert (tmp_path / "kits/lab.zip").is_file()


def test_the_example_in_one_file_holds_and_the_lines_are_counted(confined, tmp_path):
    counts = re.findall(r"\((examples/\S+)\).*\| (\d+) \|", read("one-file.md"))
    assert len(counts) == 3
    for name, count in counts:
        assert sum(map(bool, read(name).split("\n"))) == int(count)
    assert (
        "lab: holds" in shell(f"grader audit '{DOCS}/examples/lab.py' --seeds 1", tmp_path).stdout
    )


def test_the_api_page_in_the_tutorials_folder(confined, tmp_path, monkeypatch, capsys):
    for block in (block for block in blocks(read("tutorial.md")) if block.file):
        (tmp_path / block.file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / block.file).write_text(block.text, "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")
    kernel = {}
    for block in blocks(read("api.md")):
        assert block.shown
        if block.language == "sh":
            assert_shows(shell(block.text, tmp_path).stdout, block)
        else:
            run_cell(block.text, kernel)
            assert_shows(capsys.readouterr().out, block)
    assert (tmp_path / "marks.xlsx").is_file()


def run_cell(code, kernel):
    """As a notebook does, which shows the value of the last line."""
    *statements, last = ast.parse(code).body
    exec(compile(ast.Module(statements, []), "cell", "exec"), kernel)
    exec(compile(ast.Interactive([last]), "cell", "single"), kernel)


def test_a_page_that_shows_another_output_is_caught(tmp_path):
    with pytest.raises(AssertionError, match="and not\n13"):
        follow("```sh\necho 12\n```\n```text\n13\n```\n", tmp_path)
