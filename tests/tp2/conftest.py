import re
from contextlib import closing

import pytest

from grader.course import Course
from grader.grading.answerers import Trusted
from grader.grading.batch import Run
from grader.grading.judging import judge


@pytest.fixture(scope="session")
def tp2_exam():
    assignment = Course().assignment("tp2")
    return Run(assignment, assignment.task_ids).exam()


@pytest.fixture(params=["en", "fr"])
def tp2_statement(request):
    """With decimal points in either language."""
    text = Course().assignment("tp2").statement_file(request.param).read_text("utf-8")
    return re.sub(r"(?<=\d),(?=\d)", ".", text)


@pytest.fixture
def tp2_attempt(tp2_exam):
    """Judge one of the tests' own functions, in this process."""

    def attempt(task, function):
        suite = tp2_exam.suites[task]
        with closing(Trusted(suite, function)) as answerer:
            return judge(suite, tp2_exam.bank, answerer)

    return attempt
