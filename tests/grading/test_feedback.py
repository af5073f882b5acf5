import numpy as np
import pytest

from grader.checks import assert_close
from grader.core.checks.snippets import snippet
from grader.core.checks.student import Exchange
from grader.core.feedback.report import feedback


def test_weights_and_gates(mark):
    unsigned, shifted = "double = lambda x: 2 * abs(x)", "double = lambda x: 2 * x + (x == 0)"
    assert (mark(unsigned).status, mark(unsigned).score) == ("partial", 0.25)
    assert [check.status for check in mark(shifted).checks] == ["failed", "skipped", "skipped"]
    assert mark(shifted).score == 0


def test_a_failure_as_the_student_reads_it(grade, toy):
    text = feedback(toy, grade("def double(x): return x * x", ["double"]))
    assert (
        """
✗ double  0 / 1
    Hint: This is the square.
    This should hold, and does not: Positive entries are doubled.
      The result is [1, 9]; expected [2, 6] (relative error 0.5, allowed 1e-06).
      To see it, paste this after your code:
        def failing_call():
            import numpy as np
            x = np.array([1.0, 3.0])
            print(double(x))

        failing_call()
"""
        in text
    )
    assert "Read from: tp.py" in text


@pytest.mark.parametrize(
    ("body", "hint"),
    [("x**2", "This is the square."), ("abs(x + x)", "The sign is lost."), ("x * (x < 2) * x", "")],
)
def test_a_hint_needs_a_match(mark, body, hint):
    assert mark(f"def double(x): return {body}").hint == hint


@pytest.mark.parametrize(
    "source", ["def solve(A, b): return b / 0.5", "def iterate(f, x, n): return f(x)"]
)
def test_the_snippet_makes_the_failing_call_and_overwrites_nothing(mark, toy_run, source):
    task = source.split()[1].split("(")[0]
    (check,) = mark(source, task).checks
    printed = []
    exec(f"{source}\n{check.snippet}", namespace := {"print": printed.append})
    b = toy_run.bank["solve", "solve"][0].args[1]
    np.testing.assert_allclose(printed, [2 * b if task == "solve" else np.cos([1, 2]) / 2])
    assert namespace.keys() == {"__builtins__", "print", task, "failing_call"}


def test_a_snippet_writes_a_large_array_once_and_prints_its_corners(toy_run, capsys):
    A = np.arange(900.0).reshape(30, 30)
    calls = [Exchange((M, np.ones(30)), raw=A) for M in (A, np.where(A == 31, 0.5, A))]
    code = snippet(toy_run.suites["solve"], calls)
    assert code.count("899.0") == 1
    exec(code, {"solve": lambda A, b: A})
    printed = capsys.readouterr().out
    assert len(printed.splitlines()) == 10
    assert ("31." in printed, "5.00e-01" in printed) == (True, True)


def test_an_error_is_given_in_numbers_that_the_student_sees():
    with pytest.raises(AssertionError, match=r"\(off by 0.00018, allowed 1e-09\)"):
        assert_close(0.0002632769, 8.325546e-05)


def test_an_exception_shows_the_students_innermost_line_and_none_of_ours(mark):
    cells = [
        "import numpy as np",
        "def f(x):\n    return np.linalg.inv(x)",
        "double = lambda x: f(x)",
    ]
    first, place = mark(cells).checks[0].message.split("\n")
    assert first.startswith("Your code raised LinAlgError")
    assert place == "at tp.ipynb, cell 2, line 2:  return np.linalg.inv(x)"


def test_a_students_text_cannot_drive_the_terminal(grade, toy):
    row = grade("def double(x): raise ValueError('\\x1b[2J' + 'a' * 10**6)", ["double"])
    assert "\x1b" not in feedback(toy, row)
    assert len(feedback(toy, row)) < 2000


@pytest.mark.parametrize(
    "wrapped",
    ["y[:, None]", "y[None]", "list(y)", "np.matrix(y)", "pd.Series(y)", "y + 0j", "iter(y)"],
)
def test_a_harmless_wrapping_earns_a_note(mark, wrapped):
    task = mark(
        f"import numpy as np, pandas as pd\ndef double(x):\n    y = 2 * x\n    return {wrapped}"
    )
    assert task.score == 1
    assert "that was accepted" in task.notes[0]


def test_changing_an_argument_earns_a_note(mark):
    task = mark("def double(x):\n    x *= 2\n    return x")
    assert task.score == 1
    assert "`x` is changed in place" in task.notes[0]
