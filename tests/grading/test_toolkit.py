"""What checks are written with."""

import os
import subprocess
import sys

import numpy as np
import pytest

from grader.checks import Array, Parts, assert_close, award, cases, check, relative_error
from grader.core.checks.assertions import PartialCredit
from grader.core.checks.bank import draw_cases


@pytest.mark.parametrize(
    ("shape", "value", "complaint"),
    [
        (Array(2, 3), np.ones((3, 2)), "it is transposed"),
        (Array(2, 3), np.ones(6), "shape"),
        (Array(2, 3), np.ones(3), "shape"),
        (Array(3), 1.0, "is a number"),
        (Array(), None, "`return` missing"),
        (Array(2), [1, [2]], "a list of length 2"),
        (Array(2), ["1", "2"], "a list of length 2"),
        (Array(1), np.array([1j]), "complex"),
        (Array(), np.nan, "NaN"),
        (Array(nan=True), np.inf, "infinity"),
        (Array(), 1e200, "diverged"),
        (Parts(w=Array(2), b=Array()), np.ones(3), r"expected the tuple \(w, b\)"),
        (Parts(w=Array(2), b=Array()), (1, np.ones(2)), "`w` is a number"),
    ],
)
def test_junk_is_refused_with_its_cause(shape, value, complaint):
    with pytest.raises(AssertionError, match=complaint):
        shape.accept(value, "It", [])


@pytest.mark.parametrize(
    ("shape", "value"),
    [((1, 3), [1, 1, 1]), ((1, 3), np.ones((3, 1))), ((), np.ones((1, 1))), ((2, 2), [[1, 1]] * 2)],
)
def test_wrappings_are_taken_off(shape, value):
    np.testing.assert_array_equal(
        Array(*shape).accept(value, "It", []), np.ones(shape), strict=True
    )


def test_errors_are_relative_and_in_norm():
    assert relative_error((np.array([3.0]), 5.0), (np.array([3.0]), 4.0)) == pytest.approx(0.2)
    assert relative_error(np.inf, np.inf) == 0
    assert relative_error(1.0, np.inf) == relative_error(np.nan, 1.0) == np.inf
    with pytest.raises(ValueError, match="shapes"):
        relative_error(np.ones(1), np.ones(2))
    with pytest.raises(AssertionError, match=r"has 1 at \[7\]; expected 0"):
        assert_close(np.eye(20)[7], np.zeros(20))


@pytest.mark.parametrize(("given", "earned"), [(0.4, 0.4), (-1, 0), (np.nan, 0)])
def test_partial_credit(given, earned):
    with pytest.raises(PartialCredit) as credit:
        award(given, "")
    assert credit.value.fraction == earned


def test_a_check_that_cannot_fail_is_refused():
    with pytest.raises(TypeError, match="no case"):
        cases()(lambda student: None)
    with pytest.raises(TypeError, match="@cases"):
        check("double")(lambda student, x: None)


def test_cases_depend_on_the_seed_and_the_purpose(toy, toy_run):
    def drawn(seed, purpose):
        found = draw_cases(toy, toy_run.suites["solve"].checks[0], seed, purpose)
        return [case.args[1].tolist() for case in found]

    first = drawn(0, "grading")
    assert first == drawn(0, "grading") == sorted(first, key=len)
    assert not [b for b in drawn(1, "grading") + drawn(0, "practice") if b in first]


@pytest.mark.process
def test_cases_depend_on_nothing_else(toy, toy_run):
    variables = {"CI": "true", "PYTHONHASHSEED": "5"}
    code = f"""
from pathlib import Path
from grader.core.course import Course
from grader.core.grading.run import Run
toy = Course(Path({str(toy.root)!r})).assignment("toy")
print(Run(toy, ("solve",)).loaded().bank["solve", "solve"])
"""
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | variables)
    assert printed.decode().split() == str(toy_run.bank["solve", "solve"]).split()
