"""An author's slip never becomes a mark."""

import json

import pytest

from grader.features.authoring.scaffold import write_assignment

RIGHT = """
def centre(X): return X - X.mean(axis=1, keepdims=True)
def covariance(X): return centre(X) @ centre(X).T / (X.shape[1] - 1)
"""
IDLE = RIGHT.replace("X - X.mean(axis=1, keepdims=True)", "X")
REFERENCE, PUBLIC, HIDDEN = "reference/q.py", "exercises/q/public.py", "exercises/q/hidden.py"
SHAPES, SHEET = "exercises/q/shapes.py", "exercises/q/assignment.toml"


@pytest.fixture
def q(grader_here, tmp_path):
    """The assignment that `grader new` writes."""
    write_assignment(root := tmp_path / "course", "q")

    class Q:
        def edit(self, name, old, new):
            text = (root / name).read_text()
            assert old in text
            (root / name).write_text(text.replace(old, new))

        def run(self, *args):
            return grader_here(*args, course=root)

        def grade(self, *sources, code=0):
            (tmp_path / "class").mkdir(exist_ok=True)
            for number, source in enumerate(sources):
                (tmp_path / f"class/sample-{number}.py").write_text(source)
            options = ["--json", "--no-pages", "--jobs", 1, "--allow-unconfined"]
            done = self.run("grade", "q", "class", *options)
            assert done.returncode == code, done.stderr
            return json.loads(done.stdout)["submissions"] if done.stdout else done.stderr

    return Q()


def scores(rows):
    return [[task["score"] for task in row["tasks"]] for row in rows]


def test_a_reference_and_a_check_that_work_in_place_change_no_case(q):
    q.edit(REFERENCE, "centred: Array = X - X.mean", "centred = X\n    X -= X.mean")
    q.edit(PUBLIC, "centre(X), expected)", "centre(X), expected)\n    X += 1\n    expected *= 2")
    assert scores(q.grade(RIGHT, IDLE, RIGHT)) == [[4, 8], [0, 8], [4, 8]]


@pytest.mark.parametrize("slip", ["np.cov(X, bias=True)", "np.cov(X.nothing)"])
def test_a_check_that_the_reference_fails_stops_the_run(q, tmp_path, slip):
    q.edit(HIDDEN, "np.cov(X)", slip)
    assert "against_numpy" in q.grade(RIGHT, code=2)
    assert not (tmp_path / "out/q/marks.csv").exists()


def test_the_reference_is_tried_once_for_the_same_checks(q, tmp_path):
    log = tmp_path / "log"
    q.edit(
        HIDDEN, "    assert_close(", f"    open({str(log)!r}, 'a').write('.')\n    assert_close("
    )
    q.grade(RIGHT)
    assert log.read_text() == "." * 22
    q.grade("import math\n" + RIGHT.replace("return ", "return math.cos(0) * "))
    assert log.read_text() == "." * 33


@pytest.fixture
def with_an_axis(q):
    q.edit(REFERENCE, "def centre(X: Array)", "def centre(X: Array, axis: int = 1)")
    q.edit(SHAPES, '"centre": lambda X:', '"centre": lambda X, axis=1:')


def test_a_call_that_does_not_fit_the_stub(q, with_an_axis):
    q.edit(PUBLIC, "student.centre(X)", "student.centre(X, axis=1)")
    audit = q.run("audit", "--seeds", 1, "--task", "centre")
    assert audit.returncode == 1
    assert "passes 2 arguments, and the stub is centre(X)" in audit.stdout
    by_the_stub, by_the_reference = q.grade(
        RIGHT, RIGHT.replace("def centre(X", "def centre(X, a=1"), code=3
    )
    assert (by_the_stub["score"], by_the_reference["score"]) == (None, 12)
    assert "test_centred" in by_the_stub["reason"]


def test_an_omitted_argument_and_one_given_by_name(q, with_an_axis):
    q.edit(PUBLIC, "student.covariance(X)", "student.covariance(X=X)")
    rows = q.grade(RIGHT.replace("X", "data"), IDLE)
    assert scores(rows) == [[4, 8], [0, 8]]
    assert "print(centre(X))" in rows[1]["tasks"][0]["checks"][0]["snippet"]


def test_any_function_in_a_case_reaches_the_student_and_the_snippet(q, tmp_path):
    q.edit(REFERENCE, "def centre(X: Array)", "def centre(X: Array, fs)")
    q.edit(REFERENCE, "    return centred", "    return sum(f(centred) for f in fs)")
    q.edit(REFERENCE, "centre(X)\n", "centre(X, [lambda X: X])\n")
    q.edit(SHAPES, '"centre": lambda X:', '"centre": lambda X, fs:')
    functions = "[lambda X: K * X, lambda X: X + 1, np.tanh, *map(times, [3, 4]), twice]"
    helpers = "K = 2\ndef times(k):\n    return lambda X: k * X\ndef twice(X):\n    return K * X\n"
    q.edit(
        PUBLIC,
        '@check("centre")\n@cases(samples(), first=[(SMALL,)], count=5)\n'
        "def test_centred(student, X,",
        f'{helpers}@check("centre")\n@cases(first=[(SMALL, {functions})])\n'
        "def test_centred(student, X, fs,",
    )
    q.edit(PUBLIC, "student.centre(X)", "student.centre(X, fs)")
    (tmp_path / "course/exercises/q/mistakes.py").unlink()
    wrong = "def centre(X, fs): return X * 0 + sum(round(float(f(100.0))) for f in fs)\n"
    (row,) = q.grade(wrong)
    printed = []
    exec(wrong + row["tasks"][0]["checks"][0]["snippet"], {"print": printed.append})
    assert printed[0][0, 0] == 200 + 101 + 1 + 300 + 400 + 200
    assert q.run("kit", "q").returncode == 0


def test_a_task_or_a_check_for_practice(q, tmp_path):
    q.edit(SHEET, "points = 4", "points = 0")
    q.edit(PUBLIC, '@check("centre")', '@check("centre", weight=0)')
    q.edit(HIDDEN, '@check("covariance")', '@check("covariance", weight=0)')
    fussy = RIGHT.replace("(X.shape[1] - 1)", "(X.shape[1] - 1) + (X.tolist() == [[1, 4]])")
    right, idle, nearly = rows = q.grade(RIGHT, IDLE, fussy)
    assert scores(rows) == [[0, 8]] * 3
    assert [row["tasks"][0]["status"] for row in (right, idle)] == ["passed", "failed"]
    assert nearly["tasks"][1]["checks"][1]["status"] == "failed"
    told = " ".join((tmp_path / "out/q/feedback/sample-2/feedback.txt").read_text().split())
    assert "for practice, and costs nothing" in told
    assert q.run("audit", "--seeds", 1).returncode == 0
    q.edit(SHEET, "points = 8\nprereq", "points = 0\nprereq")
    assert scores(q.grade()) == [[0, 0]] * 3
    assert q.run("report", "q").returncode == 0
