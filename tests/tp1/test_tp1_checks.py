"""The cases keep to the statement, and the checks reach its limits."""

import numpy as np
import pytest
from attempts import bank_of
from numpy.linalg import cond, norm

from exercises.common.digits import mnist
from exercises.tp1 import inputs, problems
from exercises.tp1.oracle import qp_optimum
from grader.core.course import Course
from grader.core.grading.run import Run
from grader.core.grading.scoring import Scorer
from grader.core.loading.work import Work
from grader.core.sandbox.worker import Workspace
from reference import tp1

TP1 = Course().assignment("tp1")
HEADER = "import matplotlib.pyplot as plt, numpy as np\nfrom sklearn.svm import SVC\n"


def test_the_digits_are_whole():
    pixels, digits = mnist()
    assert (pixels.shape, pixels.dtype, pixels.max()) == ((784, 5000), np.uint8, 255)
    assert np.bincount(digits).tolist() == [500] * 10


def test_the_chapters_method_fails_on_the_statements_example():
    X, y = problems.FOUR_POINTS
    zeta = tp1.forward_backward(
        lambda zeta: tp1.grad_f2(X, y, zeta),
        lambda zeta, step: tp1.prox_f1(zeta, step, 0.1),
        *(np.zeros(4), 10, 0, 1000),
    )
    assert tp1.from_zeta(X, y, zeta)[0] == pytest.approx([0.6])
    assert qp_optimum(X, y, 0.1).w == pytest.approx([1], rel=1e-5)
    assert tp1.svm_proximal(X, y, 0.1)[0] == pytest.approx([1], rel=1e-3)


def test_the_cases_at_the_limits_are_within_them():
    clouds = inputs.at_the_limits(lambda rng, X, y: X)
    assert 3000 < max(cond(tp1.extend(X)) for X in clouds) <= 1e4
    assert problems.for_a_library(*problems.NARROW, None, qp_optimum(*problems.NARROW, None))


@pytest.mark.parametrize("task", ["svm_library", "svm_proximal"])
def test_the_solvers_problems_are_those_of_the_statement(task):
    drawn = [case for cases in bank_of("tp1", task, 0).values() for case in cases]
    assert len(drawn) >= 25
    for case in drawn:
        X, _, lam = case.args
        assert len(X) <= 20
        assert len(X) < X.shape[1] <= 200
        assert cond(tp1.extend(X)) <= 1e4
        assert abs(X).max() < 15
        if lam is None:
            assert norm(case.expected.w) * norm(X.T - X.mean(axis=1), axis=1).max() <= 100
        else:
            assert 0.01 <= lam <= 1


WRONG_AT_A_LIMIT = {
    "extend": "lambda X: np.vstack([X, X[:1] ** 0])[:: 1 if len(X) > 1 else -1]",
    "from_zeta": "lambda X, y, z: (lambda t: (t[:-1], t[-1]))("
    "np.linalg.pinv(np.c_[X.T, y * y], 1e-3) @ (y * (z + 1)))",
    "svm_objective": "lambda X, y, w, b, lam: w @ w / 2 + (np.maximum(0, 1 - y * (w @ X + b))"
    ".mean() / lam if lam else np.inf if min(y * (w @ X + b)) < 0.9999 else 0)",
    "prox_affine": "lambda x, A, c: x if np.allclose(A @ x, c, atol=1e-3) else "
    "x - np.linalg.pinv(A) @ (A @ x - c)",
    "pca": "lambda Z, p: (U := np.linalg.svd(Z[:, :200])[0][:, :p], U.T @ Z)",
    "svm_library": "lambda X, y, lam: ((m := SVC(kernel='linear', "
    "C=1 / (len(y) * lam) if lam else 100).fit(X.T, y)).coef_[0], m.intercept_[0])",
}


def marked(task, function, sandbox):
    work = Work({"tp.py": f"{HEADER}{task} = {function}".encode()}, TP1.task_ids)
    return Scorer(Run(TP1, (task,)).loaded(), work, Workspace(sandbox)).result(task)


@pytest.mark.parametrize(("task", "function"), WRONG_AT_A_LIMIT.items(), ids=WRONG_AT_A_LIMIT)
def test_an_answer_that_is_wrong_only_at_a_limit_loses_points(sandbox, task, function):
    assert marked(task, function, sandbox).status == "partial"


@pytest.mark.parametrize(("view", "status"), [("'tight'", "passed"), ("[0, 1, 0, 1]", "failed")])
def test_the_samples_must_be_in_view(sandbox, view, status):
    function = (
        "lambda X, y, w, b: "
        f"(plt.scatter(*X), plt.plot(X[0], -(w[0] * X[0] + b) / w[1]), plt.axis({view}))"
    )
    assert marked("plot_separator", function, sandbox).status == status


def test_a_misprinted_prox_costs_the_sample_its_points_once(sandbox):
    source = (TP1.root / "samples/tp1/sample-partly-right.py").read_bytes()
    run = Run(TP1, ("prox_hinge", "prox_f1"), follow_through=True).loaded()
    scorer = Scorer(run, Work({"tp.py": source}, TP1.task_ids), Workspace(sandbox))
    assert scorer.result("prox_hinge").status == "failed"
    assert scorer.result("prox_f1").status == "passed"
