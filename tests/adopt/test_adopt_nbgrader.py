"""Reading an nbgrader source notebook."""

import pytest
from sources import answer, code, converted, graded, markdown

from grader.features.authoring.adopting.lab import Manual
from grader.features.authoring.adopting.setting_up import with_setup

F = answer("def f(x):\n    ### BEGIN SOLUTION\n    return x\n    ### END SOLUTION")


def test_each_kind_of_cell(tmp_path):
    scheme = "Draw it.\n=== BEGIN MARK SCHEME ===\n1 for the axes\n=== END MARK SCHEME ==="
    cells = [
        code("n = 2", nbgrader={"locked": True, "grade_id": "given"}),
        answer("def f(x):\n    # BEGIN SOLUTION\n    return x\n    # END SOLUTION"),
        answer("y = 1"),
        graded('"""It gives x back."""\nassert f(n) == 2', "test-f", "1.5"),
        markdown("So.", nbgrader={"grade": True, "solution": True, "grade_id": "why", "points": 2}),
        markdown(scheme, nbgrader={"task": True, "grade_id": "plot", "points": 3}),
    ]
    given, marked, bare, test, written, why, task, plot = converted(tmp_path, cells).pieces
    assert (given.text, marked.text) == ("n = 2", F["source"])
    assert bare.text == "### BEGIN SOLUTION\ny = 1\n### END SOLUTION"
    assert (test.name, test.points, test.title) == ("test-f", 1.5, "It gives x back.")
    assert written.has_solution
    assert task.text == "Draw it."
    assert (why, plot) == (Manual("why", 2), Manual("plot", 3, scheme="1 for the axes"))


def test_hidden_tests_are_never_in_a_cell_that_is_handed_out(tmp_path):
    secret = "# BEGIN HIDDEN TESTS\nassert f(7) == 7\n# END HIDDEN TESTS"
    cells = [F, code(f"f(1)\n{secret}"), graded(f"# Hidden\n{secret}"), graded(f"f(1)\n{secret}")]
    lab = converted(tmp_path, cells)
    assert not any("7" in cell.text for cell in lab.code_cells)
    assert [(test.points, test.hidden) for test in lab.tests] == [(0, True), (1, True), (1, False)]
    assert "### BEGIN HIDDEN TESTS\nassert f(7) == 7\n### END HIDDEN TESTS" in lab.tests[2].code


def test_magics_that_change_no_result_are_taken_out(tmp_path):
    test = graded("%%time\n%matplotlib inline\n!date\n%time assert f(1) == 1")
    assert converted(tmp_path, [F, test]).tests[0].code == "assert f(1) == 1"


def test_autotests_compare_with_the_solution(tmp_path):
    (test,) = converted(tmp_path, [F, graded("### HASHED AUTOTEST f(1); f(2);")]).tests
    assert test.code.endswith("compare(rounded(f(1)))\ncompare(rounded(f(2)))")
    assert test.hidden


def test_what_later_cells_take_from_a_test_is_given(tmp_path):
    test = "import math\nn = 4\nunused = 1\nrows = [f(n)]\nrows.append(math.pi)\nassert rows"
    lab = converted(tmp_path, [F, graded(test), answer("total = sum(rows)")])
    given = with_setup(lab.pieces)[2]
    assert given.text == "import math\nn = 4\nrows = [f(n)]\nrows.append(math.pi)"


def test_a_test_that_is_left_still_gives_its_names_to_later_tests(tmp_path):
    tests = [graded("y = f(2)\nassert eval(f('1'))"), graded("assert y == 2", "u")]
    assert with_setup(converted(tmp_path, [F, *tests]).pieces)[2].text == "y = f(2)"


def test_nothing_is_given_that_no_later_cell_reads(tmp_path):
    lab = converted(tmp_path, [F, graded("y = f(2)\nassert y"), answer("y = 0\nz = y")])
    assert with_setup(lab.pieces) == lab.pieces


