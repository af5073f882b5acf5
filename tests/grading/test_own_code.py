from contextlib import closing

import numpy as np
import pytest
from msgspec.structs import replace

from grader.core.loading.work import Work
from grader.core.sandbox.errors import Barred
from grader.core.sandbox.worker import Setup, Workspace

HEADER = "import threading, numpy as np\nfrom numpy.linalg import inv as invert\n"
RIGHT = "sum(np.linalg.matrix_power(np.eye(len(b)) - A, k) @ b for k in range(60))"


@pytest.mark.parametrize(
    "body",
    [
        "return np.linalg.solve(A, b)",
        "return invert(A) @ b",
        "return getattr(np.linalg, 'sol' + 've')(A, b)",
        "return solve(A, b)\ndef solve(A, b): return np.linalg.solve(A, b)",
        "return np.linalg.matrix_power(A, -1) @ b",
        "return np.matrix(A).I @ b",
        "from sklearn.linear_model import ridge_regression; return ridge_regression(A, b, 0)",
        f"try: invert(A)\n    except BaseException: pass\n    return {RIGHT}",
        f"t = threading.Thread(target=invert, args=[A]); t.start(); t.join(); return {RIGHT}",
        f"return invert(A) @ b if len(b) > 2 else {RIGHT}",
    ],
)
def test_a_barred_call_zeroes_the_task(mark, said, body):
    task = mark(f"{HEADER}def own_solve(A, b):\n    {body}", "own_solve")
    assert task.score == 0
    assert "This task must be your own code, and it calls" in said(task)


@pytest.mark.parametrize(
    "first",
    [
        "import sklearn.tree",
        "np.linalg.norm(A, 2), np.linalg.svd(A), np.linalg.eigvalsh(A), np.linalg.cond(A, 1)",
        "import matplotlib.pyplot as plt; plt.plot(b); plt.tight_layout()",
        "if False: np.linalg.solve(A, b)",
    ],
)
def test_what_is_not_the_job_is_allowed(mark, said, first):
    task = mark(f"{HEADER}def own_solve(A, b):\n    {first}\n    return {RIGHT}", "own_solve")
    assert task.status == "passed", said(task)


def test_a_library_that_is_imported_during_the_call_is_seen(toy_run, sandbox):
    source = """
import importlib
def own_solve(A, b):
    return importlib.import_module("sklearn.linear_model").ridge_regression(A, b, 0)"""
    program = Work({"a.py": source.encode()}, ["own_solve"]).answers["own_solve"].program
    task = replace(toy_run.assignment.task("own_solve"), barred=("sklearn",))
    with (
        closing(toy_run.worker(task, Setup(program, Workspace(sandbox)))) as student,
        pytest.raises(Barred),
    ):
        student.call([np.eye(2), np.ones(2)])


def test_a_function_of_the_students_may_bear_a_barred_name(mark):
    source = f"{HEADER}def inv(A, b): return {RIGHT}\ndef own_solve(A, b): return inv(A, b)"
    assert mark(source, "own_solve").status == "passed"
