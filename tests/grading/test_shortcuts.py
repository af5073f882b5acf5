"""A loop reaches a right prerequisite without the grader, and only its speed shows that."""

from contextlib import closing

import pytest

from grader.core.loading.work import Work
from grader.core.sandbox.inside.shortcuts import IN_A_ROW
from grader.core.sandbox.worker import Setup, Worker, Workspace

WRONG_DOUBLE = "import numpy as np\ndef double(x): return 3 * x\n"
LOOP = "    for _ in range(1000): double(x)\n"


@pytest.fixture
def forwarded(monkeypatch):
    """The calls that the grader has carried."""
    calls, forward = [], Worker._forward
    monkeypatch.setattr(Worker, "_forward", lambda *args: calls.append(args) or forward(*args))
    return calls


def quadruple(body):
    return f"{WRONG_DOUBLE}def quadruple(x):\n{LOOP}{body}\n    return double(double(x))\n"


def test_few_calls_of_a_loop_go_through_the_grader(confined, mark, forwarded):
    assert mark(quadruple(""), "quadruple").score == 1
    assert 0 < len(forwarded) <= 3 * 1002 / IN_A_ROW  # three cases


@pytest.mark.parametrize(
    "body",
    [
        "assert double(3) == 6 and type(double(3)) is int and double(0.25) == 0.5",
        "assert double(np.eye(2, dtype=np.int32)).tolist() == [[2, 0], [0, 2]]",
        "assert double(np.arange(6.0)[::-2]).tolist() == [10, 6, 2]",
        "assert double(np.arange(6.0).reshape(2, 3).T)[2].tolist() == [4, 10]",
        "assert double(np.ones(0)).shape == (0,) and double(np.array(1.5)) == 3",
        "assert double(np.float64(0.25)) == 0.5 and double(np.int64(2)) == 4",
        "assert double(np.array([1j])) == [2j] and double(2**70) == 2.0**71",
        "assert double(np.array([1, 2], dtype=object)) == [1, 2, 1, 2]",
        "assert double(np.ones(100_000)).sum() == 200_000",
        "assert all(double(np.ones(n)).tolist() == [2] * n for n in range(500, 520))",
        "assert all(double(np.ones(n, bool)).sum() == 2 * n for n in range(4050, 4100))",
        "assert double(True) == 2 and double(np.bool_(True)) == 2 and np.isnan(double(np.nan))",
        "assert double([1]) == [1, 1] and double('a') == 'aa'",
        "y = double(x); y += 1; assert (double(x) == 2 * x).all()",
        "assert double([abs])[1](-1) == 1",
        "try: double(None)\n    except TypeError: pass\n    else: return",
        "import os; assert os.listdir(os.environ['HOME']) == ['submission']",
    ],
)
def test_values_and_exceptions_cross_as_ever(mark, said, body):
    task = mark(quadruple(f"    {body}"), "quadruple")
    assert task.score == 1, said(task)


def test_a_function_that_it_calls_back_may_call_it(confined, toy, toy_run):
    source = """
def iterate(f, x, n): return 0
def quadruple(x):
    return iterate(lambda y: iterate(None, y, 0) + iterate(None, y, 0), iterate(None, x, 0), 2)
"""
    program = Work.of(toy, {"a.py": source.encode()}).answers["quadruple"].program
    setup = Setup(program, Workspace(confined), put_right=("iterate",))
    with closing(toy_run.worker(toy.task("quadruple"), setup)) as worker:
        assert worker.call([1.5]).value == 6


def test_nonsense_on_it_fails_only_that_task(confined, grade):
    body = """
    import gc, os
    for end in [o for o in gc.get_objects() if type(o).__name__ == "Asking"]:
        os.write(end._calls, b"\\1\\0\\0\\0?")
"""
    row = grade(quadruple(body) + "def solve(A, b): return np.linalg.solve(A, b)")
    assert {task.id for task in row.tasks if task.score} == {"solve"}


def test_a_prerequisite_that_is_only_named_is_not_put_right(mark, forwarded):
    task = mark(
        f"{WRONG_DOUBLE}def quadruple(x): return 4 * x if len(x) else double(x)", "quadruple"
    )
    assert (task.score, task.followed_through, task.notes, forwarded) == (1, (), (), [])
