"""Reading an otter master notebook."""

import pytest
from sources import code, configured, converted, markdown, question, raw

from grader.core.errors import UsageError
from grader.features.authoring.adopting.lab import Cell, Manual

X = "x = 3  # SOLUTION"


@pytest.mark.parametrize(
    ("total", "stated", "shares"),
    [
        ("", [None, None], [0.5, 0.5]),
        ("", [0, None, None], [0, 0.5, 0.5]),
        ("", [2, None], [2, 0]),
        ("", [0, 0], [0, 0]),
        ("points: 6", [None, None, None], [2, 2, 2]),
        ("points: 5", [0, 3, None], [0, 3, 2]),
        ("points: 5", [1, 1], [1, 1]),
        ("points: 0", [None], [0]),
        ("points: [1, 3]", [None, 9], [1, 3]),
        ("points:\n  each: 2", [None, None], [2, 2]),
    ],
)
def test_points_are_shared_as_otter_shares_them(tmp_path, total, stated, shares):
    tests = ["x > 0" if n is None else configured(f"points: {n}", "x > 0") for n in stated]
    lab = converted(tmp_path, question("q1", X, *tests, settings=total))
    assert [test.points for test in lab.tests] == shares


@pytest.mark.parametrize(
    ("test", "shows", "check"),
    [
        ("x == 3", "True", "assert x == 3"),
        ("np.isclose(x, 3)", "np.True_", "assert np.isclose(x, 3)"),
        ("x < 0 or x > 9", "False", "assert not (x < 0 or x > 9)"),
        ("x", "True", "assert_equal(x, True)"),  # or `x = ...` would pass
        ("x, x / 2", "(3, np.float64(1.5))", "assert_equal((x, x / 2), (3, 1.5))"),
        ("y = 'é'; y * x", "'ééé'", "y = 'é'; assert_equal(y * x, 'ééé')"),
        ("np.ones(x)", "array([1., 1., 1.])", "compare(np.ones(x))"),
        ("[0] * x", "[0,\n 0,\n ...]", "compare([0] * x)"),
        ("x == 3", None, "assert x == 3"),
        ("x + 1", None, "compare(x + 1)"),
        ("assert x  # why", None, "assert x  # why"),
        ("np.testing.assert_equal(x, 3)", None, "np.testing.assert_equal(x, 3)"),
    ],
)
def test_a_doctest_becomes_a_check(tmp_path, test, shows, check):
    assert converted(tmp_path, question("q1", X, code(test, shows))).tests[0].code == check


def test_a_test_is_hidden_by_its_first_line_or_its_settings(tmp_path):
    tests = ["x > 0", "# HIDDEN\nx > 1", configured("hidden: true\nfailure_message: More", "x > 2")]
    lab = converted(tmp_path, question("q1", X, *tests))
    assert [(test.hidden, test.code) for test in lab.tests] == [
        (False, "assert x > 0"),
        (True, "assert x > 1"),
        (True, "assert x > 2, 'More'"),
    ]


def test_a_test_function_is_called_with_the_students_names(tmp_path):
    test = "def test_x(np, env):\n    assert env['x'] == 3, 'no'\n\ntest_x(np, globals())  # IGNORE"
    config = raw("# ASSIGNMENT CONFIG\ntests:\n  ok_format: false")
    lab = converted(tmp_path, [config, code("import numpy as np"), *question("q1", X, test)])
    assert lab.tests[0].code.endswith("'no'\n\ntest_x(np, {'x': x})")


def test_a_doctest_does_not_change_the_students_names(tmp_path):
    lab = converted(tmp_path, question("q1", X, "x = x + 1\nassert x == 4"))
    exec(lab.tests[0].code, names := {"x": 3})
    assert names["x"] == 3


def test_all_or_nothing_makes_one_check(tmp_path):
    settings = "points: 4\nall_or_nothing: true"
    (test,) = converted(
        tmp_path, question("q", X, "x > 0", "# HIDDEN\nx > 1", settings=settings)
    ).tests
    assert test.points == 4
    assert test.code == "assert x > 0\n### BEGIN HIDDEN TESTS\nassert x > 1\n### END HIDDEN TESTS"


