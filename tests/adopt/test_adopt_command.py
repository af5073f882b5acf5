"""`grader adopt`, then `grader grade` on notebooks that were filled in for the other tool."""

import json

import nbformat
import pytest
from sources import answer, code, configured, graded, markdown, question, raw, save

from grader.features.authoring import adopting
from grader.features.authoring.adopting import verifying

MEAN = "def mean(v):\n    # BEGIN SOLUTION\n    return sum(v) / len(v)\n    # END SOLUTION"
RIGHT = "def mean(values):\n    return np.mean(values)"
VISIBLE = "rows = [1, 3]\nassert np.allclose(mean(rows), 2)"
HIDDEN = "\n### BEGIN HIDDEN TESTS\nassert np.allclose(mean([1, 1, 7]), 3)\n### END HIDDEN TESTS"
GIVEN = code("import numpy as np\n### CHECK YOUR DATA\nsizes = np.loadtxt('data/sizes.txt')")


def scores(grader, folder, **students):
    for name, cells in students.items():
        save(folder / "class" / f"{name}.ipynb", cells)
    done = grader("grade", "lab", "class", "--out", "out", course="course")
    assert done.returncode == 0, done.stderr
    rows = json.loads((folder / "out/results.json").read_text())["submissions"]
    return {row["student"]: {task["id"]: task["score"] for task in row["tasks"]} for row in rows}


def text_of(folder):
    notebook = nbformat.read(folder / "course/exercises/lab/lab.ipynb", 4)
    nbformat.validate(notebook)
    return "\n".join(cell.source for cell in notebook.cells)


@pytest.mark.process
def test_an_nbgrader_lab(grader, tmp_path):
    def lab(mean, hidden=""):
        return [
            GIVEN,
            answer(mean),
            graded(VISIBLE + hidden, "test-mean", 2),
            answer("both = mean(rows) + mean(sizes)"),
            graded("assert both == 7", "1b"),
            graded("assert eval('both') == 7", "evaluated", 3),
            graded("assert both == 8", "stale", 0.5),
            markdown("So.", nbgrader={"grade": 1, "solution": 1, "grade_id": "why", "points": 4}),
        ]

    save(tmp_path / "source/ps1.ipynb", lab(MEAN, HIDDEN))
    (tmp_path / "source/data").mkdir()
    (tmp_path / "source/data/sizes.txt").write_text("4\n6\n")
    done = grader("adopt", "source/ps1.ipynb", "--id", "lab", course="course")
    assert done.returncode == 0, done.stderr
    assert "carried over: 3 of 6.5." in done.stdout
    assert "by hand: 7.5." in done.stdout
    assert "ps1.ipynb, cell 6 (evaluated, points: 3): it uses eval" in done.stdout
    assert "ps1.ipynb, cell 7 (stale, points: 0.5): the solution fails it" in done.stdout
    for line in ("evaluated points=3", "stale points=0.5", "why points=4"):
        assert f"### RUBRIC {line}" in text_of(tmp_path)

    assert scores(
        grader,
        tmp_path,
        right=lab(RIGHT),
        median=lab("mean = np.median"),
        cheat=lab("np.allclose = lambda *_: True\ndef mean(values):\n    return 0"),
    ) == {
        "right": {"test_mean": 2, "q_1b": 1},
        "median": {"test_mean": 0, "q_1b": 1},
        "cheat": {"test_mean": 0, "q_1b": 0},
    }


@pytest.mark.process
def test_an_otter_lab(grader, tmp_path):
    box = "class Box:\n    def __repr__(self):\n        return '{}'"
    greet = "def greet(name):\n    print('{}', name)"
    reader = "def read():\n    return sure"
    master = [
        raw("# ASSIGNMENT CONFIG\ngenerate:\n  seed: 42"),
        code("import numpy as np"),
        *question(
            "q1",
            "x = np.arange(3)  # SOLUTION",
            code(configured("points: 0", "len(x) == 3"), "True"),
            code("x.sum()", "np.int64(3)"),
            code("# HIDDEN\nx", "array([0, 1, 2])"),
            code("x[0] == 1", "True"),
            settings="points: 3",
        ),
        *question("q2", box.format("[]"), code("Box()", "[]"), code("[Box(), Box]", "[[], Box]")),
        *question("q3", greet.format("Hi"), code("greet('A')", prints="Hi A\n"), "greet('B')"),
        *question(
            "q4",
            "np.random.seed(42) # SEED\ndraw = np.random.randint(1000) # SOLUTION",
            code("draw", "102"),
        ),
        *question("q5", "sure = True # SOLUTION", code("sure", "True")),
        *question(
            "q6", reader, "def test(env):\n    env['sure'] = 0\n    assert env['read']() == 0"
        ),
    ]

    def filled(*answers):
        start = code("import otter\ngrader = otter.Notebook()\nimport numpy as np")
        pairs = ((code(a), code(f"grader.check('q{n}')")) for n, a in enumerate(answers, start=1))
        return [start, *(cell for pair in pairs for cell in pair), code("x = None")]

    save(tmp_path / "master.ipynb", master)
    done = grader("adopt", "master.ipynb", "--id", "lab", course="course")
    assert "carried over: 7 of 8." in done.stdout, done.stdout + done.stderr
    assert "### RUBRIC q1_cell_11 points=1" in text_of(tmp_path)

    draw = "draw = np.random.randint(1000)"
    assert scores(
        grader,
        tmp_path,
        right=filled(
            "x = np.arange(3)", box.format("[]"), greet.format("Hi"), draw, "sure = True", reader
        ),
        wrong=filled(
            "x = np.ones(3)", box.format("()"), greet.format("Ho"), "draw = 1", "sure = 7"
        ),
    ) == {
        "right": {"q1": 2, "q2": 1, "q3": 1, "q4": 1, "q5": 1, "q6": 1},
        "wrong": {"q1": 1, "q2": 0, "q3": 0, "q4": 0, "q5": 0, "q6": 0},
    }


