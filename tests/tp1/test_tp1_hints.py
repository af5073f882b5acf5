"""What a failing student is shown: a hint that fits, and a picture in which the fault is seen."""

from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib.figure import Figure

from exercises.tp1 import mistakes, problems
from exercises.tp1.oracle import qp_optimum
from grader.checks import Failure
from grader.core.checks.bank import draw_cases
from grader.core.checks.suite import load_suites
from grader.core.course import Course
from reference import tp1

TP1 = Course().assignment("tp1")
WRONG = {
    "prox_hinge": mistakes.printed_prox,
    "prox_f1": mistakes.threshold_without_n,
    "prox_affine": mistakes.no_inverse,
    "svm_library": mistakes.default_c_for_the_hard_margin,
    "svm_proximal": partial(mistakes.printed_method, iterations=50),
}


def shows_a_fault(task, function):
    student = SimpleNamespace(**{task: function})
    return any(
        picture.test(student, Figure().add_subplot(), *case.values(picture))
        for picture in load_suites(TP1, hidden=False)[task].pictures
        for case in draw_cases(TP1, picture, 0, "practice")
    )


@pytest.mark.parametrize("task", WRONG)
def test_a_picture_shows_a_fault_only_where_there_is_one(task):
    assert shows_a_fault(task, WRONG[task])
    assert not shows_a_fault(task, getattr(tp1, task))


def test_a_w_of_zero_can_be_drawn():
    assert shows_a_fault("svm_proximal", lambda X, y, lam: (np.zeros(2), 0.0))


@pytest.mark.parametrize(
    ("w_factor", "b_shift", "is_recognised"), [(1, 0, True), (1.007, 0, False), (1, 0.05, False)]
)
def test_passing_near_another_optimum_is_not_solving_it(w_factor, b_shift, is_recognised):
    X, y = problems.gaussians(np.random.default_rng(0), 3, 60)
    other = qp_optimum(X, y, 2 * 0.3)
    call = (X, y, 0.3), (other.w * w_factor, other.b + b_shift)
    failure = Failure("proximal_soft", "", qp_optimum(X, y, 0.3), [call])
    assert mistakes.doubled_gradient.mistake.recognise(failure) == is_recognised
