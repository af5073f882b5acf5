import numpy as np
from exercises.toy.inputs import shrink, systems, vectors

from grader.checks import assert_close, cases, check


@check("double", gate=True)
@cases(first=[(np.zeros(2),)])
def test_zero(student, x):
    """Zero stays zero."""
    assert_close(student.double(x), x)


@check("double")
@cases(vectors(), first=[(np.array([1.0, 3.0]),)], count=3)
def test_positive(student, x, expected):
    """Positive entries are doubled."""
    assert_close(student.double(x), expected)


@check("quadruple")
@cases(vectors(), count=3)
def test_quadruple(student, x, expected):
    """Entries are multiplied by 4."""
    assert_close(student.quadruple(x), expected)


@check("octuple")
@cases(vectors(), count=3)
def test_octuple(student, x, expected):
    """Entries are multiplied by 8."""
    assert_close(student.octuple(x), expected)


@check("solve")
@cases(systems(), count=3)
def test_solve(student, A, b):
    """The residual is zero."""
    assert_close(A @ student.solve(A, b), b, "Ax")


@check("own_solve")
@cases(systems(), count=3)
def test_own_solve(student, A, b):
    """The residual is zero."""
    assert_close(A @ student.own_solve(A, b), b, "Ax")


@check("iterate")
@cases(first=[(shrink, np.array([1.0, 2.0]), 3)])
def test_iterate(student, f, x, n, expected):
    """The function is applied n times."""
    assert_close(student.iterate(f, x, n), expected)


@check("draw")
@cases(vectors(), count=2)
def test_draw(student, x):
    """A curve goes through the entries."""
    curves = [curve[:, 1].round(6).tolist() for panel in student.draw(x) for curve in panel.curves]
    assert x.tolist() in curves, "No curve shows x."
