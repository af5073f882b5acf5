"""The own-code lists: each name in them is seen when called, and is in the statement."""

from contextlib import suppress
from importlib import import_module

import numpy as np
import pytest
import scipy.linalg
import scipy.sparse.linalg
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression, Ridge

from grader.core.sandbox.inside.own_code import OwnCodeError, OwnCodeRule

A, B = np.array([[2.0, 1.0], [1.0, 3.0]]), np.array([1.0, -1.0])


@pytest.fixture
def is_barred(td4):
    def run(task, action):
        rule = OwnCodeRule(td4.task(task).barred, [__file__])
        with suppress(OwnCodeError), rule.enforced():
            action()
        return rule.violation is not None

    return run


def test_both_lists_of_solvers_are_the_same(td4):
    assert td4.task("lssvm_descent").barred == td4.task("propagate_labels").barred


def test_the_statement_lists_every_barred_name(td4):
    rows = (td4.folder / "statement.en.md").read_text("utf-8").splitlines()
    for task in (task for task in td4.tasks if task.barred):
        (row,) = (row for row in rows if row.startswith("| `") and f"`{task.id}`" in row)
        for name in task.barred:
            package, _, function = name.rpartition(".")
            under_package = row.partition(f"In `{package}`: ")[2].partition(". ")[0]
            assert f"`{name}`" in row or f"`{function}`" in under_package


def test_every_barred_solver_is_seen(td4, is_barred):
    factors = {"cho_solve": scipy.linalg.cho_factor(A), "lu_solve": scipy.linalg.lu_factor(A)}
    for name in (name for name in td4.task("lssvm_descent").barred if ".linalg." in name):
        package, _, function = name.rpartition(".")
        matrix = factors.get(function, scipy.sparse.csc_array(A) if "sparse" in name else A)
        args = [matrix] if "inv" in function or function in ("splu", "factorized") else [matrix, B]
        solver = getattr(import_module(package), function)
        assert is_barred("lssvm_descent", lambda solver=solver, args=args: solver(*args)), name


@pytest.mark.parametrize(
    ("task", "dodge"),
    [
        ("lssvm_descent", lambda: np.linalg.matrix_power(A, -1)),
        ("lssvm_descent", lambda: np.linalg.tensorsolve(A, B)),
        ("lssvm_descent", lambda: Ridge(solver="svd").fit(A, B)),
        ("lssvm_descent", lambda: minimize(lambda v: v @ v, B, method="CG")),
        ("logistic_descent", lambda: LogisticRegression().fit(A, B)),
        ("logistic_descent", lambda: minimize(lambda v: v @ v, B)),
        ("propagate_labels", lambda: np.linalg.tensorinv(A, ind=1)),
    ],
)
def test_indirect_routes_are_seen(is_barred, task, dodge):
    assert is_barred(task, dodge)


@pytest.mark.parametrize("task", ["lssvm_descent", "logistic_descent", "propagate_labels"])
def test_a_step_size_may_be_computed(is_barred, task):
    def step_sizes():
        np.linalg.norm(A, 2), np.linalg.cond(A, 1), np.linalg.eigvals(A), scipy.linalg.eigh(A)
        scipy.linalg.svdvals(A), scipy.sparse.linalg.eigsh(A, k=1, sigma=0)

    assert not is_barred(task, step_sizes)
