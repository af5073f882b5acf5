import pytest

from grader.checks.bank import draw_bank
from grader.checks.suite import load_suites
from grader.course import Course

SEED = 7


@pytest.fixture(scope="session")
def td4():
    return Course().assignment("td4")


@pytest.fixture(scope="session")
def suites(td4):
    return load_suites(td4, hidden=True)


@pytest.fixture(scope="session")
def bank(td4, suites):
    return draw_bank(td4, suites.values(), SEED, "grading")


@pytest.fixture(scope="session")
def calls(bank):
    """The arguments of every call that a task's checks make. Some cases hold two calls."""

    def of(task):
        cases = [case.args for key, own in bank.items() if key[0] == task for case in own]
        return [call for args in cases for call in (args if type(args[0]) is tuple else [args])]

    return of
