import re
from functools import partial

import pytest
from attempts import attempt_in

from grader.core.course import Course


@pytest.fixture(scope="session")
def assignment():
    return Course().assignment("tp2")


@pytest.fixture(params=["en", "fr"])
def tp2_statement(assignment, request):
    """With decimal points in either language."""
    text = assignment.statement_file(request.param).read_text("utf-8")
    return re.sub(r"(?<=\d),(?=\d)", ".", text)


@pytest.fixture
def tp2_attempt():
    return partial(attempt_in, "tp2")