@pytest.mark.parametrize(
    ("test", "why"),
    [
        ("assert eval(f('1'))", "eval"),
        ("assert list(map(eval, f(['1'])))", "eval"),
        ("assert run(f('1'))", "exec"),
        ("assert checker.accepts(f('1'))", "eval"),
        ("from pickle import loads as read\nassert read(f(b''))", "pickle.loads"),
        ("import joblib\nassert joblib.load(f('m.pkl'))", "joblib.load"),
        ("assert np.load(f('a.npy'), allow_pickle=True)", "numpy.load"),
        (
            "import pickle\nopen('a.p', 'wb').write(f(b''))\npickle.load(open('a.p', 'rb'))",
            "pickle",
        ),
        ("import pickle\nassert f(1) == pickle.load(open('saved.dat', 'rb'))", "pickle.load"),
        ("import sympy as sy\nassert sy.simplify(f('x')) == 0", "sympy.simplify"),
        ("from sympy import *\nassert simplify(f('x')) == 0", "sympy.simplify"),
        ("from sympy import *\nassert len(f('x')) == 1", ""),
        ("assert len(f(0).query(f('a > 1')))", ".query()"),
        ("assert len(f(0).query('a > 1'))", ""),
        ("import subprocess as sp\nsp.run(f('ls'))", "subprocess.run"),
        ("from os import *\nsystem(f('ls'))", "os.system"),
        ("!python run.py\nassert f(1)", "shell"),
        ("%%bash\nls", "shell"),
        ("print 'old'", "not valid Python"),
        ("", "nothing in it can fail"),
        ("# The tests are hidden.\nprint('ok')\nassert True", "nothing in it can fail"),
        ("assert np.isclose(given, 2)", "nothing in it can fail"),
        ("def never_called():\n    assert f(1) == 1", "nothing in it can fail"),
        (
            "try:\n    assert f(1) == 1\nexcept Exception:\n    print('no')",
            "nothing in it can fail",
        ),
        ("assert f(1) == 1", ""),
        ("f(1)", ""),
        ("assert twice(1) == 1", ""),
        ("import re\nassert re.compile(f('a')) and f(1).eval()", ""),
        ("assert f(np.load('a.npy'))", ""),
        ("import pickle\nwith open('key.p', 'rb') as k:\n    assert f(1) == pickle.load(k)", ""),
        ("try:\n    f()\nexcept Exception:\n    pass\nelse:\n    raise AssertionError", ""),
        ("ok = False\ntry:\n    f()\nexcept Exception:\n    ok = True\nassert ok", ""),
        ("def test():\n    assert f(1) == 1\ntest()", ""),
    ],
)
def test_what_cannot_be_carried_over(tmp_path, test, why):
    (tmp_path / "checker.py").write_text("def accepts(text):\n    return eval(text)")
    given = (
        "import numpy as np, checker\ngiven = 2\ndef run(t): exec(t)\ndef twice(x): return f(f(x))"
    )
    obstacle = converted(tmp_path, [code(given), F, graded(test)]).tests[0].obstacle
    assert why in obstacle
    assert bool(obstacle) == bool(why)


def test_a_students_own_eval_is_only_a_function(tmp_path):
    cells = [answer("def eval(tree):\n    return tree"), graded("assert eval(1) == 1")]
    assert not converted(tmp_path, cells).tests[0].obstacle


def test_a_file_that_the_student_writes_is_an_answer(tmp_path):
    cells = [answer("table.to_csv('out.csv')"), graded("assert open('out.csv').read()")]
    assert not converted(tmp_path, cells).tests[0].obstacle


@pytest.mark.parametrize(
    ("test", "shows", "is_partial"),
    [
        ("score = 0\nif f(1) == 1:\n    score += 2\nscore", None, True),
        ("def score():\n    if f(1):\n        return 2\n    return 1\nscore()", None, True),
        ("sum(f(n) == n for n in (1, 2))", "2", True),
        ("f(385)", "385", False),
        ("rows = f([1])\nrows", None, False),
    ],
)
def test_a_number_at_the_end_is_partial_credit(tmp_path, test, shows, is_partial):
    (found,) = converted(tmp_path, [F, graded(test, points=2, shows=shows)]).tests
    assert ("award(earned / 2," in found.code, found.obstacle) == (is_partial, "")


def test_a_given_container_that_the_student_fills_is_an_answer(tmp_path):
    cells = [code("answers = {}"), answer("answers[1] = 'b'"), graded("assert answers[1] == 'b'")]
    assert not converted(tmp_path, cells).tests[0].obstacle
