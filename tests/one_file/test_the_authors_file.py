"""The author's file: what students are handed, and what is said of a slip."""

import json

import nbformat
import pytest

from grader.core.course import Course
from grader.core.errors import UsageError
from grader.core.grading.provenance import checks_digest
from grader.core.opening import open_assignment
from grader.features.authoring import templates

SOLVED = "def f(x):\n    return x + 1  # SOLUTION"


@pytest.fixture
def opened(tmp_path):
    def opened(*cells):
        new = (nbformat.v4.new_markdown_cell, nbformat.v4.new_code_cell)
        made = [new[not cell.startswith("# ")](cell) for cell in cells]
        nbformat.write(nbformat.v4.new_notebook(cells=made), tmp_path / "lab.ipynb")
        return open_assignment(None, str(tmp_path / "lab.ipynb"))

    return opened


def handed_out(assignment):
    return [cell["source"] for cell in json.loads(assignment.handout_file().read_bytes())["cells"]]


def test_the_least_is_a_solution_and_a_line(opened):
    (task,) = (lab := opened(SOLVED + "\ncompare(f(1))")).tasks
    assert (task.id, task.kind, task.points) == ("f", "function", 1)
    assert handed_out(lab) == ["def f(x):\n    raise NotImplementedError", 'selfcheck("f")']


def test_it_is_the_model_of_a_folder(lab):
    assert (lab.id, lab.title, lab.data) == ("kinds_1", "Every kind of answer", ("trees.csv",))
    assert (lab.automatic_points, lab.task("share").prerequisites) == (16, ("total",))
    assert [level.points for level in lab.rubric[0].levels] == [3, 1.5, 0]
    assert Course(lab.root).assignment(lab.id).tasks == lab.tasks


def test_no_solution_check_or_mistake_is_handed_out(lab):
    for text in (templates.notebook(lab), templates.script(lab), templates.statement(lab, "en")):
        assert "pipeline = ..." in text
        secrets = ("SOLUTION", "CHECK", "median", "0.2718", "x + n", "np.mean", "assert abs")
        assert [secret for secret in secrets if secret in text] == []


@pytest.mark.parametrize(
    ("solution", "room"),
    [
        ("k = max(\n    12, 34\n)  # SOLUTION", "k = ..."),
        ("k: int = 12  #SOLUTION", "k = ..."),
        ("### begin solution\nj = 12\nk = j\n### end solution", "# Your code\nk = ..."),
        ("### BEGIN SOLUTION\nk = lambda: 12\n### END SOLUTION", "# Your code\nk = ..."),
    ],
)
def test_what_stands_in_place_of_a_solution(opened, solution, room):
    assert handed_out(opened(solution, "### CHECK\nassert k"))[0] == room


def test_a_written_solution_is_not_handed_out(opened):
    lab = opened("# Why?\n### BEGIN SOLUTION\nBecause.\n### END SOLUTION", SOLVED, "compare(f(1))")
    assert handed_out(lab)[0] == "# Why?\n*Write your answer here.*"


def test_a_file_that_only_a_hidden_check_reads_is_kept_back(opened, tmp_path):
    for name in ("given.csv", "key.csv", "marks.csv"):
        (tmp_path / name).write_text("1")
    lab = opened(
        "open('given.csv')", SOLVED, "### CHECK hidden\ncompare(f(open('key.csv').read()))"
    )
    assert lab.data == ("given.csv",)
    assert sorted(path.name for path in lab.data_folder.iterdir()) == ["given.csv", "key.csv"]


def test_rewording_regrades_nobody_and_an_edited_check_does(opened):
    def digest(text="# A", title="A", x=1, points=2):
        check, rubric = f"### CHECK: {title}\ncompare(f({x}))", f"### RUBRIC why points={points}"
        return checks_digest(opened(text, SOLVED, check, rubric))

    assert digest() == digest("# B\nMore.", "B", points=3) != digest(x=2)


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("### CHEK f\nassert f(1)", "line 1: `### CHEK` means nothing here. Is it `### CHECK`"),
        ("### CHECK f pionts=2\nassert f(1)", "line 1: .*unknown field `pionts`"),
        ("### CHECK f points=many\nassert f(1)", "line 1: Expected `float`"),
        ("### CHECK f points=-1\nassert f(1)", "line 1: Expected `float` >= 0"),
        ("### CHECK f\n\nassert f(1", "line 3: SyntaxError"),
        ("### CHECK f", "line 1: This check has no code"),
        ("### CHECK\nassert 1 + 1 == 2", "line 1: This check reads nothing that a solution"),
        ("def g(): return 1\n### CHECK g\nassert g()", "line 2: No solution above this check"),
        ("### CHECK g choices=A,B", "line 1: No solution above this check defines `g`"),
        ("### CHECK f choices=A,B\nassert f", "line 1: A check with `choices`"),
        ("k = 1\n### BEGIN SOLUTION\nk = 2", "line 2: `BEGIN SOLUTION` and `END SOLUTION`"),
        ("### BEGIN HIDDEN TESTS\nassert f(1)\n### END HIDDEN TESTS", "line 1: These hidden"),
        ("### MISTAKE g: Oh.\nh = 1", r"line 1: 'g' is not one of the tasks \(f\)"),
        ("### MISTAKE f: Oh.\ndef f(x): return x", "line 1: A mistake defines the wrong answer"),
        ("k = 1  # SOLUTION\n### CHECK k barred=numpy", "'k' is a variable, and `barred` watches"),
        ("### RUBRIC f points=2", "line 1: The id 'f' is taken"),
        ("### RUBRIC why points=2\n### 3: Superb.", "line 1: An item needs points"),
        ("### RUBRIC why points=2\nk = 1", "line 1: The code under this line would be lost"),
        ("### ASSIGNMENT data=lost.csv", "line 1: There is no lost.csv beside the notebook"),
        ("### CHECK f prerequisites=g\nassert f(1)", "the prerequisite 'g' of 'f' is not a task"),
    ],
)
def test_a_slip_is_told_with_its_place(opened, cell, said):
    with pytest.raises(UsageError, match=f"^lab.ipynb, cell 3(, |: ){said}"):
        opened(SOLVED, "compare(f(1))", cell)


@pytest.mark.parametrize("content", [b"", b"{", b"[1]", b'{"nbformat": 4, "cells": 3}', b"\xff\0"])
def test_a_damaged_file_exits_2(run_here, tmp_path, content):
    (tmp_path / "lab.ipynb").write_bytes(content)
    assert "lab.ipynb is not a readable notebook" in run_here("kit lab.ipynb", code=2)
