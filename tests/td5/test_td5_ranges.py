"""The cases keep the statement's promises."""

import numpy as np
import pytest
from numpy.linalg import eigvalsh, norm

from exercises.td5.experiments import CLOSE_CALL
from exercises.td5.grams import EASY, SLOWEST, suits_a_library
from grader.core.checks.bank import draw_cases
from grader.core.checks.suite import load_suites
from grader.core.course import Course
from reference import td5

ROUNDING = 1 + 1e-9


@pytest.fixture(scope="module")
def cases():
    """The arguments of a task's cases, by name."""
    assignment = Course().assignment("td5")
    suites = load_suites(assignment, hidden=True)
    return lambda *tasks: [
        dict(zip(check.parameters, case.args, strict=False))
        for task in tasks or suites
        for check in suites[task].checks
        for case in draw_cases(assignment, check, 0, "grading")
    ]


def test_widths_penalties_and_entries(cases):
    for case in cases():
        widths = np.asarray(case.get("sigmas", case.get("sigma", 1)))
        assert np.all((widths >= 0.1) & (widths <= 10))
        assert 0.01 <= case.get("gamma", 1) <= 100
        assert all(abs(case[name]).max() <= 100 for name in ("X", "Z", "Omega") if name in case)
        assert all(np.ptp(case[name]) == 2 for name in ("y", "y_train") if name in case)


def test_mercers_condition_is_never_in_doubt(cases):
    for case in cases("is_mercer"):
        good, bad = case["good"], case["bad"]
        assert np.array_equal(good, good.T) and eigvalsh(good)[0] > -1e-10
        assert eigvalsh(bad)[0] < -1e-3 if np.all(bad == bad.T) else abs(bad - bad.T).max() >= 0.01
        assert all(1 / ROUNDING <= norm(K, 2) <= 1000 * ROUNDING for K in (good, bad))


def test_the_machines_problems(cases):
    pair = [dict(zip(("K", "y", "gamma"), case, strict=True)) for case in (EASY, SLOWEST)]
    drawn = cases("kernel_svm", "kernel_lssvm", "kernel_logistic")
    for case in [*pair, *(case for case in drawn if "K" in case)]:
        assert 1 <= norm(case["K"], 2) <= 1000 / max(case["gamma"], 1)
        assert eigvalsh(case["K"])[0] > -1e-10
    assert all(suits_a_library(**case) for case in cases("kernel_svm"))


def test_the_close_call_is_close_and_still_clear():
    X, y, X_test, _, sigmas, gamma = CLOSE_CALL
    for sigma in sigmas:
        machine = td5.kernel_lssvm(td5.gaussian_kernel(X, X, sigma), y, gamma)
        scores = td5.decision_values(td5.gaussian_kernel(X, X_test, sigma), *machine)
        assert 1e-3 < abs(scores).min() < 2e-3
