from exercises.toy.inputs import vectors

from grader.checks import assert_close, cases, check


@check("double", weight=3)
@cases(vectors(-9, -1), count=3)
def test_negative(student, x, expected):
    """Negative entries are doubled."""
    assert_close(student.double(x), expected)