def test_the_marks_on_lines_become_ours(tmp_path):
    solution = """\
np.random.seed(4) # SEED
print("draft") # IGNORE
# BEGIN IGNORE
print("more")
# END IGNORE
def f(a):
    b = a # SOLUTION NO PROMPT
    # BEGIN SOLUTION NO PROMPT
    c = b
    # END SOLUTION
    ''' # BEGIN PROMPT
    c = ...
    '''; # END PROMPT
    return c #SOLUTION
grader.check("q1")"""
    (cell,) = converted(tmp_path, question("q1", solution, "f(1) == 1")).code_cells
    assert cell.text.strip().split("\n") == [
        "def f(a):",
        "    ### BEGIN SOLUTION",
        "    b = a",
        "    c = b",
        "    ### END SOLUTION",
        "    # c = ...",
        "    return c  # SOLUTION",
    ]


def test_an_answer_without_marks_is_still_the_students(tmp_path):
    lab = converted(tmp_path, question("q1", "x = 3", "x == 3"))
    assert lab.code_cells[0].has_solution
    assert not lab.tests[0].obstacle


def test_a_manual_question_goes_to_the_rubric_and_its_answer_is_not_handed_out(tmp_path):
    written = question("q1", markdown("Because."), settings="manual: true\npoints: 3")
    text, item = converted(tmp_path, [markdown("## Ignore ##\nA note"), *written]).pieces
    assert text.text == "### BEGIN SOLUTION\nBecause.\n### END SOLUTION"
    assert item == Manual("q1", 3)


def test_the_points_of_a_question_without_tests_are_not_dropped(tmp_path):
    (test,) = converted(tmp_path, question("q1", X, settings="points: 2")).tests
    assert (test.points, test.obstacle) == (2, "it has no tests")


def test_fenced_blocks_stand_for_raw_cells(tmp_path):
    cells = [
        markdown(f"```otter\n{c['source']}\n```") if c["cell_type"] == "raw" else c
        for c in question("q1", X, "x == 3", settings="points: 2")
    ]
    assert [(t.name, t.points, t.number) for t in converted(tmp_path, cells).tests] == [
        ("q1", 2, 6)
    ]


def test_the_first_format(tmp_path):
    cells = [
        markdown("```\nBEGIN ASSIGNMENT\nfiles:\n  - a.csv\n```"),
        markdown("Set `x`.\n\n```\nBEGIN QUESTION\nname: q1\npoints: 2\n```"),
        code(X),
        code("# TEST\nx > 0", "True"),
        code("## Hidden Test ##\nx", "3"),
        code("x = 0"),
        markdown("Why?\n```\nBEGIN QUESTION\nname: q2\nmanual: true\n```"),
        markdown("**SOLUTION:** It is prime."),
    ]
    lab = converted(tmp_path, cells)
    assert lab.files == ("a.csv",)
    assert [(t.number, t.points, t.hidden, t.code) for t in lab.tests] == [
        (4, 1, False, "assert x > 0"),
        (5, 1, True, "assert_equal(x, 3)"),
    ]
    kinds = [piece.text if isinstance(piece, Cell) else piece.name for piece in lab.pieces]
    assert kinds[:6] == ["Set `x`.", X, "q1", "q1", "x = 0", "Why?"]
    assert lab.pieces[6].has_solution
    assert lab.pieces[7] == Manual("q2", 1)


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (question("q1", X, "x", settings="points: [1"), "cell 1: its settings are not YAML"),
        (question("", X, "x"), "cell 1: this question has no name"),
        (question("q1", X, "x", settings="points: many"), "cell 1: 'many' is not a number"),
        (question("q1", X, "x", settings="points: [1, 2]"), "cell 1: its list of points"),
        (question("q1", X, configured("points: 3", "x"), settings="points: 1"), "more points"),
        (question("q1", "# BEGIN SOLUTION\nx = 3", "x"), "cell 3: BEGIN SOLUTION has no END"),
        ([*question("q1", X), raw("# BEGIN TESTS")], "cell 8: these tests are in no question"),
    ],
)
def test_a_slip_is_told_with_its_cell(tmp_path, cells, said):
    with pytest.raises(UsageError, match=said):
        converted(tmp_path, cells)