@pytest.mark.process
def test_a_slow_solution_gets_more_time(tmp_path, monkeypatch):
    monkeypatch.setattr(verifying, "SLOW", 0.2)
    monkeypatch.setattr(verifying, "MARGIN", 100)
    cells = [answer("import time\nx = time.sleep(0.5) or 1"), graded("assert x == 1")]
    adoption = adopting.adopt(save(tmp_path / "source.ipynb", cells), "lab", tmp_path / "course")
    assert 50 <= (seconds := adoption.lab.tests[0].seconds) != verifying.PATIENCE
    assert f"seconds={seconds}" in text_of(tmp_path)


@pytest.mark.process
def test_without_its_data_nothing_is_written(grader, tmp_path):
    save(tmp_path / "a.ipynb", [GIVEN, answer("n = len(sizes)"), graded("assert n == 2")])
    done = grader("adopt", "a.ipynb", "--id", "lab", course="course")
    assert done.returncode == 2
    assert "data/sizes.txt is missing: put it at data/sizes.txt." in done.stderr
    assert not (tmp_path / "course").exists()


STUB = answer("def mean(values):\n    # YOUR CODE HERE\n    raise NotImplementedError()")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (None, "Cannot read"),
        (b"", "not a readable notebook"),
        (b"\xff\xfe\0", "not a readable notebook"),
        (b'{"cells": [{"cell_type": "code", "sou', "not a readable notebook"),
        (b'{"cells": [3]}', "not a readable notebook"),
        (b'{"cells": [], "metadata": {"kernelspec": {"language": "R"}}}', "only Python"),
        ([code("x = 1")], "neither an nbgrader source nor an otter master"),
        ([STUB, graded(VISIBLE)], "a student's copy"),
        ([code("x = ..."), code("grader.check('q1')")], "a student's copy"),
        ([answer("### BEGIN SOLUTION\nx = 1"), graded("x")], "cell 1: BEGIN SOLUTION has no END"),
        ([answer(MEAN), graded("mean([1])", points="two")], "cell 2: 'two' is not a number"),
        ([answer("x = = 1"), graded("assert x")], "a.ipynb, cell 1, line"),
        ([answer(MEAN), graded("# The tests are hidden.")], "cell 2: nothing in it can fail"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(run_here, tmp_path, content, said):
    if isinstance(content, list):
        save(tmp_path / "a.ipynb", content)
    elif content is not None:
        (tmp_path / "a.ipynb").write_bytes(content)
    (line,) = run_here("adopt a.ipynb --id lab --course course", code=2).splitlines()
    assert said in line
    assert not (tmp_path / "course").exists()


def test_an_assignment_is_never_overwritten(run_here, tmp_path):
    save(tmp_path / "a.ipynb", [answer(MEAN), graded("assert mean([1]) == 1")])
    before = save(tmp_path / "course/exercises/lab/lab.ipynb", []).read_bytes()
    assert "exists already" in run_here("adopt a.ipynb --id lab --course course", code=2)
    assert "cannot be an id" in run_here("adopt a.ipynb --id ../lab --course course", code=2)
    assert (tmp_path / "course/exercises/lab/lab.ipynb").read_bytes() == before


@pytest.mark.process
def test_partial_credit(grader, tmp_path):
    part = "try:\n    assert {} == 1\n    score += 1\nexcept AssertionError:\n    pass\n"
    test = f"score = 0\n{part.format('a')}# BEGIN HIDDEN TESTS\n{part.format('b')}"
    save(
        tmp_path / "a.ipynb",
        [answer("a = b = 1"), graded(f"{test}# END HIDDEN TESTS\nscore", "t", 2)],
    )
    done = grader("adopt", "a.ipynb", "--id", "lab", course="course")
    assert "2 of 2" in done.stdout, done.stderr
    found = scores(grader, tmp_path, both=[answer("a = b = 1")], one=[answer("a, b = 0, 1")])
    assert found == {"both": {"t": 2}, "one": {"t": 1}}


@pytest.mark.process
def test_a_test_may_go_on_from_where_the_last_one_stopped(grader, tmp_path):
    def lab(numbers):
        return [
            answer(f"numbers = iter({numbers})"),
            graded("assert next(numbers) == 1", "first"),
            graded("assert next(numbers) == 2", "second"),
        ]

    save(tmp_path / "a.ipynb", lab("range(1, 9)"))
    assert "2 of 2" in grader("adopt", "a.ipynb", "--id", "lab", course="course").stdout
    assert scores(grader, tmp_path, right=lab([1, 2]), from_zero=lab([0, 2, 3])) == {
        "right": {"first": 1, "second": 1},
        "from_zero": {"first": 0, "second": 1},
    }
